package digest

// maxRuns bounds a ledger, and so how far a rank can be ahead of another and
// still name the call that the other asks about.
const maxRuns = 256

// A Run is equal calls in a row. It has no padding, and travels as it is.
type Run struct {
	First uint64 // the number of the first
	Summary
}

// A Ledger numbers one rank's calls on a communicator from 1, and remembers the
// latest. The zero Ledger is empty.
type Ledger struct {
	count   uint64
	history uint64 // a hash of all calls; it changes only where a call differs from the last
	shared  uint64 // of the last call
	digest  Digest // of the last call
	excused bool
	runs    []Run // a ring, once it is full
	begun   int   // runs so far
}

// Count returns the number of the last call.
func (l *Ledger) Count() uint64 { return l.count }

// Repeat enters a call like the last, and returns its number and its digest, without a type.
func (l *Ledger) Repeat() (uint64, Digest) {
	l.count++
	return l.count, l.digest
}

// Enter is Repeat for any call.
func (l *Ledger) Enter(c *Call) (uint64, Digest) {
	if len(l.runs) < maxRuns {
		l.runs = append(l.runs, Run{})
	}
	run := &l.runs[uint(l.begun)%maxRuns]
	run.First, run.Summary = l.count+1, c.Summary
	if l.begun++; c.shared != l.shared {
		l.shared = c.shared
		l.history += Mix(l.count, c.shared)
	}
	if l.digest = c.code; !l.excused {
		l.digest |= Digest(1+uint32(l.history>>32)%historyCodes) << typeBits
	}
	return l.Repeat()
}

// Excuse leaves the history out of later digests. A rank that has been given an
// error knows that its calls were not the others', and may choose to go on.
func (l *Ledger) Excuse() {
	l.excused = true
	l.digest &^= historyMask
}

// Excused reports whether Excuse has been called.
func (l *Ledger) Excused() bool { return l.excused }

// Hash is the same on all ranks that have made the same calls.
func (l *Ledger) Hash() uint64 { return Mix(l.history, l.count) }

// Window fills dst with the last runs that begin at call number upTo or before,
// the latest first, and returns those that it has.
func (l *Ledger) Window(dst []Run, upTo uint64) []Run {
	n := 0
	for i := l.begun - 1; i >= l.begun-len(l.runs) && n < len(dst); i-- {
		if run := &l.runs[i%maxRuns]; run.First <= upTo {
			dst[n] = *run
			n++
		}
	}
	return dst[:n]
}

// Forget keeps only the latest runs, for a communicator that makes no more calls.
func (l *Ledger) Forget(keep int) {
	if len(l.runs) <= keep {
		return
	}
	latest := l.Window(make([]Run, keep), l.count)
	l.runs, l.begun = make([]Run, keep), keep
	for i, run := range latest {
		l.runs[keep-1-i] = run
	}
}

// A Mismatch is two ranks' calls of one number.
type Mismatch struct {
	Number       uint64
	Ours, Theirs *Summary
	Difference   Difference
}

// FirstMismatch finds the earliest call up to upTo on which two windows differ.
// If there is none, it gives call upTo, as far as they reach it.
func FirstMismatch(ours, theirs []Run, upTo uint64) (m Mismatch) {
	for latest := true; len(ours) != 0 && len(theirs) != 0; latest = false {
		a, b := &ours[0], &theirs[0]
		first := max(a.First, b.First)
		if d := a.Compare(&b.Summary); d != None {
			m = Mismatch{first, &a.Summary, &b.Summary, d}
		} else if latest {
			m = Mismatch{upTo, &a.Summary, &b.Summary, None}
		}
		if a.First == first {
			ours = ours[1:]
		}
		if b.First == first {
			theirs = theirs[1:]
		}
	}
	return m
}
