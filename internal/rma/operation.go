package rma

import (
	"cmp"
	"runtime"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Kind is what an operation does. The requests of the message path are kinds too.
type Kind uint8

// The operations. FetchAndOp is a GetAccumulate of one element.
const (
	Put Kind = iota + 1
	Get
	Accumulate
	GetAccumulate
	CompareAndSwap
)

func (k Kind) fetches() bool { return k == Get || k == GetAccumulate || k == CompareAndSwap }

// An Operation is one access to a window. Fields that its Kind has no use for are zero.
type Operation struct {
	Kind Kind
	Op   *reduce.Op
	// Origin is what goes to the target, and is ignored with NoOp. Result takes
	// what comes back, also in a Get.
	Origin, Compare, Result datatype.Buffer

	// The target buffer is Count of Type, at Disp of Rank's units.
	Rank, Disp, Count int
	Type              *datatype.Type
}

// Do starts an operation, which the end of its epoch or a flush completes. It
// may change o, and does not keep it. If it fails, nothing has been written.
func (w *Window) Do(o *Operation) error {
	_, err := w.start(o, false)
	return err
}

// Request is Do, with a request that completes when o's buffers may be used again.
func (w *Window) Request(o *Operation) (p2p.Request, error) {
	q, err := w.start(o, true)
	if err == nil && q.IsNull() {
		q = w.Done()
	}
	return q, err
}

// Finish is Do that returns once o's buffers may be used again.
func (w *Window) Finish(o *Operation) error {
	rank := o.Rank
	if err := w.Do(o); err != nil || rank == p2p.ProcNull {
		return err
	}
	if l := w.targets[rank].link.Load(); l.unsettled() {
		return l.flush(false)
	}
	return nil
}

// start returns the null request unless one is wanted and o is still under way.
func (w *Window) start(o *Operation, wanted bool) (q p2p.Request, err error) {
	t, err := w.target(o.Rank)
	if t == nil {
		return q, err
	}
	if !w.admits(t) {
		return q, cmp.Or(w.Check(), noEpoch(t))
	}
	var a attempt
	if err := a.check(o); err != nil || a.size == 0 {
		return q, err
	}
	if err := w.locate(&a, t, o.Disp); err != nil {
		return q, err
	}
	if t.mem != nil {
		w.execute(&a, o, t, t.mem, 0)
	} else {
		r, err := w.resolve(t, a.lo, a.hi)
		if err != nil {
			if w.flavor == Dynamic && mpierr.ClassOf(err) == mpierr.RMARange && o.Kind != CompareAndSwap {
				err = w.acrossRegions(*o, a, t, err)
			}
			return q, err
		}
		if done, err := w.borrow(&a, o, t, r); err != nil {
			return q, err
		} else if !done {
			return w.linkTo(t).operate(o, &a, r, wanted)
		}
	}
	if o.Kind.fetches() {
		w.pollSometimes()
	}
	runtime.KeepAlive(w)
	return q, nil
}

// An attempt is what has been worked out about an operation.
type attempt struct {
	combiner
	// target has no memory, and its Origin is in bytes of the target's window.
	target datatype.Buffer
	lo, hi int // the bytes that target spans, likewise
	size   int // the packed bytes that are read or written there
}

// check judges all that does not depend on the window, and drops an ignored Origin.
func (a *attempt) check(o *Operation) (err error) {
	if o.Type == nil {
		return mpierr.Type.Errorf("the target buffer has no datatype; pass one")
	}
	if a.lo, a.hi, err = o.Type.Span(o.Count); err != nil {
		return err
	}
	a.target = datatype.Buffer{Count: o.Count, Type: o.Type}
	a.size = a.target.Size()
	switch o.Kind {
	case Put, Get:
	case Accumulate, GetAccumulate:
		if a.kernel, err = o.Op.BindAccumulate(o.Type); err != nil {
			return err
		}
		if a.id, a.elem = o.Op.ID(), o.Type.Element(); a.id == reduce.NoOp {
			o.Origin = datatype.Buffer{}
		}
	case CompareAndSwap:
		if o.Count != 1 || !swappable(o.Type) {
			return mpierr.Type.Errorf("cannot compare and swap %s; use one integer, bool or byte", o.Type)
		}
	default:
		return mpierr.Arg.Errorf("%d is not a kind of operation", o.Kind)
	}
	if o.Kind >= Accumulate {
		if err := cmp.Or(sameElements(&o.Origin, o.Type), sameElements(&o.Result, o.Type)); err != nil {
			return err
		}
	}

	sent := o.Origin.Size()
	switch {
	case sent > a.size:
		return mpierr.Truncate.Errorf("the origin buffer has %d bytes, but the target buffer holds %d", sent, a.size)
	case !o.Kind.fetches():
		a.size = sent
	case o.Result.Size() < a.size:
		return mpierr.Truncate.Errorf("the target buffer has %d bytes, but the buffer for them holds %d", a.size, o.Result.Size())
	case o.Kind != Get && a.id != reduce.NoOp && sent != a.size, o.Kind == CompareAndSwap && o.Compare.Size() != a.size:
		return mpierr.Count.Errorf("the target buffer has %d bytes, and its operands must have as many", a.size)
	}
	if o.Kind != Get && a.size > a.hi-a.lo {
		return mpierr.Type.Errorf("%s names some bytes twice, so it cannot be written to", o.Type)
	}
	return nil
}

func sameElements(b *datatype.Buffer, target *datatype.Type) error {
	if b.Size() != 0 && target.Size() != 0 && b.Type.Kind() != target.Kind() {
		return mpierr.Type.Errorf("an atomic operation needs the same elements on both sides, but has %s here and %s at the target", b.Type, target)
	}
	return nil
}

// locate moves the target buffer to a displacement, and checks it against t's part.
func (w *Window) locate(a *attempt, t *target, disp int) error {
	// A datatype's own displacements may lead back into the window from outside.
	if disp <= t.maxDisp && disp >= -t.maxDisp {
		a.shift(disp * t.unit)
		if a.lo >= 0 && (a.hi <= t.size || w.flavor == Dynamic) {
			return nil
		}
	}
	return mpierr.RMARange.Errorf("%d bytes at displacement %d, in units of %d, leave rank %d's part of the window, which has %d bytes",
		a.hi-a.lo, disp, t.unit, t.rank, t.size)
}

func (a *attempt) shift(by int) {
	a.target.Origin += by
	a.lo += by
	a.hi += by
}

// over returns the target buffer in mem, which starts at byte base of the window.
func (a *attempt) over(mem []byte, base int) datatype.Buffer {
	b := a.target
	b.Mem, b.Origin = mem, b.Origin-base
	return b
}

// contiguous reports whether the target buffer is the bytes from lo to hi, in order.
func (a *attempt) contiguous() bool { return a.target.Type.IsRun(a.target.Count) }

// execute does o on memory of t that this process maps.
func (w *Window) execute(a *attempt, o *Operation, t *target, mem []byte, base int) {
	target := a.over(mem, base)
	switch o.Kind {
	case Put:
		datatype.Copy(&target, &o.Origin, a.size)
	case Get:
		datatype.Copy(&o.Result, &target, a.size)
	case CompareAndSwap:
		w.swapBuffers(t, o, &target)
	default:
		w.accumulate(t, &a.combiner, o, &target, a.size)
	}
}

// borrow tries to do o at once on a region of a near rank.
func (w *Window) borrow(a *attempt, o *Operation, t *target, r *region) (done bool, err error) {
	mapped := r.reach.Access == transport.MappedAccess
	byKernel := r.reach.Access == transport.KernelAccess && o.Kind <= Get
	if !mapped && t.mailbox != nil && (!byKernel || a.size <= maxMailedCopy()) && w.mailOperation(a, o, t) {
		return true, nil
	}
	if !mapped && !byKernel {
		return false, nil
	}
	w.guard.RLock()
	switch {
	case w.unmapped || r.forgotten:
		w.guard.RUnlock()
		return false, cmp.Or(w.Check(), notAttached(t.rank, a.lo, a.hi))
	case mapped:
		w.execute(a, o, t, r.reach.Mem, r.base)
		done = true
	default:
		done = a.copyByKernel(o, r)
	}
	w.guard.RUnlock()
	return done, nil
}
