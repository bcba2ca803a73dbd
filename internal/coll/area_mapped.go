package coll

import "github.com/tandem-mpi/tandem/internal/data/datatype"

// From blocks of this size on, a message out of the shared heap, which is one copy,
// takes about half the time of an area's two, and asking costs under 2%.
const mappedFrom = 128 << 10

// runLarge is run for a call with blocks of mappedFrom bytes or more. If all members'
// buffers lie in the shared heap, it uses messages. Asking takes a round, which
// suits only the operations whose first round makes all wait for all anyway.
func (a *area) runLarge(c *Call) error {
	if c.Err != nil || c.Kind != Allgather && c.Kind != Alltoall && c.Kind != Allreduce {
		return a.run(c)
	}
	t, l := a.team, labelOf(c.Kind, c.size, nil)
	vote, err := a.open(1)
	if err != nil {
		return err
	}
	// An Alltoall in place would have to save its blocks first.
	if vote[0] = 0; t.job.mapped(&c.Send) && t.job.mapped(&c.Recv) && (c.Kind != Alltoall || !c.InPlace) {
		vote[0] = 1
	}
	a.post(l)
	if err := a.agree(l); err != nil {
		return err
	}
	for i := range a.members {
		if a.payload(i, 1)[0] == 0 {
			return a.run(c)
		}
	}
	how := auto
	if c.Kind == Allreduce {
		how = byHalving // which shares the arithmetic even between two
	}
	s := t.newSchedule(blocking)
	s.load(c)
	s.planFlat(c, how)
	return s.runOnce()
}

func (j *Job) mapped(b *datatype.Buffer) bool {
	mem, ok := b.Contiguous()
	if ok {
		_, _, ok = j.heap.Locate(mem)
	}
	return ok
}
