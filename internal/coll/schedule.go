package coll

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

var byteType = datatype.Basic(datatype.Byte)

// nothing is the empty block.
var nothing block

type action uint8

const (
	doSend    action = iota // a to the peer
	doRecv                  // dst from the peer
	doWait                  // for all sends and receives so far
	doCopy                  // dst = a
	doCombine               // dst = a op b, all packed
	doProgram               // in the node's shared memory
	doVote                  // dst = whether this member's buffers lie in the shared heap
	doMapped                // go that way instead, if a says so
	doCall
	doLabel  // dst = the label of a
	doVerify // that a starts with the label of dst, by the peer
	doJoin   // the records in a's slots, to the peer
	doRelay  // a's next record to the peer; the first is this member's own
)

type step struct {
	do        action
	of        digest.Type // of a message, in a pairwise call
	anySize   bool        // of a receive
	peer      int32
	dst, a, b block
	program   *sm.Program
	call      func() (stop bool, err error)
}

// A schedule is one member's steps in an operation. Any number of operations may
// walk it at once.
type schedule struct {
	*plan
	written bool
	steps   []step
	// shared is how many of the steps it takes to be done with shared memory.
	shared   int
	tempSize int

	// Memory for writing it, which the next plan uses again.
	programs  []*sm.Program
	used      int // of programs
	tempUsed  int // of tempSize; setting it back frees the temporaries since
	open      bool
	lists     []block
	edges     []edge
	leaders   []int32
	exchanged sm.Exchange
}

// A way is one of a plan's schedules.
type way uint8

const (
	byMessages way = iota
	throughNode
	byMappedMessages // all members' buffers lie in the shared heap
	wayCount
)

// schedule returns the steps of a way. g is the node's shared memory if it uses that.
func (p *plan) schedule(w way, g *sm.Group) *schedule {
	s := &p.schedules[w]
	if !s.written {
		if s.reset(p); w == byMappedMessages {
			s.planMapped()
		} else {
			s.write(g)
		}
		if len(s.steps) == 1 && s.tempSize == 0 && !s.kernel.User() && !s.job.check && len(p.key.layouts[1].blocks)+len(p.key.layouts[0].blocks) == 0 {
			p.direct = cmp.Or(s.steps[0].program, p.direct)
		}
	}
	return s
}

func (s *schedule) reset(p *plan) {
	s.plan, s.written, s.steps, s.lists = p, true, s.steps[:0], s.lists[:0]
	s.shared, s.tempSize, s.tempUsed, s.used, s.open = 0, 0, 0, 0, false
}

func (s *schedule) add(st step) { s.steps = append(s.steps, st) }

func (s *schedule) send(b block, to int32) { s.sendAs(b, to, s.typeOf(b)) }

func (s *schedule) sendAs(b block, to int32, of digest.Type) {
	s.add(step{do: doSend, of: of, peer: to, a: b})
	s.open = true
}

func (s *schedule) recv(b block, from int32) {
	s.add(step{do: doRecv, of: s.typeOf(b), peer: from, dst: b})
	s.open = true
}

func (s *schedule) wait() {
	if s.open {
		s.add(step{do: doWait})
		s.open = false
	}
}

func (s *schedule) sendNow(b block, to int32) {
	s.send(b, to)
	s.wait()
}

func (s *schedule) recvNow(b block, from int32) {
	s.recv(b, from)
	s.wait()
}

func (s *schedule) exchange(out block, to int32, in block, from int32) {
	s.recv(in, from)
	s.sendNow(out, to)
}

// copy takes blocks of one size.
func (s *schedule) copy(dst, src block) {
	if src.Size() != 0 && !dst.Same(src) {
		s.add(step{do: doCopy, dst: dst, a: src})
	}
}

// combine sets dst to the reduction of two packed operands, in rank order.
func (s *schedule) combine(dst, mine, theirs block, theirsFirst bool) {
	if theirsFirst {
		mine, theirs = theirs, mine
	}
	if dst.Size() != 0 {
		s.add(step{do: doCombine, dst: dst, a: mine, b: theirs})
	}
}

// program adds a step that runs the program, which the caller then writes.
func (s *schedule) program() *sm.Program {
	if s.used == len(s.programs) {
		s.programs = append(s.programs, new(sm.Program))
	}
	p := s.programs[s.used]
	s.used++
	s.add(step{do: doProgram, program: p})
	s.shared = len(s.steps)
	return p
}

// call adds a step that runs f, which may end the operation.
func (s *schedule) call(f func() (stop bool, err error)) { s.add(step{do: doCall, call: f}) }

// list returns n empty blocks.
func (s *schedule) list(n int) []block {
	at := len(s.lists)
	s.lists = append(s.lists, make([]block, n)...)
	return s.lists[at : at+n : at+n]
}

// tempAlignment suits every type, and keeps temporaries on lines of their own.
const tempAlignment = 64

// temp returns a packed block with stale content.
func (s *schedule) temp(size int) block {
	at := s.tempUsed
	s.tempUsed += (size + tempAlignment - 1) &^ (tempAlignment - 1)
	s.tempSize = max(s.tempSize, s.tempUsed)
	return block{Mem: tempMem, Origin: at, Count: size, Type: byteType}
}

// room returns a packed block to be copied to b in the end: b itself, if it can.
func (s *schedule) room(b block) block {
	if offset, ok := b.Flat(); ok {
		return block{Mem: b.Mem, Origin: offset, Count: b.Size(), Type: byteType}
	}
	return s.temp(b.Size())
}

// packed returns b's content as a packed block.
func (s *schedule) packed(b block) block {
	p := s.room(b)
	s.copy(p, b)
	return p
}

// saved returns a copy of b's content.
func (s *schedule) saved(b block) block {
	p := s.temp(b.Size())
	s.copy(p, b)
	return p
}

// part returns the bytes from lo to hi of a packed block.
func part(b block, lo, hi int) block {
	b.Origin, b.Count = b.Origin+lo, hi-lo
	return b
}

// parts divides a packed block into blocks as large as the given ones.
func (s *schedule) parts(b block, like []block) []block {
	blocks, at := s.list(len(like)), 0
	for i := range like {
		blocks[i] = part(b, at, at+like[i].Size())
		at += like[i].Size()
	}
	return blocks
}
