package verbs

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Batches of random requests must leave both memories as copy and plain
// arithmetic would, and complete in order. The target's program only posts receives.
func TestRandomRequestsMatchAModel(t *testing.T) {
	const size, batch = 1 << 20, 12
	a, b := joined(t, size)
	scramble(a.mem, 1)
	scramble(b.mem, 2)
	near, far := slices.Clone(a.mem), slices.Clone(b.mem)
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		var requests []SendRequest
		var sent, received []Completion
		for i := range batch {
			op := Opcode(random.IntN(int(FetchAndAdd) + 1))
			n := random.IntN(1 << random.IntN(17))
			if op.atomic() {
				n = wordSize
			}
			// Local buffers are the device's until completion, so they do not overlap.
			from, to := i<<16, random.IntN(1<<16)&^7
			cut := random.IntN(n + 1)
			r := SendRequest{ID: uint64(i), Opcode: op, Signaled: i == batch-1 || random.IntN(2) == 0,
				Segments: append(a.segments(from, cut), a.segments(from+cut, n-cut)...),
				Inline:   !op.fetches() && n <= MaxInline && random.IntN(2) == 0, Fence: random.IntN(8) == 0,
				RemoteAddr: b.region.Addr() + uint64(to), RemoteKey: b.region.RemoteKey(),
				Immediate: random.Uint32(), Add: random.Uint64(), Swap: random.Uint64()}
			old := binary.NativeEndian.Uint64(far[to:])
			r.Compare = old + uint64(random.IntN(2))
			if op.fetches() {
				copy(near[from:from+n], far[to:])
			} else {
				copy(far[to:], near[from:from+n])
			}
			if op == FetchAndAdd {
				binary.NativeEndian.PutUint64(far[to:], old+r.Add)
			} else if op == CompareAndSwap && old == r.Compare {
				binary.NativeEndian.PutUint64(far[to:], r.Swap)
			}
			if op.sends() || op.hasImmediate() {
				c := Completion{ID: r.ID, Opcode: ReceiveWrite, QueuePair: b.pair.Number(), Length: n}
				if op.hasImmediate() {
					c.HasImmediate, c.Immediate = true, r.Immediate
				}
				if op.sends() {
					c.Opcode = Receive
				}
				b.expect(r.ID, append(b.segments(to, n/2), b.segments(to+n/2, n-n/2+5)...))
				received = append(received, c)
			}
			if requests = append(requests, r); r.Signaled {
				sent = append(sent, Completion{ID: r.ID, Opcode: op, QueuePair: a.pair.Number(), Length: n})
			}
		}
		a.post(requests...)
		for _, want := range sent {
			require.Equal(t, want, a.next(a.sends))
		}
		for _, want := range received {
			require.Equal(t, want, b.next(b.receives))
		}
		b.requireEmpty(b.receives)
		require.True(t, bytes.Equal(near, a.mem), "the requester's memory")
		require.True(t, bytes.Equal(far, b.mem), "the target's memory")
	}
}

func TestLargeTransfersInBothDirectionsAtOnce(t *testing.T) {
	const part = 12 << 20 // more than the sockets hold
	a, b := joined(t, 3*part)
	scramble(a.mem[:part], 1)
	scramble(b.mem[:part], 2)
	for _, pair := range [][2]*end{{a, b}, {b, a}} {
		e, peer := pair[0], pair[1]
		read, write := e.request(Read, peer, 0), e.request(Write, peer, part)
		read.Segments, read.Signaled = e.segments(part, part), false
		write.RemoteAddr += 2 * part
		e.post(read, write)
	}
	require.Equal(t, Success, a.next(a.sends).Status)
	require.Equal(t, Success, b.next(b.sends).Status)
	assert.True(t, bytes.Equal(a.mem[part:], bytes.Repeat(b.mem[:part], 2)))
	assert.True(t, bytes.Equal(b.mem[part:], bytes.Repeat(a.mem[:part], 2)))
}

func TestSmallResponsesOutgrowTheSocket(t *testing.T) {
	const count = 4000
	a, b := newEnd(t, count*small), newEnd(t, small)
	a.sendDepth = count
	a.pair = a.newPair(nil)
	join(a, b)
	scramble(b.mem, 1)
	require.Equal(t, Success, a.do(a.request(Write, b, 0)))
	requests := make([]SendRequest, count)
	for i := range requests {
		requests[i] = a.request(Read, b, 0)
		requests[i].Segments, requests[i].Signaled = a.segments(i*small, small), i == count-1
	}
	a.post(requests...)
	require.Equal(t, Success, a.next(a.sends).Status)
	assert.True(t, bytes.Equal(a.mem, bytes.Repeat(b.mem, count)))
}

func TestFenceHoldsAWriteForTheReadBeforeIt(t *testing.T) {
	a, b := joined(t, 16)
	copy(b.mem, "relayed.")
	read, write := a.request(Read, b, 8), a.request(Write, b, 8)
	read.Signaled, write.Fence = false, true
	write.RemoteAddr += 8
	a.post(read, write)
	require.Equal(t, Success, a.next(a.sends).Status)
	assert.Equal(t, "relayed.relayed.", string(b.region.Bytes()))
}

func TestAtomicsAreAtomicAgainstTheTargetsCPU(t *testing.T) {
	const remoteAdds = 1000
	a, b := joined(t, 8)
	ctx, stop := context.WithCancel(t.Context())
	var local sync.WaitGroup
	var localAdds uint64
	local.Go(func() {
		for ; ctx.Err() == nil; localAdds++ {
			if wordOf(b.mem).Add(1); localAdds%1024 == 0 {
				runtime.Gosched()
			}
		}
	})
	add := a.request(FetchAndAdd, b, 8)
	add.Add = 1
	for range remoteAdds / 50 {
		a.post(slices.Repeat([]SendRequest{add}, 50)...)
		for range 50 {
			require.Equal(t, Success, a.next(a.sends).Status)
		}
	}
	stop()
	local.Wait()
	assert.Equal(t, localAdds+remoteAdds, wordOf(b.mem).Load())
}

func TestInlineFreesTheBufferAtOnceAndNeedsNoKey(t *testing.T) {
	a, b := joined(t, 8)
	text := []byte("inline")
	a.post(SendRequest{Inline: true, Segments: []Segment{{Data: text}}}) // before the connection exists
	clear(text)
	b.expect(0, b.segments(0, 8))
	assert.Equal(t, "inline", string(b.mem[:b.next(b.receives).Length]))
}

func TestSharedReceiveQueue(t *testing.T) {
	server := newEnd(t, 8)
	shared := must(server.domain.NewSharedReceiveQueue(2))
	clients := map[uint32]*end{}
	for i := range 3 {
		client := newEnd(t, 1)
		server.pair = server.newPair(shared)
		join(client, server)
		client.mem[0] = byte(10 + i)
		client.post(client.request(Send, server, 1))
		clients[server.pair.Number()] = client
	}
	server.await(func() bool { return len(shared.queue.starved) == 3 })
	for i := range 3 {
		must(shared.PostReceive(ReceiveRequest{uint64(i), server.segments(i, 1)}))
		c := server.next(server.receives)
		assert.Equal(t, clients[c.QueuePair].mem[0], server.mem[c.ID])
		delete(clients, c.QueuePair)
	}

	_, err := server.pair.PostReceive(ReceiveRequest{})
	assert.ErrorIs(t, err, ErrInvalid)
	n, err := shared.PostReceive(make([]ReceiveRequest, 3)...)
	assert.Equal(t, 2, n)
	assert.ErrorIs(t, err, ErrQueueFull)
	require.NoError(t, server.pair.Flush())
	server.requireEmpty(server.receives)
	assert.ErrorIs(t, shared.Close(), ErrBusy)
}

func TestSenderMayBeReadyBeforeTheReceiver(t *testing.T) {
	a, b := newEnd(t, 8), newEnd(t, 8)
	a.connect(b)
	a.post(a.request(Write, b, 8))
	time.Sleep(5 * time.Millisecond)
	a.requireEmpty(a.sends)
	b.connect(a)
	assert.Equal(t, Success, a.next(a.sends).Status)
}

func TestPollingRetiresUnsignaledRequests(t *testing.T) {
	a, b := joined(t, 8)
	requests := slices.Repeat([]SendRequest{{Opcode: Write}}, a.sendDepth+1)
	requests[a.sendDepth-1].Signaled = true
	for range 2 {
		n, err := a.pair.PostSend(requests...)
		require.ErrorIs(t, err, ErrQueueFull)
		require.Equal(t, a.sendDepth, n)
		a.await(func() bool { return a.sends.entries.len == 1 })
		_, err = a.pair.PostSend(requests[0])
		require.ErrorIs(t, err, ErrQueueFull, "completed, but not yet polled")
		require.Equal(t, Success, a.next(a.sends).Status)
	}
	b.requireEmpty(b.receives)
}

func TestNotify(t *testing.T) {
	a, b := joined(t, 8)
	calls := make(chan struct{}, 2)
	b.receives.Notify(func() { calls <- struct{}{} })
	assert.Empty(t, calls)
	for range 2 {
		b.expect(0, nil)
		require.Equal(t, Success, a.do(a.request(Send, b, 0)))
	}
	assert.Len(t, calls, 1, "one call for two completions")
	b.receives.Notify(func() { calls <- struct{}{} })
	assert.Len(t, calls, 2, "at once, as the queue is not empty")
}

func TestWeakRegionLetsItsMemoryGo(t *testing.T) {
	a, b := joined(t, 64)
	b.mem = make([]byte, 1<<16)
	b.region = must(b.domain.RegisterWeak(b.mem[8:], allAccess))
	a.mem[0] = 31
	runtime.GC()
	require.Equal(t, Success, a.do(a.request(Write, b, 64)))
	require.Equal(t, byte(31), b.mem[8])

	b.mem = nil
	require.Eventually(t, func() bool { runtime.GC(); return b.region.Bytes() == nil }, patience, time.Millisecond)
	assert.Equal(t, RemoteAccessError, a.do(a.request(Write, b, 64)))

	mapping := must(mmap.MapRegion(nil, 4096, mmap.RDWR, mmap.ANON, 0))
	_, err := a.domain.RegisterWeak(mapping, 0)
	assert.ErrorIs(t, err, ErrForeignMemory)
	require.NoError(t, mapping.Unmap())
}

func TestIntroduce(t *testing.T) {
	server := must(Open(Config{Secret: []byte("secret"), Answer: bytes.ToUpper}))
	defer server.Close()
	client := newEnd(t, 1).device
	longest := bytes.Repeat([]byte("a"), MaxIntroduction)
	assert.Equal(t, bytes.ToUpper(longest), must(client.Introduce(t.Context(), server.Address(), longest)))
	_, err := client.Introduce(t.Context(), server.Address(), append(longest, 0))
	assert.ErrorIs(t, err, ErrInvalid)
	_, err = server.Introduce(t.Context(), client.Address(), nil)
	assert.ErrorContains(t, err, "no answer")

	stranger := must(Open(Config{Secret: []byte("another")}))
	defer stranger.Close()
	_, err = stranger.Introduce(t.Context(), server.Address(), nil)
	assert.ErrorContains(t, err, "another secret")
}

func spinFor(cq *CompletionQueue) {
	var one [1]Completion
	for must(cq.Poll(one[:])) == 0 {
	}
}

func TestPostingAndPollingAllocateNothing(t *testing.T) {
	a, b := joined(t, 8)
	round := func() {
		must(b.pair.PostReceive(ReceiveRequest{Segments: []Segment{{b.mem, b.region.LocalKey()}}}))
		must(a.pair.PostSend(SendRequest{Signaled: true, Segments: []Segment{{a.mem, a.region.LocalKey()}}}))
		spinFor(b.receives)
		spinFor(a.sends)
	}
	for range 64 { // each slot of the queues allocates once
		round()
	}
	assert.Zero(t, testing.AllocsPerRun(200, round))
}
