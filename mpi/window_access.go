package mpi

import (
	"cmp"
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// A windowAccess is an operation, or the reason why its arguments make none.
type windowAccess struct {
	rma.Operation
	err error
}

func accessView(kind rma.Kind, src, result Buffer, target, offset, count int, t *Datatype, op *reduce.Op) windowAccess {
	layout, err := t.get()
	return windowAccess{
		rma.Operation{Kind: kind, Op: op, Origin: src.data, Result: result.data, Rank: target, Disp: offset, Count: count, Type: layout},
		cmp.Or(src.err, result.err, err),
	}
}

// describe fills in a zero o. It takes the target's count from the slice that is
// filled, if there is one.
func (w *Window[T]) describe(o *rma.Operation, kind rma.Kind, src, result []T, target, offset int, op *reduce.Op) {
	o.Kind, o.Op, o.Rank, o.Disp, o.Count = kind, op, target, offset, len(result)
	if kind == rma.Put || kind == rma.Accumulate {
		o.Count = len(src)
	}
	if w != nil {
		o.Type, o.Origin, o.Result = w.elem, w.buffer(src), w.buffer(result)
	}
}

func (w *Window[T]) buffer(values []T) datatype.Buffer {
	return datatype.Buffer{Mem: datatype.AsBytes(values), Count: len(values), Type: w.elem}
}

func (a *windowAccess) do(w *rma.Window) error {
	defer a.enter(w).Leave()
	if a.err != nil {
		return a.err
	}
	return w.Do(&a.Operation)
}

func (a *windowAccess) request(w *rma.Window) Request {
	defer a.enter(w).Leave()
	if a.err == nil {
		origin, result := a.Origin, a.Result // Request may change them
		q, err := w.Request(&a.Operation)
		if a.err = err; err == nil {
			return started(q).accessing(&origin, &result)
		}
	}
	return (*Comm)(nil).failed(a.err)
}

// enter is recorder.Enter, and counts the operation.
func (a *windowAccess) enter(w *rma.Window) *recorder.Track {
	call := recorder.Enter()
	if call != nil && a.err == nil && a.Type != nil {
		w.Record(call, a.Kind, a.Rank, a.Count*a.Type.Size())
	}
	return call
}

// record counts an operation on so many values.
func (w *Window[T]) record(call *recorder.Track, kind rma.Kind, target, count int) {
	if w != nil && w.elem != nil {
		w.engine.Record(call, kind, target, count*w.elem.Size())
	}
}

func (w *Window[T]) tryAccumulate(src, result []T, target, offset int, op *reduce.Op) bool {
	return w != nil && w.scalar != nil && w.engine.TryAccumulate(datatype.AsBytes(src), datatype.AsBytes(result), w.scalar, target, offset, op)
}

// do and request keep an operation's large frame out of the calls with a fast path.
//
//go:noinline
func (w *Window[T]) do(kind rma.Kind, src, result []T, target, offset int, op *reduce.Op) error {
	var o rma.Operation
	w.describe(&o, kind, src, result, target, offset, op)
	return w.rma().Do(&o)
}

//go:noinline
func (w *Window[T]) request(kind rma.Kind, src, result []T, target, offset int, op *reduce.Op) Request {
	var a windowAccess
	w.describe(&a.Operation, kind, src, result, target, offset, op)
	return a.request(w.rma())
}

// Put copies src to a target, from offset on.
func (w *Window[T]) Put(src []T, target, offset int) error {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Put, target, len(src))
			return recorder.Leave(call, w.Put(src, target, offset))
		}
	}
	if w != nil && w.dense && w.engine.TryPut(datatype.AsBytes(src), target, offset) {
		return nil
	}
	return w.do(rma.Put, src, nil, target, offset, nil)
}

// Get fills dst from a target, from offset on.
func (w *Window[T]) Get(dst []T, target, offset int) error {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Get, target, len(dst))
			return recorder.Leave(call, w.Get(dst, target, offset))
		}
	}
	if w != nil && w.dense && w.engine.TryGet(datatype.AsBytes(dst), target, offset) {
		return nil
	}
	return w.do(rma.Get, nil, dst, target, offset, nil)
}

// Accumulate combines a target's values, from offset on, with those of src, by a
// predefined operator. Each element changes atomically, and one process's
// accumulates on an element take effect in order.
func (w *Window[T]) Accumulate(src []T, target, offset int, op Op[T]) error {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Accumulate, target, len(src))
			return recorder.Leave(call, w.Accumulate(src, target, offset, op))
		}
	}
	if w.tryAccumulate(src, nil, target, offset, op.get()) {
		return nil
	}
	return w.do(rma.Accumulate, src, nil, target, offset, op.get())
}

// GetAccumulate is [Window.Accumulate] that also fills result, which is as long as
// src, with what the target held. With [NoOp] it is an atomic Get, and ignores src.
func (w *Window[T]) GetAccumulate(src, result []T, target, offset int, op Op[T]) error {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.GetAccumulate, target, len(result))
			return recorder.Leave(call, w.GetAccumulate(src, result, target, offset, op))
		}
	}
	if result != nil && w.tryAccumulate(src, result, target, offset, op.get()) {
		return nil
	}
	return w.do(rma.GetAccumulate, src, result, target, offset, op.get())
}

// FetchAndOp is [Window.GetAccumulate] for one value. It needs no flush: it has
// taken effect when it returns what the target held.
func (w *Window[T]) FetchAndOp(value T, target, offset int, op Op[T]) (T, error) {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.GetAccumulate, target, 1)
			old, err := w.FetchAndOp(value, target, offset, op)
			call.Leave()
			return old, err
		}
	}
	in, old := [1]T{value}, [1]T{}
	if w != nil && w.adds && op.get().ID() == reduce.Sum {
		if held, ok := w.engine.TryAdd(loadWord(datatype.AsBytes(in[:])), w.scalar.Kind(), target, offset); ok {
			storeWord(datatype.AsBytes(old[:]), held)
			return old[0], nil
		}
	}
	if w != nil && w.scalar != nil &&
		w.engine.TryFetchAndOp(datatype.AsBytes(in[:]), datatype.AsBytes(old[:]), w.scalar, target, offset, op.get()) {
		return old[0], nil
	}
	return w.fetch(rma.GetAccumulate, value, value, target, offset, op.get())
}

// These are apart so that they are inlined: see watched.
func loadWord(mem []byte) uint64        { return binary.NativeEndian.Uint64(mem) }
func storeWord(mem []byte, word uint64) { binary.NativeEndian.PutUint64(mem, word) }

// CompareAndSwap atomically replaces a target's value if it equals compare, and
// returns what the target held. T is an integer or a bool. It needs no flush.
func (w *Window[T]) CompareAndSwap(value, compare T, target, offset int) (T, error) {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.CompareAndSwap, target, 1)
			old, err := w.CompareAndSwap(value, compare, target, offset)
			call.Leave()
			return old, err
		}
	}
	in, old := [2]T{value, compare}, [1]T{}
	if w != nil && w.scalar != nil &&
		w.engine.TryCompareAndSwap(datatype.AsBytes(in[:1]), datatype.AsBytes(in[1:]), datatype.AsBytes(old[:]), w.scalar, target, offset) {
		return old[0], nil
	}
	return w.fetch(rma.CompareAndSwap, value, compare, target, offset, nil)
}

// fetch does an operation on one value, and waits for its result.
func (w *Window[T]) fetch(kind rma.Kind, value, compare T, target, offset int, op *reduce.Op) (old T, err error) {
	if w == nil {
		return old, w.rma().Check()
	}
	room, ok := w.rooms.Get().(*[3]T)
	if !ok {
		room = new([3]T)
	}
	*room = [3]T{value, compare}
	var o rma.Operation
	w.describe(&o, kind, room[:1], room[2:], target, offset, op)
	if kind == rma.CompareAndSwap {
		o.Compare = w.buffer(room[1:2])
	}
	if err := w.engine.Finish(&o); err != nil {
		return old, err
	}
	old = room[2]
	w.rooms.Put(room)
	return old, nil
}

// PutView is [Window.Put] for any layouts. The target buffer is count instances of
// t, with displacement 0 at offset. Gaps are not written.
func (w *Window[T]) PutView(src Buffer, target, offset, count int, t *Datatype) error {
	a := accessView(rma.Put, src, Buffer{}, target, offset, count, t, nil)
	return a.do(w.rma())
}

// GetView is [Window.Get] for any layouts, as in [Window.PutView].
func (w *Window[T]) GetView(dst Buffer, target, offset, count int, t *Datatype) error {
	a := accessView(rma.Get, Buffer{}, dst, target, offset, count, t, nil)
	return a.do(w.rma())
}

// AccumulateView is [Window.Accumulate] for any layouts of one kind of element.
func (w *Window[T]) AccumulateView(src Buffer, target, offset, count int, t *Datatype, op AnyOp) error {
	a := accessView(rma.Accumulate, src, Buffer{}, target, offset, count, t, anyOp(op))
	return a.do(w.rma())
}

// GetAccumulateView is [Window.GetAccumulate] for any layouts of one kind of element.
func (w *Window[T]) GetAccumulateView(src, result Buffer, target, offset, count int, t *Datatype, op AnyOp) error {
	a := accessView(rma.GetAccumulate, src, result, target, offset, count, t, anyOp(op))
	return a.do(w.rma())
}

// Rput is [Window.Put] with a request, which completes when src may be used again.
// Only a flush or the end of the epoch tells that the data has arrived.
func (w *Window[T]) Rput(src []T, target, offset int) Request {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Put, target, len(src))
			return recorder.Leave(call, w.Rput(src, target, offset))
		}
	}
	if w != nil && w.dense && w.engine.TryPut(datatype.AsBytes(src), target, offset) {
		return started(w.engine.Done()).accessingBytes(datatype.AsBytes(src), nil)
	}
	return w.request(rma.Put, src, nil, target, offset, nil)
}

// Rget is [Window.Get] with a request, which completes when dst is filled.
func (w *Window[T]) Rget(dst []T, target, offset int) Request {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Get, target, len(dst))
			return recorder.Leave(call, w.Rget(dst, target, offset))
		}
	}
	if w != nil && w.dense && w.engine.TryGet(datatype.AsBytes(dst), target, offset) {
		return started(w.engine.Done()).accessingBytes(nil, datatype.AsBytes(dst))
	}
	return w.request(rma.Get, nil, dst, target, offset, nil)
}

// Raccumulate is [Window.Accumulate] with a request, as in [Window.Rput].
func (w *Window[T]) Raccumulate(src []T, target, offset int, op Op[T]) Request {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.Accumulate, target, len(src))
			return recorder.Leave(call, w.Raccumulate(src, target, offset, op))
		}
	}
	if w.tryAccumulate(src, nil, target, offset, op.get()) {
		return started(w.engine.Done()).accessingBytes(datatype.AsBytes(src), nil)
	}
	return w.request(rma.Accumulate, src, nil, target, offset, op.get())
}

// RgetAccumulate is [Window.GetAccumulate] with a request, as in [Window.Rget].
func (w *Window[T]) RgetAccumulate(src, result []T, target, offset int, op Op[T]) Request {
	if recording() {
		if call := recorder.Enter(); call != nil {
			w.record(call, rma.GetAccumulate, target, len(result))
			return recorder.Leave(call, w.RgetAccumulate(src, result, target, offset, op))
		}
	}
	if result != nil && w.tryAccumulate(src, result, target, offset, op.get()) {
		return started(w.engine.Done()).accessingBytes(datatype.AsBytes(src), datatype.AsBytes(result))
	}
	return w.request(rma.GetAccumulate, src, result, target, offset, op.get())
}

// RputView is [Window.PutView] with a request, as in [Window.Rput].
func (w *Window[T]) RputView(src Buffer, target, offset, count int, t *Datatype) Request {
	a := accessView(rma.Put, src, Buffer{}, target, offset, count, t, nil)
	return a.request(w.rma())
}

// RgetView is [Window.GetView] with a request, as in [Window.Rget].
func (w *Window[T]) RgetView(dst Buffer, target, offset, count int, t *Datatype) Request {
	a := accessView(rma.Get, Buffer{}, dst, target, offset, count, t, nil)
	return a.request(w.rma())
}

// RaccumulateView is [Window.AccumulateView] with a request, as in [Window.Rput].
func (w *Window[T]) RaccumulateView(src Buffer, target, offset, count int, t *Datatype, op AnyOp) Request {
	a := accessView(rma.Accumulate, src, Buffer{}, target, offset, count, t, anyOp(op))
	return a.request(w.rma())
}

// RgetAccumulateView is [Window.GetAccumulateView] with a request, as in [Window.Rget].
func (w *Window[T]) RgetAccumulateView(src, result Buffer, target, offset, count int, t *Datatype, op AnyOp) Request {
	a := accessView(rma.GetAccumulate, src, result, target, offset, count, t, anyOp(op))
	return a.request(w.rma())
}
