package transporttest

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Run holds a transport to the contract of package transport.
func Run(t *testing.T, cfg Config) {
	runCases(t, func(t *testing.T, n int) []*Rank { return Start(t, cfg, n) })
	if _, isHost := Start(t, cfg, 1)[0].Transport.(transport.Host); !isHost {
		t.Run("LinksComeAndGo", func(t *testing.T) { linksComeAndGo(t, cfg) })
		return
	}
	t.Run("AsGuests", func(t *testing.T) {
		runCases(t, func(t *testing.T, n int) []*Rank { return startAsGuests(t, cfg, n) })
	})
	t.Run("GuestsComeAndGo", func(t *testing.T) { guestsComeAndGo(t, cfg) })
}

func runCases(t *testing.T, start func(t *testing.T, n int) []*Rank) {
	for _, c := range []struct {
		name  string
		ranks int
		test  func(*testing.T, []*Rank)
	}{
		{"EverySizeArrives", 2, everySizeArrives},
		{"EveryHeaderBitArrives", 2, everyHeaderBitArrives},
		{"AllPairsKeepOrder", 4, allPairsKeepOrder},
		{"NoRoomLosesNothing", 2, noRoomLosesNothing},
		{"LayoutsArePacked", 2, layoutsArePacked},
		{"IdlePeerHoldsUpNobody", 3, idlePeerHoldsUpNobody},
		{"ArrivalRingsTheBell", 2, arrivalRingsTheBell},
		{"RemoteMemory", 2, remoteMemory},
	} {
		t.Run(c.name, func(t *testing.T) {
			ranks := start(t, c.ranks)
			c.test(t, ranks)
			for _, r := range ranks {
				assert.Empty(t, r.Failures)
				assert.Empty(t, r.Inbox)
			}
		})
	}
}

// Expect checks that m is the message of that number and size, made by Pattern.
func Expect(t testing.TB, m Received, number uint64, size int) {
	if m.Header.A != number || !bytes.Equal(m.Data, Pattern(number, size)) {
		t.Errorf("expected message %d of %d bytes from rank %d; got number %d of %d bytes, or wrong ones", number, size, m.From, m.Header.A, len(m.Data))
	}
}

// everySizeArrives sends both ways at once, from the first message on.
func everySizeArrives(t *testing.T, ranks []*Rank) {
	var sizes []int
	for n := range 300 {
		sizes = append(sizes, n)
	}
	for n := 512; n <= 2<<20; n *= 2 {
		sizes = append(sizes, n-1, n, n+1)
	}
	Each(ranks, func(r *Rank) {
		peer := 1 - r.Number
		assert.True(t, r.Transport.Reaches(peer))
		assert.GreaterOrEqual(t, r.Endpoint(peer).EagerLimit(), transport.MaxShort)
		assert.LessOrEqual(t, r.Endpoint(peer).EagerLimit(), transport.MaxEager)
		for i, size := range sizes {
			data := Pattern(uint64(i), size)
			r.Send(peer, transport.Header{A: uint64(i), B: math.MaxUint64 - uint64(i), C: math.MaxUint32 - uint32(i)}, data)
			clear(data) // the transport keeps no reference
		}
		for i, size := range sizes {
			m := r.Receive()
			Expect(t, m, uint64(i), size)
			assert.Equal(t, math.MaxUint64-uint64(i), m.Header.B)
			assert.Equal(t, math.MaxUint32-uint32(i), m.Header.C)
			assert.Equal(t, peer, m.From)
		}
	})
}

// everyHeaderBitArrives sends one word each time, for which a transport may pack the header.
func everyHeaderBitArrives(t *testing.T, ranks []*Rank) {
	var headers []transport.Header
	for bit := range 64 {
		headers = append(headers, transport.Header{A: 1 << bit}, transport.Header{B: 1 << bit}, transport.Header{C: 1 << (bit / 2)})
	}
	Each(ranks, func(r *Rank) {
		for _, h := range headers {
			r.Send(1-r.Number, h, Pattern(h.A, 8))
		}
		for _, h := range headers {
			m := r.Receive()
			assert.Equal(t, h, m.Header)
			Expect(t, m, h.A, 8)
		}
	})
}

func allPairsKeepOrder(t *testing.T, ranks []*Rank) {
	const perRank = 1500
	Each(ranks, func(r *Rank) {
		r.stopEarly = r.Number%2 == 0
		random := rand.New(rand.NewPCG(1, uint64(r.Number)))
		sent := make([]uint64, len(ranks))
		for i := range perRank {
			peer := (r.Number + 1 + i%(len(ranks)-1)) % len(ranks)
			size := random.IntN(1 << random.IntN(17))
			r.Send(peer, transport.Header{A: sent[peer], B: uint64(size)}, Pattern(sent[peer], size))
			sent[peer]++
		}
		received := make([]uint64, len(ranks))
		for range perRank {
			m := r.Receive()
			Expect(t, m, received[m.From], int(m.Header.B))
			received[m.From]++
		}
	})
}

// fill connects to a peer, then sends to it until there is no room while the
// peer does not poll. It returns how many messages went.
func fill(t *testing.T, ranks []*Rank, from, to int) (sent uint64) {
	Each(ranks, func(r *Rank) {
		switch r.Number {
		case from:
			r.Send(to, transport.Header{}, nil)
			r.Receive()
		case to:
			r.Receive()
			r.Send(from, transport.Header{}, nil)
		}
	})
	// The greeting may hold the only room until the sender has polled.
	ranks[from].Send(to, transport.Header{}, Pattern(0, transport.MaxShort))
	for sent = 1; ranks[from].Endpoint(to).Send(transport.Header{A: sent}, Pattern(sent, transport.MaxShort)); sent++ {
		require.Less(t, sent, uint64(200_000), "the transport buffers without bound")
	}
	return sent
}

func noRoomLosesNothing(t *testing.T, ranks []*Rank) {
	sent := fill(t, ranks, 0, 1)
	Each(ranks, func(r *Rank) {
		if r.Number == 0 {
			r.Send(1, transport.Header{A: sent}, Pattern(sent, transport.MaxShort))
			return
		}
		for i := range sent + 1 {
			Expect(t, r.Receive(), i, transport.MaxShort)
		}
	})
}

func idlePeerHoldsUpNobody(t *testing.T, ranks []*Rank) {
	sent := fill(t, ranks, 0, 2)
	Each(ranks[:2], func(r *Rank) {
		if r.Number == 0 {
			r.Send(1, transport.Header{A: 5}, Pattern(5, 4<<20))
		} else {
			Expect(t, r.Receive(), 5, 4<<20)
		}
	})
	Each(ranks, func(r *Rank) {
		for i := uint64(0); r.Number == 2 && i < sent; i++ {
			Expect(t, r.Receive(), i, transport.MaxShort)
		}
	})
}

func layoutsArePacked(t *testing.T, ranks []*Rank) {
	const blocks, length, stride = 40_000, 7, 12
	layout, err := datatype.Vector(blocks, length, stride, datatype.Basic(datatype.Byte))
	require.NoError(t, err)
	mem := Pattern(9, blocks*stride)
	b, err := datatype.NewBuffer(mem, 0, 1, layout)
	require.NoError(t, err)
	var packed []byte
	for i := range blocks {
		packed = append(packed, mem[i*stride:][:length]...)
	}
	Each(ranks, func(r *Rank) {
		for i, s := range [][2]int{{0, 1}, {3, 100}, {12_345, 200_001}, {0, len(packed)}} {
			if r.Number == 0 {
				r.Stream(1, transport.Message{Header: transport.Header{A: uint64(i)}, Buffer: &b, Offset: s[0], Size: s[1], Exchanged: i%2 == 1})
			} else {
				assert.True(t, bytes.Equal(packed[s[0]:][:s[1]], r.Receive().Data), "range %v", s)
			}
		}
	})
}

// arrivalRingsTheBell has the receiver sleep as the engine does, for its very
// first message too.
func arrivalRingsTheBell(t *testing.T, ranks []*Rank) {
	Each(ranks, func(r *Rank) {
		for i := range uint64(100) {
			if r.Number == 0 {
				time.Sleep(time.Duration(i%5) * 50 * time.Microsecond)
				r.Send(1, transport.Header{A: i}, Pattern(i, 8))
				r.Receive()
				continue
			}
			for start := time.Now(); len(r.Inbox) == 0; {
				r.Bell.Arm(transport.Waiter)
				r.Transport.Arm()
				if !r.Transport.Poll() {
					r.Bell.Sleep(patience / 2)
				}
				r.Bell.Disarm()
				r.Transport.Disarm()
				if time.Since(start) >= patience/2 {
					panic("a message did not ring the bell")
				}
			}
			Expect(t, r.Receive(), i, 8)
			r.Send(0, transport.Header{}, nil)
		}
	})
}

// remoteMemory has rank 0 read and write a region of rank 1. A transport that
// offers no access has to say so with an error, and touch nothing.
func remoteMemory(t *testing.T, ranks []*Rank) {
	const size = 1<<20 + 13
	owner, ok := ranks[1].Endpoint(0).(transport.Remote)
	if !ok {
		return
	}
	user := ranks[0].Endpoint(1).(transport.Remote)
	shared, err := ranks[1].Heap.Alloc(size, heap.Request{})
	require.NoError(t, err)
	token := uint64(0)
	for _, mem := range [][]byte{make([]byte, size), shared} {
		copy(mem, Pattern(1, size))
		region, registered := owner.Register(mem)
		if !registered {
			continue
		}
		require.Equal(t, size, region.Size)
		want, read := Pattern(1, size), make([]byte, size-100)
		var readErr, writeErr error
		Each(ranks, func(r *Rank) {
			if r.Number == 0 {
				user.Read(read, region, 100, token)
				readErr = r.AwaitTransfer(token)
				user.Write(Pattern(2, 70_000), region, 33, token+1)
				writeErr = r.AwaitTransfer(token + 1)
			}
		})
		token += 2
		if user.Access(region) == transport.NoAccess {
			require.Error(t, readErr)
			require.Error(t, writeErr)
		} else {
			require.NoError(t, readErr)
			require.NoError(t, writeErr)
			require.True(t, bytes.Equal(want[100:], read))
			copy(want[33:], Pattern(2, 70_000))
		}
		owner.Deregister(region)
		require.True(t, bytes.Equal(want, mem))
	}
	require.NoError(t, ranks[1].Heap.Free(shared))
}
