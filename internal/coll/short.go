package coll

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// In the two most urgent operations, filling in and inspecting a Call would take
// as long as the round itself. These make the same round as Run does, so members
// need not agree on which they use. If one is not done, nothing has happened.

// occupyArea takes the busy bit if an operation of this kind is all the area's.
func (t *Team) occupyArea(k Kind) bool {
	if !t.state.CompareAndSwap(0, busy) {
		return false
	}
	if j := t.job; t.area == nil || t.cells.several() || j.check || j.forced[k] != auto || j.closed.Load() {
		t.vacate()
		return false
	}
	return true
}

// TryBarrier is a short way to Run a Barrier.
func (t *Team) TryBarrier() (done bool, err error) {
	if !t.occupyArea(Barrier) {
		return false, nil
	}
	err = t.area.meet(labelOf(Barrier, 0, nil), nil)
	t.vacate()
	return true, err
}

// TryAllreduce is a short way to Run an Allreduce of packed instances of elem.
func (t *Team) TryAllreduce(in, out []byte, elem *datatype.Type, op *reduce.Op) (done bool, err error) {
	size, gap := len(in), address(in)-address(out)
	if size == 0 || size > slotPayload || size != len(out) || gap != 0 && max(gap, -gap) < size {
		return false, nil
	}
	kernel, err := op.Bind(elem)
	if err != nil || !t.occupyArea(Allreduce) {
		return false, nil
	}
	defer t.vacate()
	a, l := t.area, labelOf(Allreduce, size, nil)
	room, err := a.open(size)
	if err != nil {
		return true, err
	}
	copy(room, in)
	a.post(l)
	if err := a.agree(l); err != nil {
		return true, err
	}
	if len(a.members) == 2 {
		first, second := in, a.payload(1-a.me, size)
		if a.me == 1 {
			first, second = second, first
		}
		kernel.Packed(out, first, second)
		return true, nil
	}
	for i := range a.operands {
		a.operands[i] = a.payload(i, size)
	}
	a.fold(kernel, out)
	return true, nil
}
