package coll

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

var byteType = datatype.Basic(datatype.Byte)

type action uint8

const (
	doSend       action = iota // a to the peer
	doRecv                     // dst from the peer
	doWait                     // for all sends and receives so far
	doCopy                     // dst = a
	doCombine                  // dst = a op b, all packed
	doAreaBcast                // dst from the cell's member number peer
	doAreaReduce               // a to the dst of that member
	doCheck                    // the next stage of a check
)

type step struct {
	do        action
	peer      int32
	dst, a, b datatype.Buffer
}

// A schedule is one member's part in an operation. While it is being written,
// nothing may depend on the content of a buffer.
type schedule struct {
	team   *Team
	form   form
	tag    int
	kind   Kind
	kernel reduce.Kernel
	area   *area // the cell's, if the steps may use it
	check  *check
	steps  []step

	// The state of a run. One goroutine at a time has it: the starter, and then
	// each callback, which the engine's lock orders.
	err     error
	next    int
	pending []transfer
	settled int // of pending
	promise p2p.Promise

	// Memory for writing it, which the next operation uses again.
	out, in   []datatype.Buffer // the blocks of the call's divided buffers
	lists     []datatype.Buffer
	temps     [][]byte
	tempsUsed int
	edges     []edge
	leaders   []int32
	stretches []stretch
}

// schedules lets the collector take back the temporaries of a large operation.
var schedules = sync.Pool{New: func() any { return new(schedule) }}

func (t *Team) newSchedule(f form) *schedule {
	s := schedules.Get().(*schedule)
	s.team, s.form, s.tag = t, f, t.nextTag(f)
	if f == persistent { // it would keep another operation's temporaries for ever
		s.temps = nil
	}
	return s
}

// areaSchedule carries the messages of an area, under a tag that no operation has.
func (t *Team) areaSchedule() *schedule {
	s := schedules.Get().(*schedule)
	s.team, s.form, s.tag = t, blocking, int(formCount)
	return s
}

func (s *schedule) recycle() {
	clear(s.steps)
	clear(s.lists)
	s.steps, s.lists, s.out, s.in = s.steps[:0], s.lists[:0], nil, nil
	s.team, s.area, s.check, s.err = nil, nil, nil, nil
	s.next, s.tempsUsed = 0, 0
	schedules.Put(s)
}

// add returns a new step, whose buffers are empty.
func (s *schedule) add(do action, peer int32) *step {
	n := len(s.steps)
	if n == cap(s.steps) {
		s.steps = append(s.steps, step{})
	}
	s.steps = s.steps[:n+1] // recycle has cleared it
	st := &s.steps[n]
	st.do, st.peer = do, peer
	return st
}

func (s *schedule) send(b datatype.Buffer, to int32)   { s.add(doSend, to).a = b }
func (s *schedule) recv(b datatype.Buffer, from int32) { s.add(doRecv, from).dst = b }
func (s *schedule) wait()                              { s.add(doWait, 0) }

func (s *schedule) sendNow(b datatype.Buffer, to int32) {
	s.send(b, to)
	s.wait()
}

func (s *schedule) recvNow(b datatype.Buffer, from int32) {
	s.recv(b, from)
	s.wait()
}

func (s *schedule) exchange(out datatype.Buffer, to int32, in datatype.Buffer, from int32) {
	s.recv(in, from)
	s.sendNow(out, to)
}

// copy takes buffers of one size.
func (s *schedule) copy(dst, src datatype.Buffer) {
	if src.Size() != 0 && !s.same(&dst, &src) {
		st := s.add(doCopy, 0)
		st.dst, st.a = dst, src
	}
}

// same spares the buffers of a failed call, which may lie outside their memory.
func (s *schedule) same(a, b *datatype.Buffer) bool { return s.err != nil || same(a, b) }

// combine sets dst to the reduction of two packed operands, in rank order.
func (s *schedule) combine(dst, mine, theirs datatype.Buffer, theirsFirst bool) {
	if dst.Size() == 0 {
		return
	}
	st := s.add(doCombine, 0)
	if st.dst, st.a, st.b = dst, mine, theirs; theirsFirst {
		st.a, st.b = theirs, mine
	}
}

// list returns n empty buffers.
func (s *schedule) list(n int) []datatype.Buffer {
	at := len(s.lists)
	if at+n > cap(s.lists) {
		s.lists, at = make([]datatype.Buffer, 0, 2*(at+n)), 0
	}
	s.lists = s.lists[:at+n]
	return s.lists[at : at+n : at+n]
}

// temp returns a packed buffer with stale content.
func (s *schedule) temp(size int) datatype.Buffer {
	if s.err != nil || size == 0 {
		return datatype.Buffer{Count: size, Type: byteType}
	}
	if s.tempsUsed == len(s.temps) {
		s.temps = append(s.temps, nil)
	}
	mem := &s.temps[s.tempsUsed]
	s.tempsUsed++
	if len(*mem) < size {
		*mem = make([]byte, size)
	}
	return datatype.Bytes((*mem)[:size])
}

// room returns a packed buffer to be copied to b in the end: b itself, if it can.
func (s *schedule) room(b datatype.Buffer) datatype.Buffer {
	if s.err == nil {
		if mem, ok := b.Contiguous(); ok {
			return datatype.Bytes(mem)
		}
	}
	return s.temp(b.Size())
}

// packed returns b's content as a packed buffer.
func (s *schedule) packed(b datatype.Buffer) datatype.Buffer {
	p := s.room(b)
	s.copy(p, b)
	return p
}

// part returns the bytes from lo to hi of a packed buffer.
func part(b datatype.Buffer, lo, hi int) datatype.Buffer {
	b.Origin, b.Count = b.Origin+lo, hi-lo
	return b
}

// parts divides a packed buffer into blocks as large as the given ones.
func (s *schedule) parts(b datatype.Buffer, like []datatype.Buffer) []datatype.Buffer {
	blocks, at := s.list(len(like)), 0
	for i := range like {
		blocks[i] = part(b, at, at+like[i].Size())
		at += like[i].Size()
	}
	return blocks
}

func flat(b *datatype.Buffer) []byte { return b.Mem[b.Origin:][:b.Count] }
