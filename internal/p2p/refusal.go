package p2p

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// refusals holds why new operations may fail. Its flags stand where the fast paths
// would ask whether the engine is closed, so they cost a healthy job nothing.
type refusals struct {
	barring bool // the engine is closed, or a context is barred
	wary    bool // that, or a process is dead

	ended     error // why the engine is closed
	barred    map[uint64]error
	suspended bool // the C library's fast paths, which know none of this

	keepsInterrupted bool
}

// Bar makes the pending and later operations in some contexts fail with err, and drops
// their messages. An operation whose bytes are moving already runs to its end.
func (e *Engine) Bar(err error, contexts ...uint64) {
	e.Lock()
	defer e.Release()
	if e.closed {
		return
	}
	if e.barred == nil {
		e.barred = map[uint64]error{}
	}
	e.barring, e.wary, e.departures.seen, e.contexts.lastLive = true, true, true, 0
	e.suspendC()
	for _, context := range contexts {
		e.barred[context] = err
	}
	for _, r := range slices.Collect(e.unfinished) {
		switch _, keyed := r.operation(); {
		case !keyed || r.state == receiving || !slices.Contains(contexts, r.key.context):
		case r.state == probing:
			e.fail(r, err)
		default:
			r.abandoned = true
			e.cancel(r)
		}
	}
	for _, context := range contexts {
		e.dropAll(context)
	}
	e.Rouse()
}

// Break makes all that is pending and all later calls fail with err, Conditions and
// Tasks too. Close must still follow. The caller must not be inside the engine, as
// the Config's Fail is.
func (e *Engine) Break(err error) {
	e.deaths.all.Store(true)
	e.Lock()
	e.suspendC()
	e.end(err)
}

// end closes the engine, but not its transports. It unlocks.
func (e *Engine) end(err error) {
	if e.closed {
		e.Unlock()
		e.AwaitStop()
		return
	}
	e.closed, e.barring, e.wary, e.ended = true, true, true, err
	for _, r := range slices.Collect(e.unfinished) {
		e.fail(r, err)
	}
	e.Stop(err)
}

func (e *Engine) suspendC() {
	if !e.suspended && !e.closed {
		e.suspended = true
		cpaths.Suspend()
	}
}

// refusal returns why a context takes no operation, or nil.
func (e *Engine) refusal(context uint64) error {
	if e.closed {
		return e.ended
	}
	return e.barred[context]
}

// SendRefusal returns the error with which a send would fail at once, or nil.
func (e *Engine) SendRefusal(process int, context uint64) error {
	e.Lock()
	defer e.Unlock()
	return e.sendRefusal(process, context)
}

func (e *Engine) sendRefusal(process int, context uint64) error {
	err := e.refusal(context)
	if err == nil && e.Dead(process) {
		return e.ErrDied(process)
	}
	return err
}

// recvRefusal returns the result of a receive or probe that must fail at once. A
// dead process's last messages can still be received.
func (e *Engine) recvRefusal(pattern key) (Status, error) {
	status, err := Empty, e.refusal(pattern.context)
	if err == nil {
		if err = e.deadSource(pattern); err == nil || e.unexpected.find(pattern) != nil {
			return Empty, nil
		}
		status.Source = pattern.source()
	}
	return status, err
}

// errBarredBy is the error of a send whose receiver has barred the context with an
// error of that class.
func errBarredBy(class mpierr.Class) error {
	return class.Errorf("the receiver takes no more messages on the communicator; shrink it to go on")
}
