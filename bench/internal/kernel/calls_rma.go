package kernel

import (
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// The kinds of synchronization. Under the last two, all ranks hold LockAll throughout.
const (
	fence      = "fence"
	pscw       = "pscw"
	exclusive  = "exclusive"
	shared     = "shared"
	lockAll    = "lockall"
	flush      = "flush"
	flushLocal = "flushlocal"
)

// The kinds of window.
const (
	allocated = "allocated"
	created   = "created"
)

// An access is how a call reaches the next rank, while the one before reaches this.
type access struct {
	*call
	sync, window   string
	target, origin int
}

func oneSidedCalls() (all []Call) {
	passive := []string{exclusive, shared, lockAll, flush, flushLocal}
	every := append([]string{fence, pscw}, passive...)
	for _, op := range []struct {
		name     string
		maxBytes int
		syncs    []string
		prepare  func(a access, request bool) error
	}{
		{"put", anySize, every, access.put},
		{"get", anySize, every, access.get},
		{"accumulate", anySize, every, access.accumulate},
		{"getaccumulate", anySize, every, access.getAccumulate},
		{"fetchandop", 8, every, access.fetchAndOp},
		{"compareandswap", 8, every, access.compareAndSwap},
		{"rput", anySize, passive, access.put},
		{"rget", anySize, passive, access.get},
		{"raccumulate", anySize, passive, access.accumulate},
		{"rgetaccumulate", anySize, passive, access.getAccumulate},
	} {
		for _, sync := range op.syncs {
			for _, window := range []string{allocated, created} {
				all = append(all, Call{callPrefix + "rma/" + op.name + "/" + sync + "/" + window, op.maxBytes, func(c *call) error {
					return op.prepare(access{c, sync, window, (c.rank + 1) % c.size, (c.rank + c.size - 1) % c.size}, op.name[0] == 'r')
				}})
			}
		}
	}
	return all
}

func (a access) put(request bool) error {
	send, _ := a.buffers(1, 0)
	op := func(w *mpi.Window[float64]) error { return w.Put(send, a.target, 0) }
	if request {
		op = func(w *mpi.Window[float64]) error { return wait(w.Rput(send, a.target, 0)) }
	}
	return synchronize(a, nil, op, a.expectTimes(func() int { return 1 }))
}

func (a access) get(request bool) error {
	content, recv := a.buffers(1, 1)
	a.send, a.want = nil, func(i int) float64 { return value(a.target, i) }
	op := func(w *mpi.Window[float64]) error { return w.Get(recv, a.target, 0) }
	if request {
		op = func(w *mpi.Window[float64]) error { return wait(w.Rget(recv, a.target, 0)) }
	}
	return synchronize(a, content, op, func([]float64) error { return nil })
}

func (a access) accumulate(request bool) error {
	send, _ := a.buffers(1, 0)
	op := func(w *mpi.Window[float64]) error { return w.Accumulate(send, a.target, 0, mpi.Sum) }
	if request {
		op = func(w *mpi.Window[float64]) error { return wait(w.Raccumulate(send, a.target, 0, mpi.Sum)) }
	}
	return synchronize(a, nil, op, a.expectTimes(func() int { return a.done }))
}

func (a access) getAccumulate(request bool) error {
	send, recv := a.buffers(1, 1)
	a.want = func(i int) float64 { return float64(a.done-1) * value(a.rank, i) }
	op := func(w *mpi.Window[float64]) error { return w.GetAccumulate(send, recv, a.target, 0, mpi.Sum) }
	if request {
		op = func(w *mpi.Window[float64]) error { return wait(w.RgetAccumulate(send, recv, a.target, 0, mpi.Sum)) }
	}
	return synchronize(a, nil, op, a.expectTimes(func() int { return a.done }))
}

// expectTimes returns a check that a window holds a multiple of the origin's values.
func (a access) expectTimes(factor func() int) func([]float64) error {
	return func(local []float64) error {
		return expectValues(local, func(i int) float64 { return float64(factor()) * value(a.origin, i) })
	}
}

func (a access) fetchAndOp(bool) error {
	var old int64
	return synchronize(a, nil, func(w *mpi.Window[int64]) (err error) {
		old, err = w.FetchAndOp(1, a.target, 0, mpi.Sum)
		return err
	}, a.expectCount(&old))
}

func (a access) compareAndSwap(bool) error {
	var old, swaps int64
	return synchronize(a, nil, func(w *mpi.Window[int64]) (err error) {
		swaps++
		old, err = w.CompareAndSwap(swaps, swaps-1, a.target, 0)
		return err
	}, a.expectCount(&old))
}

// expectCount returns a check that each step added one, and that the last fetched the rest.
func (a access) expectCount(old *int64) func([]int64) error {
	return func(local []int64) error {
		if done := int64(a.done); local[0] != done || *old != done-1 {
			return fmt.Errorf("after %d steps the counter is %d, and the last fetched %d", done, local[0], *old)
		}
		return nil
	}
}

// synchronize makes a window that starts with content, and a step that completes op on it.
func synchronize[T int64 | float64](a access, content []T, op func(*mpi.Window[T]) error, check func(local []T) error) (err error) {
	var w *mpi.Window[T]
	if a.window == created {
		w, err = mpi.CreateWindow(a.comm, aligned[T](a.count))
	} else {
		w, err = mpi.AllocateWindow[T](a.comm, a.count)
	}
	if err != nil {
		return err
	}
	clear(w.Local())
	copy(w.Local(), content)
	origins, errOrigins := a.comm.Group().Include(a.origin)
	targets, errTargets := a.comm.Group().Include(a.target)
	if err := errors.Join(errOrigins, errTargets, a.comm.Barrier()); err != nil {
		return err
	}
	target, leave := a.target, func() error { return nil }
	switch a.sync {
	case fence:
		a.step, err = func() error { return first(op(w), w.Fence()) }, w.Fence()
	case pscw:
		a.step = func() error {
			return first(first(w.Post(origins), w.Start(targets)), first(op(w), first(w.Complete(), w.Wait())))
		}
	case exclusive:
		a.step = func() error { return first(w.Lock(mpi.LockExclusive, target), first(op(w), w.Unlock(target))) }
	case shared:
		a.step = func() error { return first(w.Lock(mpi.LockShared, target), first(op(w), w.Unlock(target))) }
	case lockAll:
		a.step = func() error { return first(w.LockAll(), first(op(w), w.UnlockAll())) }
	case flush:
		a.step, leave, err = func() error { return first(op(w), w.Flush(target)) }, w.UnlockAll, w.LockAll()
	case flushLocal:
		a.step, leave, err = func() error { return first(op(w), w.FlushLocal(target)) }, w.UnlockAll, w.LockAll()
	}
	a.finish = func() error { return errors.Join(leave(), a.comm.Barrier(), check(w.Local()), w.Free()) }
	return err
}

// first returns the first error. Unlike cmp.Or it costs no more than an if.
func first(a, b error) error {
	if a != nil {
		return a
	}
	return b
}
