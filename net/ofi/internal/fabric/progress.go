package fabric

import (
	"time"

	"golang.org/x/sys/unix"
)

// Batch is the most completions that one Poll returns.
const Batch = 32

// Broken is the Slot of a Completion which says that the endpoint itself has failed.
const Broken = -1

// A Completion gives a slot back.
type Completion struct {
	Slot int
	Size int // of a message that was received
	Err  error
}

// Poll makes progress, and returns the part of batch that it has filled.
func (e *Endpoint) Poll(batch *[Batch]Completion) []Completion {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.fill()
	n := copy(batch[:], e.done)
	e.done = e.done[:0]
	return batch[:n]
}

// fill reads the provider's queue, unless completions are waiting already.
func (e *Endpoint) fill() {
	if len(e.done) != 0 {
		return
	}
	switch n := e.callRaw(e.cq.ops.read, at(e.cq), at(&e.entries), Batch); {
	case n == -int(unix.EAGAIN), n == -int(unix.EINTR):
	case n == -fiEavail:
		defer e.pinner.Unpin()
		var entry fiCqErrEntry
		if e.call(e.cq.ops.readerr, at(e.cq), lend(&e.caller, &entry), 0) > 0 {
			e.complete(entry.opContext, 0, e.library.describe("the provider reports", max(int(entry.err), -int(entry.err))))
		}
	case n < 0:
		e.done = append(e.done, Completion{Slot: Broken, Err: e.library.failure("fi_cq_read", n)})
	default:
		for _, entry := range e.entries[:n] {
			e.complete(entry.opContext, entry.len, nil)
		}
	}
}

// complete drops a completion without a context, which is that of an injected send.
func (e *Endpoint) complete(context, length uintptr, err error) {
	if slot := (context - e.contexts) / contextSize; slot < uintptr(e.Sends+e.Receives) {
		e.done = append(e.done, Completion{int(slot), int(min(length, uintptr(e.MaxMessage))), err})
	}
}

// Rest makes progress, and reports whether Poll has completions. If not, it tells whether
// the provider is idle, so that Sleep may follow.
func (e *Endpoint) Rest() (ready, idle bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.fill(); len(e.done) != 0 {
		return true, false
	}
	return false, !e.Wakes() || e.callRaw(e.fabric.ops.trywait, at(e.fabric), at(&e.cq), 1) != -int(unix.EAGAIN)
}

// Wakes reports whether traffic ends a Sleep.
func (e *Endpoint) Wakes() bool { return e.waitFD >= 0 }

// Sleep blocks its thread for at most timeout, and reports whether it was woken before.
func (e *Endpoint) Sleep(timeout time.Duration) (woken bool) {
	limit := unix.NsecToTimespec(int64(timeout))
	fds := [...]unix.PollFd{{Fd: int32(e.waitFD), Events: unix.POLLIN}, {Fd: int32(e.alarm), Events: unix.POLLIN}}
	n, _ := unix.Ppoll(fds[:], &limit, nil) // only a signal makes it fail
	return n > 0
}

// Interrupt makes this and every later Sleep return at once.
func (e *Endpoint) Interrupt() {
	_, _ = unix.Write(e.alarm, []byte{0: 1, 7: 0}) // fails only when the counter is full
}
