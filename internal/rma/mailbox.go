package rma

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

const (
	// maxLetter is the most bytes that pass through a mailbox at once.
	maxLetter   = 16 << 10
	mailboxSize = 2 * (maxLetter + cacheLine)
	// mailSpins is how many of the engine's spins a letter waits to be taken. A target
	// that has just begun a wait of its own spins once before it polls.
	mailSpins = 2
	// maxDetour bounds how many operations avoid a mailbox after a letter was not taken.
	maxDetour = 256
)

// maxMailedCopy is the longest Put or Get whose two copies, one after the other, beat the kernel's one.
func maxMailedCopy() int {
	if memcopy.ReplacesLines() {
		return maxLetter
	}
	return 6 << 10
}

// A mailbox lets a near origin have a target do an operation on its private memory,
// in a fraction of the time of a system call or a message. The target looks only
// while it is in MPI anyway. A letter that it does not take soon is withdrawn, and
// the operation goes another way. proof/mailbox.pml checks it.
//
// Each direction has its own lines, and short data shares the first with its header.
type mailbox struct {
	state uint32
	letter
	operands [maxLetter + cacheLine - 32]byte

	// answer is twice the serial of the last letter taken, plus 1 if it was refused.
	answer  uint32
	_       [28]byte
	results [maxLetter + cacheLine - 32]byte
}

// The states of a mailbox. An origin moves it from vacant to claimed, and owns it
// until it makes it vacant again. Only the target moves it from posted to taken.
const (
	vacant = iota
	claimed
	posted
	taken
)

// A letter is an operation on adjacent elements. A CompareAndSwap has two operands.
type letter struct {
	serial uint32
	kind   Kind
	op     reduce.ID
	elem   datatype.Kind
	offset int // in bytes of the window
	size   int
}

// A detour keeps an origin from waiting again and again for a target that computes.
// Goroutines race on it, which only changes a choice.
type detour struct{ left, length uint32 }

func (d *detour) avoids() bool {
	left := atomic.LoadUint32(&d.left)
	if left != 0 {
		storeRelease(&d.left, left-1)
	}
	return left != 0
}

func (d *detour) note(answered bool) {
	length := uint32(0)
	if !answered {
		length = min(2*atomic.LoadUint32(&d.length)+1, maxDetour)
	}
	storeRelease(&d.length, length)
	storeRelease(&d.left, length/2)
}

// mail does what it can of an operation through t's mailbox, and returns how many
// bytes that is. src is empty or as long as the target's bytes, and so is dst.
func (w *Window) mail(t *target, l letter, src, compare, dst []byte) (done int) {
	// A letter must not overtake an accumulate that went as a message.
	if l.kind >= Accumulate && t.link.Load().unsettled() || t.detour.avoids() {
		return 0
	}
	c, box, total := newWait(wait{w: w, t: t}), t.mailbox, l.size
	for done < total {
		if !atomic.CompareAndSwapUint32(&box.state, vacant, claimed) && !w.spinSome(c, mailboxClaimed) {
			break
		}
		l.serial, l.size = box.serial+1, min(total-done, maxLetter)
		if len(src) != 0 {
			memcopy.ToPeer(box.operands[:], src[done:][:l.size])
		}
		if len(compare) != 0 {
			copy(box.operands[l.size:], compare)
		}
		box.letter = l
		w.witness()
		storeRelease(&box.state, posted)

		ok := w.awaitAnswer(c, l.serial)
		if w.witness(); ok && len(dst) != 0 {
			memcopy.Drain(dst[done:], box.results[:l.size], 0)
		}
		if storeRelease(&box.state, vacant); !ok {
			break
		}
		done += l.size
		l.offset += l.size
	}
	t.detour.note(done == total)
	_ = c.recycle() // these waits have no errors
	return done
}

func (w *Window) spinSome(c *wait, met func(*wait) bool) bool {
	c.met = met
	for range mailSpins {
		if w.engine.Spin(c) {
			return true
		}
	}
	return false
}

// awaitAnswer reports whether a letter was done. If not, it never will be.
func (w *Window) awaitAnswer(c *wait, serial uint32) bool {
	box := c.t.mailbox
	// The target may be in MPI only to wait for this rank's answer to a message. Left
	// unanswered while this rank computes, it would stay a step behind for good.
	_ = w.engine.Poll() // after Finalize, the next call says so
	if c.goal = uint64(serial << 1); !w.spinSome(c, answered) {
		if atomic.CompareAndSwapUint32(&box.state, posted, claimed) {
			return false
		}
		c.met = answeredOrFreed
		w.spinUntil(c, c.t)
	}
	return atomic.LoadUint32(&box.answer) == serial<<1
}

func mailboxClaimed(c *wait) bool {
	state := &c.t.mailbox.state
	return atomic.LoadUint32(state) == vacant && atomic.CompareAndSwapUint32(state, vacant, claimed)
}

func answered(c *wait) bool { return uint64(atomic.LoadUint32(&c.t.mailbox.answer)&^1) == c.goal }

// answeredOrFreed also ends the wait of a goroutine that races with Free, which leaves zeros.
func answeredOrFreed(c *wait) bool {
	return answered(c) || atomic.LoadUint32(&c.t.mailbox.state) == vacant
}

// An inbox is a window as the engine polls it.
type inbox Window

// Poll makes an inbox a progress.Poller.
func (in *inbox) Poll() bool { return (*Window)(in).checkMail() }

// checkMail does the letter in this rank's mailbox, if there is one. It never waits
// for the engine, so it may run under the engine's lock.
func (w *Window) checkMail() bool {
	box := w.self.mailbox
	if box == nil || atomic.LoadUint32(&box.state) != posted || !atomic.CompareAndSwapUint32(&box.state, posted, taken) {
		return false
	}
	l := box.letter // read once, and checked
	answer := l.serial << 1
	w.guard.RLock()
	w.witness()
	if !w.doLetter(&l, box) {
		answer++
	}
	w.witness()
	w.guard.RUnlock()
	storeRelease(&box.answer, answer)
	return true
}

func (w *Window) doLetter(l *letter, box *mailbox) bool {
	if uint(l.size-1) >= maxLetter || uint(l.offset) > 2*datatype.MaxSize || l.elem >= datatype.KindCount {
		return false
	}
	r, _ := w.self.regions.find(l.offset, l.offset+l.size)
	if r == nil || r.forgotten || w.unmapped {
		return false
	}
	mem, operands, results := r.reach.Mem[l.offset-r.base:][:l.size], box.operands[:l.size], box.results[:l.size]
	switch elem := datatype.Basic(l.elem); {
	case l.kind == Put:
		memcopy.Drain(mem, operands, 0)
	case l.kind == Get:
		memcopy.ToPeer(results, mem)
	case !mailable(elem) || l.size&(elem.Size()-1) != 0:
		return false
	case l.kind == CompareAndSwap && l.size == elem.Size() && swappable(elem):
		w.swap(w.self, elem, mem, operands, box.operands[l.size:][:l.size], results)
	default:
		if l.kind != GetAccumulate {
			results = nil
		}
		if w.accumulateRun(w.self, elem, l.op.Op(), mem, operands, results) != nil {
			return false
		}
		if l.size > cacheLine {
			memcopy.Spoil(operands)
		}
	}
	return true
}

// mailable reports whether an array of elem has no gaps, and can be cut at maxLetter.
func mailable(elem *datatype.Type) bool {
	return elem.IsRun(2) && elem.Size()&(elem.Size()-1) == 0
}

// mailOperation does as much of o by mail as t takes, and reports whether that is all.
// If not, it leaves the rest in a and o.
func (w *Window) mailOperation(a *attempt, o *Operation, t *target) bool {
	elem := datatype.Basic(datatype.Byte)
	if o.Kind >= Accumulate {
		elem = o.Type.Element()
	}
	src, srcFlat := o.Origin.Contiguous()
	dst, dstFlat := o.Result.Contiguous()
	compare, compareFlat := o.Compare.Contiguous()
	if !srcFlat || !dstFlat || !compareFlat || !a.contiguous() || !mailable(elem) {
		return false
	}
	done := w.mail(t, letter{kind: o.Kind, op: a.id, elem: elem.Kind(), offset: a.lo, size: a.size}, src, compare, dst)
	if done == 0 || done == a.size {
		return done != 0
	}
	a.lo, a.size = a.lo+done, a.size-done
	rest := func(mem []byte) (b datatype.Buffer) {
		if len(mem) != 0 {
			b = datatype.Buffer{Mem: mem[done:], Count: a.size / elem.Size(), Type: elem}
		}
		return b
	}
	a.target = datatype.Buffer{Origin: a.lo, Count: a.size / elem.Size(), Type: elem}
	a.hi = a.lo + a.size
	*o = Operation{Kind: o.Kind, Op: o.Op, Origin: rest(src), Result: rest(dst), Count: a.target.Count, Type: elem}
	return false
}
