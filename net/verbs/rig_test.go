package verbs

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds any one wait, even for a large transfer under the race detector on a loaded machine.
const patience = 3 * time.Minute

// end is a device with one queue pair and one region.
type end struct {
	t         testing.TB
	device    *Device
	domain    *ProtectionDomain
	sends     *CompletionQueue
	receives  *CompletionQueue
	pair      *QueuePair
	mem       []byte
	region    *MemoryRegion
	access    Access
	timeout   time.Duration
	rnrTimer  time.Duration
	rnrRetry  int
	sendDepth int
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// encryption is on for the tests that TestEncrypted repeats.
func encryption(t testing.TB) Encryption {
	if strings.HasPrefix(t.Name(), "TestEncrypted/") {
		return EncryptAlways
	}
	return EncryptAuto
}

func newEnd(t testing.TB, size int) *end {
	e := &end{t: t, access: allAccess, timeout: patience, rnrRetry: RetryForever, sendDepth: 64}
	e.device = must(Open(Config{Secret: []byte("secret"), Encrypt: encryption(t)}))
	t.Cleanup(func() { e.device.Close() })
	e.domain = e.device.NewProtectionDomain()
	e.sends, e.receives = must(e.device.NewCompletionQueue(256)), must(e.device.NewCompletionQueue(256))
	e.pair = e.newPair(nil)
	e.mem = make([]byte, size)
	e.region = must(e.domain.Register(e.mem, allAccess))
	return e
}

func (e *end) newPair(shared *SharedReceiveQueue) *QueuePair {
	return must(e.domain.NewQueuePair(QueuePairConfig{SendCompletions: e.sends, ReceiveCompletions: e.receives,
		SendDepth: e.sendDepth, ReceiveDepth: 64, SharedReceives: shared}))
}

func (e *end) connect(peer *end) {
	require.NoError(e.t, e.pair.Init(e.access))
	require.NoError(e.t, e.pair.ReadyToReceive(peer.device.Address(), peer.pair.Number(), e.rnrTimer))
	require.NoError(e.t, e.pair.ReadyToSend(e.timeout, e.rnrRetry))
}

func join(a, b *end) {
	a.connect(b)
	b.connect(a)
}

func joined(t testing.TB, size int) (a, b *end) {
	a, b = newEnd(t, size), newEnd(t, size)
	join(a, b)
	return a, b
}

func (e *end) segments(offset, size int) []Segment {
	return []Segment{{e.mem[offset : offset+size], e.region.LocalKey()}}
}

// request returns a signaled request between the starts of the two regions.
func (e *end) request(op Opcode, peer *end, size int) SendRequest {
	return SendRequest{ID: 1, Opcode: op, Signaled: true, Segments: e.segments(0, size),
		RemoteAddr: peer.region.Addr(), RemoteKey: peer.region.RemoteKey()}
}

func (e *end) post(requests ...SendRequest) {
	e.t.Helper()
	n, err := e.pair.PostSend(requests...)
	require.NoError(e.t, err)
	require.Equal(e.t, len(requests), n)
}

func (e *end) expect(id uint64, segments []Segment) {
	e.t.Helper()
	_, err := e.pair.PostReceive(ReceiveRequest{id, segments})
	require.NoError(e.t, err)
}

func (e *end) next(cq *CompletionQueue) Completion {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	c, err := cq.Wait(ctx)
	require.NoError(e.t, err)
	return c
}

// do posts a request and returns its status.
func (e *end) do(request SendRequest) Status {
	e.t.Helper()
	e.post(request)
	return e.next(e.sends).Status
}

func (e *end) requireEmpty(cq *CompletionQueue) {
	e.t.Helper()
	require.Zero(e.t, must(cq.Poll(make([]Completion, 1))))
}

// await waits until the device is in some state.
func (e *end) await(state func() bool) {
	e.t.Helper()
	require.Eventually(e.t, func() bool {
		e.device.mu.Lock()
		defer e.device.mu.Unlock()
		return state()
	}, patience, time.Millisecond)
}

func scramble(mem []byte, seed byte) { _, _ = rand.NewChaCha8([32]byte{seed}).Read(mem) }
