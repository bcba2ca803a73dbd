package verbs

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestErrorCompletions(t *testing.T) {
	const size = 64
	type spoiler func(a, b *end, r *SendRequest)
	remoteRegion := func(access Access) spoiler {
		return func(_, b *end, r *SendRequest) { r.RemoteKey = must(b.domain.Register(b.mem, access)).RemoteKey() }
	}
	readOnly := func(e *end) []Segment { return []Segment{{e.mem, must(e.domain.Register(e.mem, 0)).LocalKey()}} }
	for name, c := range map[string]struct {
		op      Opcode
		spoil   spoiler
		sender  Status
		receive Status // of the target's oldest receive; Success if its pair lives on
	}{
		"unknown local key":     {Write, func(_, _ *end, r *SendRequest) { r.Segments[0].Key = 999 }, LocalProtectionError, Success},
		"outside local region":  {Send, func(_, _ *end, r *SendRequest) { r.Segments[0].Data = make([]byte, 8) }, LocalProtectionError, Success},
		"read into read-only":   {Read, func(a, _ *end, r *SendRequest) { r.Segments = readOnly(a) }, LocalProtectionError, Success},
		"local key as remote":   {Write, func(_, b *end, r *SendRequest) { r.RemoteKey = b.region.LocalKey() }, RemoteAccessError, Flushed},
		"closed remote region":  {Read, func(_, b *end, _ *SendRequest) { b.region.Close() }, RemoteAccessError, Flushed},
		"one byte past the end": {Write, func(_, _ *end, r *SendRequest) { r.RemoteAddr += size - 7 }, RemoteAccessError, Flushed},
		"before the start":      {Read, func(_, _ *end, r *SendRequest) { r.RemoteAddr-- }, RemoteAccessError, Flushed},
		"address that wraps":    {Write, func(_, _ *end, r *SendRequest) { r.RemoteAddr = math.MaxUint64 - 3 }, RemoteAccessError, Flushed},
		"no right to write":     {WriteWithImmediate, remoteRegion(allAccess &^ RemoteWrite), RemoteAccessError, Flushed},
		"no right to read":      {Read, remoteRegion(allAccess &^ RemoteRead), RemoteAccessError, Flushed},
		"no right to atomics":   {FetchAndAdd, remoteRegion(allAccess &^ RemoteAtomic), RemoteAccessError, Flushed},
		"misaligned atomic":     {CompareAndSwap, func(_, _ *end, r *SendRequest) { r.RemoteAddr += 4 }, RemoteInvalidRequest, Flushed},
		"forbidden by the pair": {Read, func(_, b *end, _ *SendRequest) { b.access = RemoteWrite }, RemoteInvalidRequest, Flushed},
		"key of another domain": {Write, func(_, b *end, r *SendRequest) {
			r.RemoteKey = must(b.device.NewProtectionDomain().Register(b.mem, allAccess)).RemoteKey()
		}, RemoteAccessError, Flushed},
		"receive too small":   {Send, func(a, _ *end, r *SendRequest) { r.Segments = a.segments(0, 9) }, RemoteInvalidRequest, LocalLengthError},
		"read-only receive":   {Send, func(_, b *end, _ *SendRequest) { b.region = must(b.domain.Register(b.mem, 0)) }, RemoteOperationError, LocalProtectionError},
		"failure of inline":   {Write, func(_, _ *end, r *SendRequest) { r.Inline, r.RemoteKey = true, 0 }, RemoteAccessError, Flushed},
		"remote key as local": {Send, func(a, _ *end, r *SendRequest) { r.Segments[0].Key = a.region.RemoteKey() }, LocalProtectionError, Success},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := newEnd(t, size), newEnd(t, size)
			scramble(a.mem, 1)
			bad := a.request(c.op, b, 8)
			bad.ID, bad.Signaled = 2, false
			c.spoil(a, b, &bad)
			join(a, b)
			a.expect(7, nil)
			b.expect(8, b.segments(0, 8))

			// An empty write needs no key.
			a.post(SendRequest{ID: 1, Opcode: Write, Signaled: true}, bad, SendRequest{ID: 3, Opcode: Write})
			number := a.pair.Number()
			assert.Equal(t, Completion{ID: 1, Opcode: Write, QueuePair: number}, a.next(a.sends))
			assert.Equal(t, Completion{ID: 2, Status: c.sender, QueuePair: number}, a.next(a.sends))
			assert.Equal(t, Completion{ID: 3, Status: Flushed, QueuePair: number}, a.next(a.sends))
			assert.Equal(t, Completion{ID: 7, Status: Flushed, QueuePair: number}, a.next(a.receives))
			assert.Equal(t, StateError, a.pair.State())
			assert.ErrorContains(t, a.pair.Err(), c.sender.String())
			assert.Equal(t, Flushed, a.do(SendRequest{}), "a later send")
			a.expect(9, nil)
			assert.Equal(t, Flushed, a.next(a.receives).Status, "a later receive")

			if c.receive == Success {
				assert.Equal(t, StateReadyToSend, b.pair.State())
			} else {
				assert.Equal(t, c.receive, b.next(b.receives).Status)
				assert.Equal(t, StateError, b.pair.State())
			}
			assert.Equal(t, make([]byte, size), b.mem)
		})
	}
}

func TestReceiverNotReady(t *testing.T) {
	for _, retries := range []int{0, 3} {
		a, b := newEnd(t, 8), newEnd(t, 8)
		a.rnrRetry, b.rnrTimer = retries, 10*time.Millisecond
		join(a, b)
		began := time.Now()
		assert.Equal(t, ReceiverRetryExceeded, a.do(a.request(WriteWithImmediate, b, 8)))
		assert.GreaterOrEqual(t, time.Since(began), time.Duration(retries)*b.rnrTimer)
		assert.Equal(t, StateReadyToSend, b.pair.State())
	}
	for _, retries := range []int{1, RetryForever} {
		a, b := newEnd(t, 8), newEnd(t, 8)
		if a.rnrRetry = retries; retries == 1 {
			b.rnrTimer = patience
		}
		join(a, b)
		a.post(a.request(Send, b, 8), a.request(Read, b, 8))
		b.await(func() bool { return b.pair.responder.phase == starving })
		a.requireEmpty(a.sends)
		b.expect(0, b.segments(0, 8))
		assert.Equal(t, Send, a.next(a.sends).Opcode)
		assert.Equal(t, Read, a.next(a.sends).Opcode)
	}
}

func TestWaitingForAReceiveIsNotSilence(t *testing.T) {
	t.Parallel()
	const timeout = 2 * time.Second
	a, b := joined(t, 8)
	require.Equal(t, Success, a.do(a.request(Write, b, 0))) // connecting may take longer
	a.await(func() bool { a.pair.requester.timeout = timeout; return true })
	a.post(a.request(Send, b, 0))
	time.Sleep(timeout + 6*tick)
	b.expect(0, nil)
	assert.Equal(t, Success, a.next(a.sends).Status)
}

func TestLostPeers(t *testing.T) {
	t.Parallel()
	for want, lose := range map[string]func(a, b *end){
		"connection refused": func(_, b *end) { b.device.Close() },
		"the connection ended": func(a, b *end) {
			require.Equal(t, Success, a.do(a.request(Write, b, 8)))
			require.NoError(t, b.pair.Close())
		},
		"silent for 200ms": func(a, b *end) {
			require.Equal(t, Success, a.do(a.request(Write, b, 8)))
			hurry(a)
			b.device.mu.Lock()
			t.Cleanup(b.device.mu.Unlock)
		},
	} {
		a, b := joined(t, 8)
		lose(a, b)
		assert.Equal(t, RetryExceeded, a.do(a.request(Write, b, 8)))
		assert.ErrorContains(t, a.pair.Err(), want)
	}
}

// hurry gives a pair the shortest timeout, once nothing that could be slow is left to do.
func hurry(e *end) {
	e.await(func() bool { e.pair.requester.timeout = 4 * tick; return true })
}

func TestPairServesOnlyItsPeer(t *testing.T) {
	t.Parallel()
	_, b := joined(t, 8)
	intruder := newEnd(t, 8) // with the secret, and the same pair number as b's peer
	intruder.timeout = time.Nanosecond
	intruder.connect(b)
	assert.Equal(t, RetryExceeded, intruder.do(intruder.request(Write, b, 8)))
}

func TestRegionClosedDuringARead(t *testing.T) {
	const size = 64 << 20 // far more than the sockets hold
	a, b := joined(t, size)
	require.Equal(t, Success, a.do(a.request(Write, b, 0)))
	b.device.mu.Lock()
	a.post(a.request(Read, b, size))
	a.device.mu.Lock()
	b.device.mu.Unlock()
	b.await(func() bool { return b.pair.responder.phase == answering })
	require.NoError(t, b.region.Close())
	b.mem[size-1] = 1
	a.device.mu.Unlock()
	assert.Equal(t, RemoteAccessError, a.next(a.sends).Status)
	assert.Zero(t, a.mem[size-1])
}

func TestRegionClosedUnderAPostedReceive(t *testing.T) {
	a, b := joined(t, 8)
	b.expect(0, b.segments(0, 8))
	require.NoError(t, b.region.Close())
	assert.Equal(t, RemoteOperationError, a.do(a.request(Send, b, 8)))
	assert.Equal(t, LocalProtectionError, b.next(b.receives).Status)
}

func TestStates(t *testing.T) {
	a, b := newEnd(t, 8), newEnd(t, 8)
	for range 2 {
		_, err := a.pair.PostReceive(ReceiveRequest{})
		assert.ErrorIs(t, err, ErrState)
		assert.ErrorContains(t, a.pair.ReadyToSend(0, 0), "RTS is entered from RTR, not from RESET")
		require.NoError(t, a.pair.Init(0))
		assert.ErrorIs(t, a.pair.Init(0), ErrState)
		assert.ErrorIs(t, a.pair.ReadyToReceive("nowhere", 1, 0), ErrInvalid)
		assert.Equal(t, StateInit, a.pair.State())
		a.expect(5, nil)
		require.NoError(t, a.pair.ReadyToReceive(b.device.Address(), b.pair.Number(), 0))
		_, err = a.pair.PostSend(SendRequest{})
		assert.ErrorIs(t, err, ErrState)
		assert.ErrorIs(t, a.pair.ReadyToSend(0, 8), ErrInvalid)
		require.NoError(t, a.pair.ReadyToSend(0, RetryForever))

		b.connect(a)
		assert.Equal(t, Success, a.do(a.request(Write, b, 8)))
		a.post(SendRequest{ID: 6}) // finds no receive
		require.NoError(t, a.pair.Flush())
		assert.Equal(t, Completion{ID: 6, Status: Flushed, QueuePair: a.pair.Number()}, a.next(a.sends))
		assert.Equal(t, Completion{ID: 5, Status: Flushed, QueuePair: a.pair.Number()}, a.next(a.receives))
		assert.ErrorIs(t, a.pair.Init(0), ErrState)
		require.NoError(t, a.pair.Reset())
		require.NoError(t, b.pair.Reset())
		assert.NoError(t, a.pair.Err())
	}
}

func TestPostingStopsAtTheFirstRejection(t *testing.T) {
	a, b := joined(t, 2*MaxInline)
	for _, bad := range []SendRequest{
		{Opcode: Receive},
		{Opcode: FetchAndAdd, Segments: a.segments(0, 4)},
		{Opcode: Read, Inline: true},
		{Inline: true, Segments: a.segments(0, MaxInline+1)},
		{Segments: make([]Segment, MaxSegments+1)},
	} {
		good := a.request(Write, b, 8)
		n, err := a.pair.PostSend(good, bad, good)
		assert.Equal(t, 1, n)
		assert.ErrorIs(t, err, ErrInvalid)
		assert.Equal(t, Success, a.next(a.sends).Status)
	}
	a.requireEmpty(a.sends)
}

func TestOverrunRuinsACompletionQueue(t *testing.T) {
	e := newEnd(t, 8)
	e.receives = must(e.device.NewCompletionQueue(2))
	e.pair = e.newPair(nil)
	require.NoError(t, e.pair.Init(0))
	must(e.pair.PostReceive(slices.Repeat([]ReceiveRequest{{}}, 3)...))
	require.NoError(t, e.pair.Flush())
	_, err := e.receives.Wait(t.Context())
	assert.ErrorIs(t, err, ErrOverrun)
}

func TestBadArguments(t *testing.T) {
	e, other := newEnd(t, 8), newEnd(t, 8)
	errorOf := func(_ any, err error) error { return err }
	assert.ErrorContains(t, errorOf(Open(Config{})), "secret")
	for i, err := range []error{
		errorOf(Open(Config{Secret: []byte("s"), FirstPort: 2, LastPort: 1})),
		errorOf(e.domain.Register(nil, 0)),
		errorOf(e.domain.Register(e.mem, RemoteWrite)),
		errorOf(e.domain.Register(e.mem, 16)),
		errorOf(e.device.NewCompletionQueue(0)),
		errorOf(e.domain.NewSharedReceiveQueue(MaxDepth + 1)),
		errorOf(e.domain.NewQueuePair(QueuePairConfig{SendDepth: 1, ReceiveDepth: 1})),
		errorOf(e.domain.NewQueuePair(other.pair.config)),
	} {
		assert.ErrorIs(t, err, ErrInvalid, i)
	}
}

func TestClosing(t *testing.T) {
	e := newEnd(t, 8)
	assert.ErrorIs(t, e.sends.Close(), ErrBusy)
	assert.ErrorIs(t, e.domain.Close(), ErrBusy)
	for _, closer := range []func() error{e.pair.Close, e.region.Close, e.sends.Close, e.domain.Close} {
		require.NoError(t, closer())
		assert.ErrorIs(t, closer(), ErrClosed)
	}

	expired, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := e.receives.Wait(expired)
	assert.ErrorIs(t, err, context.Canceled)
	time.AfterFunc(time.Millisecond, func() { e.device.Close() })
	_, err = e.receives.Wait(t.Context())
	assert.ErrorIs(t, err, ErrClosed)
}
