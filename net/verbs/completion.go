package verbs

import (
	"context"
	"fmt"
)

// Status is the outcome of a work request.
type Status uint8

// The statuses, with the values of ibverbs.
const (
	Success               Status = 0
	LocalLengthError      Status = 1  // the receive was too small for the message
	LocalProtectionError  Status = 4  // a segment has a bad key, range or rights
	Flushed               Status = 5  // the queue pair is in StateError
	BadResponse           Status = 7  // the peer broke the protocol
	RemoteInvalidRequest  Status = 9  // a send too long, an atomic misaligned, or an operation that the peer's pair forbids
	RemoteAccessError     Status = 10 // a bad remote key, range or rights
	RemoteOperationError  Status = 11 // the peer's receive has a bad segment
	RetryExceeded         Status = 12 // the peer is silent or gone
	ReceiverRetryExceeded Status = 13 // the peer posted no receive in time
)

var statusNames = map[Status]string{
	Success:               "success",
	LocalLengthError:      "local length error",
	LocalProtectionError:  "local protection error",
	Flushed:               "flushed",
	BadResponse:           "bad response",
	RemoteInvalidRequest:  "remote invalid request",
	RemoteAccessError:     "remote access error",
	RemoteOperationError:  "remote operation error",
	RetryExceeded:         "retries exceeded",
	ReceiverRetryExceeded: "receiver-not-ready retries exceeded",
}

// String describes the status.
func (s Status) String() string {
	if name, ok := statusNames[s]; ok {
		return name
	}
	return fmt.Sprintf("status %d", uint8(s))
}

// A Completion reports a finished work request. Unless Status is Success, only
// ID, Status and QueuePair are valid.
type Completion struct {
	ID           uint64 // the request's
	Status       Status
	Opcode       Opcode
	HasImmediate bool
	Immediate    uint32
	QueuePair    uint32 // the number of the local pair
	Length       int    // bytes moved
}

// entry is a completion, and the room in a send queue that polling it frees.
type entry struct {
	Completion
	sender *requester
	upTo   uint64
}

// A CompletionQueue collects completions, in order. It must be deep enough for
// all that can be unpolled at once: an overrun ruins it.
type CompletionQueue struct {
	resource
	entries ring[entry]
	overrun bool
	notify  func()
	arrived chan struct{} // closed to end every Wait
}

// NewCompletionQueue returns a queue with room for depth completions.
func (d *Device) NewCompletionQueue(depth int) (*CompletionQueue, error) {
	if err := checkDepth("completion queue", depth); err != nil {
		return nil, err
	}
	return &CompletionQueue{resource: resource{device: d}, entries: newRing[entry](depth)}, nil
}

// Poll moves the oldest completions to dst, and returns their number. It does not wait.
func (cq *CompletionQueue) Poll(dst []Completion) (int, error) {
	d := cq.device
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := cq.usable(); err != nil {
		return 0, err
	}
	d.polled = true
	if cq.entries.len == 0 {
		d.poller.Poll()
	}
	if cq.overrun {
		return 0, ErrOverrun
	}
	n := min(len(dst), cq.entries.len)
	for i := range n {
		e := cq.entries.pop()
		if dst[i] = e.Completion; e.sender != nil {
			e.sender.retired, e.sender = e.upTo, nil
		}
	}
	return n, nil
}

// Wait returns the oldest completion, and sleeps until there is one.
func (cq *CompletionQueue) Wait(ctx context.Context) (Completion, error) {
	for {
		var one [1]Completion
		if n, err := cq.Poll(one[:]); n > 0 || err != nil {
			return one[0], err
		}
		cq.device.mu.Lock()
		if cq.arrived == nil {
			cq.arrived = make(chan struct{})
		}
		arrived := cq.arrived
		cq.await()
		cq.device.mu.Unlock()
		select {
		case <-arrived:
		case <-ctx.Done():
			return Completion{}, ctx.Err()
		}
	}
}

// Notify arranges one call of f, as soon as Poll has something to report, which
// may be at once. It replaces an earlier f that has not been called. Since f
// runs with the device locked, it must neither block nor call this package.
func (cq *CompletionQueue) Notify(f func()) {
	cq.device.mu.Lock()
	defer cq.device.mu.Unlock()
	cq.notify = f
	cq.await()
}

// Close ends the queue. It fails with [ErrBusy] while a queue pair uses it.
func (cq *CompletionQueue) Close() error {
	cq.device.mu.Lock()
	defer cq.device.mu.Unlock()
	if err := cq.release(); err != nil {
		return err
	}
	cq.wake()
	return nil
}

// await leaves the sockets to the device's thread until the next completion.
func (cq *CompletionQueue) await() {
	if cq.entries.len > 0 || cq.usable() != nil {
		cq.wake()
		return
	}
	cq.device.awaited[cq] = struct{}{}
	cq.device.poller.Watch()
}

func (cq *CompletionQueue) wake() {
	delete(cq.device.awaited, cq)
	if cq.arrived != nil {
		close(cq.arrived)
		cq.arrived = nil
	}
	if f := cq.notify; f != nil {
		cq.notify = nil
		f()
	}
}

func (cq *CompletionQueue) add(e entry) {
	if cq.entries.full() {
		cq.overrun = true
		return
	}
	*cq.entries.push() = e
	cq.wake()
}
