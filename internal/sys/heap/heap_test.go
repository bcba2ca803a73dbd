package heap

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func newHeap(t testing.TB, config Config) *Heap {
	h := New(config)
	t.Cleanup(func() {
		for _, s := range h.blocks {
			require.NoError(t, h.Free(s.piece.file.Mem[s.offset:]))
		}
		require.NoError(t, h.Close())
		require.Nil(t, h.table.Load(), "every piece went back")
	})
	return h
}

// neverTrim keeps a test that is held up for a second from losing the free memory that it counts on.
func neverTrim(h *Heap) *Heap {
	h.trimDue = true
	return h
}

func alloc(t testing.TB, h *Heap, size int, r Request) []byte {
	t.Helper()
	block, err := h.Alloc(size, r)
	require.NoError(t, err)
	return block
}

func dial(t testing.TB, address string) *Peer {
	peer := Dial(address)
	t.Cleanup(func() { require.NoError(t, peer.Close()) })
	return peer
}

// view returns the peer's mapping of a block.
func view(t testing.TB, h *Heap, peer *Peer, block []byte) []byte {
	t.Helper()
	piece, offset, ok := h.Locate(block)
	require.True(t, ok)
	mem, err := peer.Map(piece)
	require.NoError(t, err)
	return mem[offset : offset+len(block)]
}

func fill(mem []byte, value byte) { copy(mem, bytes.Repeat([]byte{value}, len(mem))) }

func holds(mem []byte, value byte) bool { return bytes.Count(mem, []byte{value}) == len(mem) }

// Every block keeps its own fill, as owner and peer see it, whatever else happens.
func TestRandomProgramsFromManyGoroutines(t *testing.T) {
	h := newHeap(t, Config{})
	peer := dial(t, h.Address())
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 1))
			var live [][]byte
			for range 1500 {
				if len(live) > random.IntN(60) {
					i := random.IntN(len(live))
					assert.True(t, holds(live[i], byte(len(live[i]))), "a block was overwritten")
					assert.NoError(t, h.Free(live[i]))
					live = slices.Delete(live, i, i+1)
					continue
				}
				size := random.IntN(1 << random.IntN(22))
				r := Request{Align: 1 << random.IntN(14), Zero: random.IntN(2) == 0}
				block := alloc(t, h, size, r)
				assert.Len(t, block, size)
				assert.Equal(t, max(size, 1), cap(block))
				assert.Zero(t, address(block)%uintptr(max(r.Align, Alignment)))
				assert.True(t, !r.Zero || holds(block, 0), "a block was not cleared")
				if size > 0 {
					fill(view(t, h, peer, block), byte(size))
				}
				live = append(live, block)
			}
		})
	}
	group.Wait()
}

func TestLocateAgreesWithLinearSearch(t *testing.T) {
	h := newHeap(t, Config{HugePages: hugepage.Off})
	_, _, ok := h.Locate(make([]byte, 8))
	require.False(t, ok)
	random := rand.New(rand.NewPCG(1, 2))
	for range 7 {
		alloc(t, h, pieceUnit, Request{})
		for _, s := range h.blocks {
			mem := s.piece.file.Mem
			low := random.IntN(len(mem))
			for _, r := range [][2]int{{0, len(mem)}, {0, 1}, {len(mem) - 1, len(mem)}, {low, low + 1 + random.IntN(len(mem)-low)}} {
				piece, offset, ok := h.Locate(mem[r[0]:r[1]])
				require.Equal(t, []any{s.piece.id, r[0], true}, []any{piece, offset, ok})
			}
			for _, outside := range [][]byte{nil, mem[:0], make([]byte, 1<<17), unsafe.Slice(&mem[len(mem)-1], 2)} {
				_, _, ok := h.Locate(outside)
				require.False(t, ok)
			}
		}
	}
}

func TestBadFrees(t *testing.T) {
	h := newHeap(t, Config{})
	block, empty := alloc(t, h, 256, Request{}), alloc(t, h, 0, Request{})
	for _, foreign := range [][]byte{nil, make([]byte, 256), block[64:], alloc(t, newHeap(t, Config{}), 256, Request{})} {
		require.ErrorIs(t, h.Free(foreign), ErrNotAllocated)
	}
	require.NoError(t, h.Free(block[:0]))
	require.NoError(t, h.Free(empty))
	require.ErrorIs(t, h.Free(block), ErrNotAllocated)
	require.ErrorIs(t, h.Free(empty), ErrNotAllocated)
}

func TestBadRequests(t *testing.T) {
	h := newHeap(t, Config{})
	_, err := h.Alloc(-1, Request{})
	require.ErrorContains(t, err, "negative")
	for _, align := range []int{-64, 96, 2 * MaxAlignment} {
		_, err = h.Alloc(1, Request{Align: align})
		require.ErrorContains(t, err, "power of two")
	}
	for _, size := range []int{1 << 46, math.MaxInt} {
		_, err = h.Alloc(size, Request{Align: 4096})
		require.ErrorIs(t, err, ErrNoSpace)
	}
	require.Zero(t, address(alloc(t, h, 1, Request{Align: 8 << 20}))%(8<<20))
}

// churn returns one round of a loop that frees and allocates mixed sizes among
// live other blocks.
func churn(t testing.TB, h *Heap, live int) func() {
	random := rand.New(rand.NewPCG(3, 4))
	for range live {
		alloc(t, h, random.IntN(1<<random.IntN(13)), Request{})
	}
	sizes := []int{8, 100, 4096, 70000, 1 << 20, 5 << 20, 0}
	round := 0
	return func() {
		round++
		block, err := h.Alloc(sizes[round%len(sizes)], Request{})
		if err != nil || h.Free(block) != nil {
			t.Fatal("a round failed:", err)
		}
	}
}

func TestSteadyStateNeedsNoSystemCall(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "owner", nil).Wait()
		return
	}
	h := neverTrim(New(Config{}))
	round, peer, block := churn(t, h, 1000), Dial(h.Address()), alloc(t, h, 1, Request{})
	for range 20 {
		round()
	}
	view(t, h, peer, block)
	// Without these, no piece can be added, given back or fetched.
	require.NoError(t, testenv.Deny(unix.EPERM, unix.SYS_MEMFD_CREATE, unix.SYS_FALLOCATE, unix.SYS_SOCKET))
	require.Zero(t, testing.AllocsPerRun(100_000, round))
	view(t, h, peer, block)
}

func TestMemoryGoesBackThoughAPeerMapsIt(t *testing.T) {
	h := newHeap(t, Config{})
	block := alloc(t, h, maxIdle+1, Request{})
	view(t, h, dial(t, h.Address()), block)[0] = 1
	piece, _, _ := h.Locate(block)
	file, err := fdpass.Fetch(h.Address(), piece)
	require.NoError(t, err)
	defer file.Close()
	held := func() int64 {
		var stat unix.Stat_t
		require.NoError(t, unix.Fstat(int(file.Fd()), &stat))
		return stat.Blocks * 512
	}
	require.Greater(t, held(), int64(maxIdle))
	require.NoError(t, h.Free(block))
	require.Zero(t, held())

	_, err = dial(t, h.Address()).Map(piece)
	require.ErrorIs(t, err, fdpass.ErrNotOffered)
	next, _, _ := h.Locate(alloc(t, h, 1, Request{}))
	require.Greater(t, next, piece)
}

func TestIdlePiecesAreBounded(t *testing.T) {
	h := neverTrim(newHeap(t, Config{}))
	var blocks [][]byte
	for range 5 {
		blocks = append(blocks, alloc(t, h, maxIdle/3, Request{}))
	}
	for _, block := range blocks {
		require.NoError(t, h.Free(block))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	require.Positive(t, h.anywhere.bytes)
	require.LessOrEqual(t, h.anywhere.bytes, maxIdle)
}

// heldBytes returns the memory of all the heap's pieces.
func heldBytes(t *testing.T, h *Heap) (bytes int64) {
	for _, e := range *h.table.Load() {
		file, err := fdpass.Fetch(h.Address(), e.id)
		if errors.Is(err, fdpass.ErrNotOffered) { // a trim has just taken it
			continue
		}
		require.NoError(t, err)
		var stat unix.Stat_t
		require.NoError(t, errors.Join(unix.Fstat(int(file.Fd()), &stat), file.Close()))
		bytes += stat.Blocks * 512
	}
	return bytes
}

func TestMemoryGoesBackAfterABurst(t *testing.T) {
	const size, count, every = 16 << 10, 4096, 1024
	h := newHeap(t, Config{})
	peer := dial(t, h.Address())
	blocks := make([][]byte, count)
	for i := range blocks {
		blocks[i] = alloc(t, h, size, Request{})
		fill(view(t, h, peer, blocks[i]), 7)
	}
	for i, block := range blocks {
		if i%every != 0 {
			require.NoError(t, h.Free(block))
		}
	}
	require.Eventually(t, func() bool { return heldBytes(t, h) <= count/every*pieceUnit+trimSpares }, time.Minute, 10*time.Millisecond)
	for i := range blocks {
		if i%every == 0 {
			require.True(t, holds(blocks[i], 7))
			continue
		}
		block := alloc(t, h, size, Request{Zero: true})
		require.True(t, holds(view(t, h, peer, block), 0))
		fill(block, 9)
		require.True(t, holds(view(t, h, peer, block), 9))
	}
}

func TestReservingAgainCanFail(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "owner", nil).Wait()
		return
	}
	h := New(Config{})
	require.NoError(t, h.Free(alloc(t, h, 16<<20, Request{})))
	small := alloc(t, h, 1, Request{})
	h.trim()
	h.trim()
	require.NoError(t, testenv.Deny(unix.ENOSPC, unix.SYS_FALLOCATE))
	_, err := h.Alloc(12<<20, Request{})
	require.ErrorIs(t, err, ErrNoSpace)
	require.NoError(t, h.Free(small))
	fill(alloc(t, h, 1<<20, Request{}), 1)
}

func TestDeadMappingsDoNotPileUp(t *testing.T) {
	h := newHeap(t, Config{})
	peer := dial(t, h.Address())
	kept := alloc(t, h, pieceUnit, Request{})
	keptView := view(t, h, peer, kept)
	for range 40 {
		block := alloc(t, h, pieceUnit, Request{})
		view(t, h, peer, block)
		require.NoError(t, h.Free(block))
		h.mu.Lock()
		surplus := h.dropIdle(0)
		h.mu.Unlock()
		require.NoError(t, h.release(surplus))
		require.LessOrEqual(t, len(peer.current()), 2+pruneSlack)
	}
	kept[5] = 9
	require.EqualValues(t, 9, keptView[5])
}

func TestPlacement(t *testing.T) {
	var placed []int
	refusal := errors.New("no such node")
	h := newHeap(t, Config{HugePages: hugepage.Off, Place: func(piece []byte, node int) error {
		usage := make([]byte, len(piece)/unix.Getpagesize())
		_, _, errno := unix.Syscall(unix.SYS_MINCORE, address(piece), uintptr(len(piece)), uintptr(unsafe.Pointer(&usage[0])))
		require.Zero(t, errno)
		require.True(t, holds(usage, 0), "the piece has pages before it is placed")
		if node == 9 {
			return refusal
		}
		placed = append(placed, node)
		return nil
	}})
	var pieces []uint64
	for _, r := range []Request{{}, {OnNode: true}, {OnNode: true, Node: 1}, {OnNode: true}, {}} {
		piece, _, _ := h.Locate(alloc(t, h, 100, r))
		pieces = append(pieces, piece)
	}
	require.Equal(t, []uint64{1, 2, 3, 2, 1}, pieces)
	require.Equal(t, []int{0, 1}, placed)
	_, err := h.Alloc(1, Request{OnNode: true, Node: 9})
	require.ErrorIs(t, err, refusal)
}

func TestBlocksOutliveClose(t *testing.T) {
	h := newHeap(t, Config{})
	block := alloc(t, h, 64, Request{})
	fill(block, 3)
	require.NoError(t, h.Close())
	require.True(t, holds(block, 3))
	_, err := h.Alloc(1, Request{})
	require.ErrorIs(t, err, errClosed)
	_, err = dial(t, h.Address()).Map(1)
	require.ErrorIs(t, err, unix.ECONNREFUSED)
}

func TestPeerMapsWhileTheOwnerComputes(t *testing.T) {
	if testenv.Role() != "" {
		runtime.GOMAXPROCS(1)
		h := newHeap(t, Config{})
		alloc(t, h, 1000, Request{})
		block := alloc(t, h, 64, Request{})
		fill(block[8:], 7)
		piece, offset, _ := h.Locate(block)
		testenv.Report(fmt.Sprint(h.Address(), " ", piece, offset))
		for flag := (*atomic.Int32)(unsafe.Pointer(&block[0])); flag.Load() == 0; {
		}
		testenv.AwaitParent()
		return
	}
	owner := testenv.Rerun(t, "owner", nil)
	var address string
	var piece uint64
	var offset int
	_, err := fmt.Sscan(owner.Next(), &address, &piece, &offset)
	require.NoError(t, err)
	mem, err := dial(t, address).Map(piece)
	require.NoError(t, err)
	require.True(t, holds(mem[offset+8:offset+64], 7))
	mem[offset] = 1
	owner.Wait()
}

func BenchmarkAllocFree(b *testing.B) {
	for _, live := range []int{10, 1000, 100_000} {
		b.Run(fmt.Sprint(live, "-live"), func(b *testing.B) {
			round := churn(b, newHeap(b, Config{}), live)
			for b.Loop() {
				round()
			}
		})
	}
}

func BenchmarkLocate(b *testing.B) {
	for _, pieces := range []int{0, 1, 8} {
		b.Run(fmt.Sprint(pieces, "-pieces"), func(b *testing.B) {
			h, mem := newHeap(b, Config{}), make([]byte, 8)
			for range pieces {
				mem = alloc(b, h, maxGrowth, Request{})
			}
			for b.Loop() {
				h.Locate(mem)
			}
		})
	}
}

func BenchmarkCopyFromPeer(b *testing.B) {
	for _, mode := range []hugepage.Mode{hugepage.Off, hugepage.Auto} {
		b.Run(mode.String(), func(b *testing.B) {
			const size = 16 << 20
			h := newHeap(b, Config{HugePages: mode})
			dst, src := alloc(b, h, size, Request{}), view(b, h, dial(b, h.Address()), alloc(b, h, size, Request{}))
			b.SetBytes(size)
			for b.Loop() {
				copy(dst, src)
			}
			usage, err := hugepage.UsageOf(src)
			require.NoError(b, err)
			b.ReportMetric(float64(usage.HugeTLB+usage.Transparent)/size, "huge-share")
		})
	}
}
