package coll

import (
	"bytes"
	"time"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/shm"
)

const (
	// An area takes as long to set up as some hundreds of small operations, so a
	// team first shows that it is in use. If it gets none, it rarely asks again.
	firstTry = 16
	retry    = 4096

	// A rank's first areas have large buffers, and later ones small buffers.
	largePart = slotsSize + 256<<10
	smallPart = slotsSize + 32<<10
	mostLarge = 5
	fewSmall  = 6
	mostSmall = 16

	maxHandle = 300
)

// mayShare reports whether an area would serve c.
func (t *Team) mayShare(c *Call) bool {
	if len(t.cells.own.ranks) < 2 {
		return false
	}
	if t.cells.several() {
		return t.layered(c)
	}
	switch c.Kind {
	case Barrier, Bcast, Reduce, Allreduce, Allgather, Alltoall, Alltoallv, Alltoallw:
		return t.job.forced[c.Kind] == auto
	}
	return false
}

// seekArea reports whether the cell has just agreed on an area.
func (t *Team) seekArea() bool {
	if t.tries++; t.tries%retry != firstTry {
		return false
	}
	job, cell := t.job, t.cells.own
	a := &area{team: t, me: cell.me}
	offered := 0
	for _, world := range cell.ranks {
		if n := job.engine.Neighbour(int(world)); n != nil {
			a.bells = append(a.bells, n.Bell())
		}
	}
	if len(a.bells) == len(cell.ranks)-1 {
		offered = job.reserve()
	}
	size := t.least(offered)
	if size != 0 && !a.connect(size) {
		size = 0
	}
	if job.shared.Add(int64(size - offered)); size == 0 {
		return false
	}
	a.divide(size)
	t.area = a
	return true
}

// areaBudget is what the transport leaves of 4 MiB for each of a node's ranks. It
// takes 2 MiB each and, on hugetlb pages, one more page for all. The areas' headers
// are shared too.
func areaBudget(ranks int) int64 {
	const hugePage, headers = 2 << 20, 56 << 10
	return int64(min(hugePage-(hugePage+headers)/ranks, mostLarge*largePart+mostSmall*smallPart))
}

// reserve takes the largest part that the budget allows, and returns its size.
func (j *Job) reserve() int {
	neighbours := 0
	for _, node := range j.nodes {
		if node == j.nodes[j.rank] {
			neighbours++
		}
	}
	sharedBudget := areaBudget(neighbours)
	largeBudget := min(sharedBudget-fewSmall*smallPart, mostLarge*largePart)
	for {
		used, size := j.shared.Load(), int64(largePart)
		if used+size > largeBudget {
			size = smallPart
		}
		if used+size > sharedBudget {
			return 0
		}
		if j.shared.CompareAndSwap(used, used+size) {
			return int(size)
		}
	}
}

// least returns the smallest of the cell's values, or 0 if the engine has closed.
func (t *Team) least(value int) int {
	values := []int64{int64(value)}
	b, s := datatype.Bytes(datatype.AsBytes(values)), t.areaSchedule()
	s.kernel, _ = reduce.Min.Op().Bind(datatype.Basic(datatype.Int64)) // a legal pair
	s.allreduce(t.cells.own, auto, b, b)
	if s.runOnce() != nil {
		return 0
	}
	return int(values[0])
}

// connect maps a new segment in all members, or in none. Each reserves its own
// part, which so lies on its NUMA node. Why one failed matters to nobody:
// messages serve as well.
func (a *area) connect(size int) bool {
	t := a.team
	length, handle := size*len(t.cells.own.ranks), make([]byte, maxHandle)
	if a.me == 0 {
		options := shm.Options{Dir: t.job.segments.Dir, HugePages: hugepage.Off, Deferred: true}
		if a.segment, _ = shm.Create(length, options); a.segment != nil {
			copy(handle, a.segment.Handle())
		}
	}
	s := t.areaSchedule()
	s.bcastTree(t.cells.own, datatype.Bytes(handle), 0)
	if s.runOnce() == nil && a.me != 0 && handle[0] != 0 {
		a.segment, _ = shm.Attach(string(bytes.TrimRight(handle, "\x00")))
	}
	ready := 0
	if a.segment != nil && len(a.segment.Bytes()) >= length && a.segment.Reserve(a.me*size, size) == nil {
		ready = 1
	}
	if ready = t.least(ready); ready != 0 {
		_ = a.segment.Unlink() // Close tries again, and Sweep after a crash
	} else if a.segment != nil {
		_ = a.segment.Close()
	}
	return ready != 0
}

func (a *area) divide(size int) {
	n := len(a.bells) + 1
	a.members, a.operands = make([]member, n), make([][]byte, n)
	if a.size, a.ring = size, bufferCount; n == 2 {
		a.ring = 2
	}
	a.capacity = (size - slotsSize) / int(a.ring)
	for i := range a.members {
		m, mem := &a.members[i], a.segment.Bytes()[i*size:]
		m.slots = slotsAt(mem)
		for b := range int(a.ring) {
			m.buffers[b] = mem[slotsSize+b*a.capacity:][:a.capacity:a.capacity]
		}
	}
	if a.start = time.Now(); !a.team.job.engine.Oversubscribed() {
		a.polls = spinPolls
	}
}

// closeArea unmaps this member's view. The memory lasts until all have.
func (t *Team) closeArea() {
	if a := t.area; a != nil {
		t.area = nil
		_ = a.segment.Close() // nothing is lost if it fails
		t.job.shared.Add(-int64(a.size))
	}
}
