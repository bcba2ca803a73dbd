package rma

import (
	"cmp"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// The collective calls on a window.
type call uint8

const (
	callFence call = 1 + iota
	callFree
	callFinalize
)

var callNames = [...]string{callFence: "Window.Fence", callFree: "Window.Free", callFinalize: "Finalize"}

// A barrier joins the ranks of a window that lies on one node. The last to arrive
// holds its line, and so learns at once that it may leave.
type barrier struct {
	arrived atomic.Uint32 // at all fences so far
	ended   atomic.Uint32 // how many ranks have an ending
}

// An ending is the call after which a rank will enter no more fences, and how many
// it has entered. A fence is one only if it met another rank's Free.
type ending uint64

func (e ending) call() call     { return call(e) }
func (e ending) fences() uint32 { return uint32(e >> 32) }

// end publishes this rank's ending, unless it has one.
func (w *Window) end(c call, fences uint32) {
	if w.self.control.ending.CompareAndSwap(0, uint64(fences)<<32|uint64(c)) {
		w.barrier.ended.Add(1)
		w.ringOthers()
	}
}

func (t *target) ending() ending { return ending(t.control.ending.Load()) }

// Fence completes all ranks' operations, and lets new ones follow.
func (w *Window) Fence(a Assert) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Fence(a))
		}
	}
	if err := w.enter(); err != nil {
		return err
	}
	e := &w.epochs
	switch {
	case a&^(NoPrecede|NoPut|NoStore|NoSucceed) != 0:
		return w.exit(a.refuse("Fence", "NoPrecede, NoPut, NoStore and NoSucceed"))
	case e.exposed || e.access > fenceUsed:
		return w.exit(cmp.Or(e.exposureEnded("call Fence"), e.accessEnded("call Fence")))
	}
	e.access = changing
	e.fences++
	fences := e.fences
	storeRelease(&w.open, 0)
	w.mu.Unlock()

	// Operations take effect at once, so even with NoPrecede all must have arrived.
	refused := w.flushLinks(true)
	err := w.join(callFence, fences)

	w.mu.Lock()
	if e.access = fenced; a&NoSucceed != 0 || err != nil {
		e.access = idle
	}
	return w.exit(cmp.Or(e.closed, err, refused))
}

// join returns once all ranks have made the same call, after as many fences.
func (w *Window) join(c call, fences uint32) (err error) {
	w.order()
	j := &w.joining
	*j = joining{w: w, call: c, fences: fences}
	switch {
	case w.far:
		err = w.comm.Collectives.Barrier(callNames[c])
	case w.failure.Load() != nil: // an arrival of this rank would count for the dead one's
		err = w.Failure()
	case c == callFree:
		w.end(c, fences)
		err = w.engine.WaitUntil(j)
	default:
		if recorder.On() {
			w.RecordFence(recorder.Current(), fences)
		}
		if w.arrivedInC {
			w.arrivedInC = false
		} else if w.barrier.arrived.Add(1) == j.arrivals() {
			w.ringOthers()
		}
		if !j.Met() && !w.spin(j) {
			err = w.engine.WaitUntil(j)
		}
	}
	if j.err != nil && mpierr.ClassOf(j.err) == mpierr.NotSame {
		w.end(c, fences) // so that the other side learns of it
	}
	if w.order(); err == nil {
		err = j.err
	}
	return err
}

// A joining is a rank's wait at the barrier.
type joining struct {
	w      *Window
	call   call
	fences uint32 // that the rank has entered, this one included
	err    error
}

// Context tells a report of a hang which collective this is.
func (j *joining) Context() uint64 { return j.w.comm.Context }

func (j *joining) arrivals() uint32 { return j.fences * uint32(len(j.w.targets)) }

// Met loads arrived first. Ranks whose fences fail can push that past the goal,
// but only after the ending that makes them fail.
func (j *joining) Met() bool {
	w := j.w
	w.checkMail()
	complete := int32(w.barrier.arrived.Load()-j.arrivals()) >= 0
	ended := int(w.barrier.ended.Load())
	if j.call == callFree {
		complete = ended == len(w.targets)
	}
	for i := 0; ended != 0 && i < len(w.targets); i++ {
		e := w.targets[i].ending()
		if e != 0 && (int32(e.fences()-j.fences) < 0 || j.call == callFree && e.call() != callFree) {
			j.err = w.errEnded(&w.targets[i], callNames[j.call])
			return true
		}
	}
	if complete || w.failure.Load() == nil {
		return complete
	}
	j.err = w.Failure()
	return true
}

// errEnded is the error of a call that waits for a rank with an ending.
func (w *Window) errEnded(t *target, mine string) error {
	theirs := t.ending().call()
	if theirs == callFinalize {
		return w.engine.ErrLeft(w.peer(t.rank))
	}
	return mpierr.NotSame.Errorf("rank %d of the window called %s, but rank %d called %s; all ranks must make matching calls, in the same order",
		w.self.rank, mine, t.rank, callNames[theirs])
}

// gone returns why t will make no more calls on the window, or nil.
func (w *Window) gone(t *target, mine string) error {
	switch {
	case w.failure.Load() != nil && w.lost(t) != nil:
		return w.lost(t)
	case t.near && t.ending() != 0:
		return w.errEnded(t, mine)
	case !t.near && w.engine.Left(w.peer(t.rank)) && !w.engine.Dead(w.peer(t.rank)): // or else Mourn is about to come
		return w.engine.ErrLeft(w.peer(t.rank))
	}
	return nil
}
