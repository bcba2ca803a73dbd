package coll

import (
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Ranks that disagree may never meet, and a digest that does not fit names no call.
// So a rank whose operation stalls, or gets such a digest, asks the peer what it has
// made of that call. The peer answers from its ledger, whatever its program is doing.

const (
	// maxFailures bounds the failed calls whose errors a rank can still tell.
	maxFailures = 64
	// An operation asks after 1, 2 and 4 ticks without progress, and then at this interval.
	askEvery = 8
)

// health is a channel's state as other ranks see it.
type health struct {
	closed     error  // why the program makes no more calls
	broken     error  // a disagreement after which no call can be trusted
	brokenFrom uint64 // the first call that fails by it
	told       bool   // the program has been given an error, and Free or Finalize need give no other
	watched    bool
	failures   []failedCall
}

type failedCall struct {
	number uint64
	err    error
}

// An audit is an operation's dealings with the peers that it doubts.
type audit struct {
	used     bool
	mark     int // the progress at the last tick
	ticks    int // without any since
	mourned  int // those of them with a dead member
	doubt    *doubt
	verdicts map[int32]error // for messages with these peers that can still be cancelled
}

// A doubt is data that did not fit.
type doubt struct {
	peer                   int32
	sent, expected         int // bytes; they differ if the size is at issue
	sentType, expectedType digest.Type
}

// A state is what has become of a call on the rank that is asked.
type state uint8

const (
	behind state = iota // it has yet to be made
	open
	done
	refused
	freed     // the channel was, before that call
	finalized // likewise
	broken
	forgotten // the channel was freed long ago, or never made
)

// noteFailure is for a call that has failed on this rank.
func (ch *Channel) noteFailure(number uint64, err error) {
	ch.job.troubled.Store(true)
	ch.ledger.Excuse()
	if len(ch.failures) == maxFailures {
		ch.failures = slices.Delete(ch.failures, 0, 1)
	}
	ch.failures = append(ch.failures, failedCall{number, err})
	// A later start would get this one's messages, and a dead member makes no later call.
	if ch.id.Tag != byNumber && !ch.unaudited || mpierr.IsFailure(err) {
		ch.breakDown(number, err)
	}
}

// breakDown fails all calls from a number on, here and on the other members. Those
// before it were right, and a slow member may have yet to make them.
func (ch *Channel) breakDown(from uint64, err error) {
	if ch.broken != nil && from >= ch.brokenFrom {
		return
	}
	ch.job.troubled.Store(true)
	ch.broken, ch.brokenFrom, ch.ailing = err, from, true
	ch.told = ch.told || mpierr.IsFailure(err) // which no rank has to mend
	if v := ch.named.everybody(); !ch.unaudited && mpierr.ClassOf(err) != mpierr.Revoked {
		n := &notice{header: header{Kind: breakage, ID: ch.id, Number: from}}
		n.setError(err)
		for d := 1; d < len(v.ranks); d *= 2 {
			ch.job.post(v.ranks[v.around(d)], n)
		}
	}
	for op := ch.unfinished.First(); op != nil; op = op.next() {
		if op.number >= from {
			op.abort(err)
		}
	}
}

// untold returns a breakage that the program has yet to be given.
func (ch *Channel) untold() error {
	if ch.told {
		return nil
	}
	ch.told = ch.broken != nil
	return ch.broken
}

func (op *operation) doubtRecord() {
	m := op.ch.shared.Mismatch()
	d := &doubt{op.plan.nodes.own.ranks[m.Member], m.Sent, m.Expected, m.SentType, m.ExpectedType}
	if m.Sent == sm.TooLarge {
		d.sent = farBytes
	}
	op.raise(d)
}

func (op *operation) doubtMessage(st *step, bytes int, truncated bool, sent, expects digest.Digest) {
	d := &doubt{peer: st.peer}
	if expects.SameCall(sent) {
		d.sent, d.expected, d.sentType, d.expectedType = bytes, st.dst.Size(), sent.Type(), expects.Type()
		if truncated {
			d.sent = moreBytes
		}
	}
	op.raise(d)
}

func (op *operation) raise(d *doubt) {
	op.audit.used, op.audit.doubt = true, d
	if op.ch.unaudited || op.phase != working {
		op.ch.breakDown(op.number, op.explain(side{d.peer, nil, noBytes, noBytes}))
	} else {
		op.ch.watch()
		op.ask(d.peer)
	}
}

func (op *operation) ask(peer int32) {
	op.ch.job.post(peer, &notice{header: header{Kind: question, ID: op.ch.id, Number: op.number}})
}

// watch has the job's timer look at the channel until it has no more operations.
func (ch *Channel) watch() {
	if !ch.watched {
		ch.watched = true
		ch.job.watch(ch)
	}
}

func (ch *Channel) unwatch() {
	if ch.watched {
		ch.watched = false
		ch.job.unwatch(ch)
	}
}

func (ch *Channel) tick() {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	if ch.unfinished.Empty() {
		ch.unwatch()
	}
	for op := ch.unfinished.First(); op != nil && op != ch.unbegun(); op = op.next() {
		if op.schedule != nil {
			op.tick()
		}
	}
}

// unbegun returns the first operation that waits for its turn.
func (ch *Channel) unbegun() *operation {
	if ch.begun {
		return ch.turn.next()
	}
	return ch.turn
}

func (op *operation) tick() {
	a, engine := &op.audit, op.ch.job.engine
	if op.ch.job.bereaved.Load() && op.err == nil && !op.applying {
		op.mourn()
	}
	if mark := op.mark(); !a.used || mark != a.mark {
		a.used, a.mark, a.ticks, a.mourned = true, mark, 0, 0
		return
	}
	if a.ticks++; op.err != nil || a.doubt != nil || op.applying {
		return
	}
	if op.inShared() {
		switch g := op.ch.shared; {
		case g.Wait().Met(): // the ring of the bell was missed
			engine.Ring()
		case g.Suspect():
			op.ask(op.plan.nodes.own.ranks[g.Wait().Member])
		}
		return
	}
	due := a.ticks&(a.ticks-1) == 0 || a.ticks%askEvery == 0
	asked := make([]int32, 0, directWindow)
	for _, m := range op.pending[op.settled:] {
		peer := m.step.peer
		if op.ch.id != op.ch.job.last && m.request.Pending() && (due || engine.Left(int(peer))) && !slices.Contains(asked, peer) {
			if op.ask(peer); len(asked) == directWindow {
				return
			}
			asked = append(asked, peer)
		}
	}
}

func (op *operation) inShared() bool {
	return !op.applying && op.at < op.schedule.shared && op.schedule.steps[op.at].do == doProgram
}

// answer says what has become of a call.
func (ch *Channel) answer(n *notice) {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	n.Count, n.Hash, n.Excused = ch.ledger.Count(), ch.ledger.Hash(), ch.ledger.Excused()
	n.runs = ch.ledger.Window(window(n.runs), n.Number)
	failure := slices.IndexFunc(ch.failures, func(f failedCall) bool { return f.number == n.Number })
	switch {
	case ch.broken != nil && n.Number >= ch.brokenFrom:
		n.State, n.Count = broken, ch.brokenFrom
		n.setError(ch.broken)
	case n.Count >= n.Number && failure >= 0:
		n.State = refused
		n.setError(ch.failures[failure].err)
	case n.Count >= n.Number && ch.find(n.Number) != nil:
		n.State = open
	case n.Count >= n.Number:
		n.State = done
	case ch.closed == nil:
		n.State = behind
	case errors.Is(ch.closed, errFreed):
		n.State = freed
	default:
		n.State = finalized
	}
}

// find returns the first operation of a call that has not finished.
func (ch *Channel) find(number uint64) *operation {
	for op := ch.unfinished.First(); op != nil && op.number <= number; op = op.next() {
		if op.number == number {
			return op
		}
	}
	return nil
}

// hear acts on a peer's answer. All that the peer sent before it has arrived.
func (ch *Channel) hear(peer int32, n *notice) {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	op := ch.find(n.Number)
	switch {
	case n.State == broken:
		ch.breakDown(n.Count, ch.errorIn(n))
	case op == nil || op.schedule == nil || op.err != nil:
	case ch.unaudited:
		if n.State == finalized {
			op.giveUp(peer, ch.abandonment(op.number, ch.sideOf(op.number), peer, finalized))
		}
	default:
		op.judge(peer, n)
	}
}

func (ch *Channel) sideOf(number uint64) side {
	s := side{ch.job.self, nil, noBytes, noBytes}
	if runs := ch.ledger.Window(make([]digest.Run, 1), number); len(runs) != 0 {
		s.call = &runs[0].Summary
	}
	return s
}

// compare holds this rank's calls up to a number against those in an answer. Calls
// before it count only while neither rank has been given an error.
func (ch *Channel) compare(peer int32, n *notice, upTo uint64) (m digest.Mismatch, ours, theirs side) {
	upTo = min(upTo, n.Count)
	n.ours = ch.ledger.Window(window(n.ours), upTo)
	mine, others := n.ours, n.runs
	excused := n.Excused || ch.ledger.Excused()
	if excused {
		mine, others = mine[:min(len(mine), 1)], others[:min(len(others), 1)]
	}
	if m = digest.FirstMismatch(mine, others, upTo); excused {
		if m.Number = upTo; upTo != n.Number {
			m.Difference = digest.None
		}
	}
	if m.Difference == digest.InSize && (!m.Theirs.Sent.Agrees(m.Ours.Received) || !m.Ours.Sent.Agrees(m.Theirs.Received)) {
		m.Difference = digest.InType
	}
	return m, side{ch.job.self, m.Ours, noBytes, noBytes}, side{peer, m.Theirs, noBytes, noBytes}
}

func (op *operation) judge(peer int32, n *notice) {
	ch, doubted := op.ch, op.audit.doubt != nil && op.audit.doubt.peer == peer
	if n.State == behind && !doubted || op.phase != working && n.State != freed && n.State != finalized && n.State != forgotten {
		return
	}
	m, ours, theirs := ch.compare(peer, n, op.number)
	switch {
	case m.Difference.Recoverable() && m.Number == op.number && ch.id.Tag == byNumber:
		class := mpierr.NotSame
		if m.Difference == digest.InSize {
			class = sizeClass(int(m.Theirs.Size), int(m.Ours.Size))
		}
		op.abort(failed(class, "%s", ch.contrast(m.Number, ours, theirs, m.Difference)))
	case m.Difference != digest.None:
		ch.breakDown(m.Number, ch.disagreement(m.Number, ours, theirs, m.Difference))
	case n.State == freed || n.State == finalized:
		ch.breakDown(n.Count+1, ch.abandonment(n.Count+1, ch.sideOf(n.Count+1), peer, n.State))
	case doubted:
		if err := op.explain(theirs); mpierr.ClassOf(err) == mpierr.NotSame {
			ch.breakDown(op.number, err)
		} else {
			op.abort(err)
		}
	case n.State == refused:
		op.giveUp(peer, ch.errorIn(n))
	case n.State == forgotten:
		op.giveUp(peer, op.absence(peer, mpierr.Class(n.Class)))
	case n.State == done:
		op.giveUp(peer, op.unpaired(theirs))
	}
}

// explain returns the error for the data in doubt, when the two calls look alike.
func (op *operation) explain(theirs side) error {
	ch, d, ours := op.ch, op.audit.doubt, op.ch.sideOf(op.number)
	switch {
	case !d.sentType.Agrees(d.expectedType):
		text := ch.contrast(op.number, ours, theirs, digest.InType)
		return &failure{mpierr.NotSame, mpierr.Type, d.sentType.String() + " arrived for " + d.expectedType.String() + ": " + text}
	case d.sent != d.expected:
		class := mpierr.Count
		if ours.expects, theirs.sends = d.expected, d.sent; d.sent < 0 || d.sent > d.expected {
			class = mpierr.Truncate
		}
		return failed(class, "%s", ch.contrast(op.number, ours, theirs, digest.InSize))
	}
	return failed(mpierr.NotSame, "%s and %s, but they have differed in an earlier call than %s; %s",
		ch.describe(ours, d.peer), ch.describe(theirs, ours.process), ch.when(op.number), sameCalls)
}

// unpaired returns the error for a block of which the peer's like call knew nothing.
func (op *operation) unpaired(theirs side) error {
	ours := op.ch.sideOf(op.number)
	for _, m := range op.pending[op.settled:] {
		if m.step.peer == theirs.process && m.request.Pending() {
			if m.step.do != doRecv {
				ours.sends = m.step.a.Size()
			} else {
				ours.expects, theirs.sends = m.step.dst.Size(), farBytes
			}
		}
	}
	return failed(mpierr.Count, "%s", op.ch.contrast(op.number, ours, theirs, digest.InSize))
}

// giveUp fails the operation if it needs anything more of a peer that has finished the call.
func (op *operation) giveUp(peer int32, err error) {
	if op.inShared() {
		if w := op.ch.shared.Wait(); !w.ForRoom && op.plan.nodes.own.ranks[w.Member] == peer && op.ch.shared.Suspect() {
			op.abort(err)
		}
		return
	}
	if op.audit.verdicts == nil {
		op.audit.used, op.audit.verdicts = true, map[int32]error{}
	}
	op.audit.verdicts[peer] = err
	for _, m := range op.pending[op.settled:] {
		if m.step.peer == peer {
			_ = m.request.Cancel() // which does nothing to one that has been matched
		}
	}
	// A blocked caller may be waiting for another message, which can depend on this one.
	for _, m := range op.pending[op.settled:] {
		if m.request.Cancelled() {
			op.abort(err)
		}
	}
}
