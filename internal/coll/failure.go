package coll

import (
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// An operation that has a dead member but waits for a living one gives up after so
// many ticks, since that one may have had an error and never come.
const mournTicks = int(time.Second / (2 * firstTick))

// Mourn follows each burial. The job's timer does the rest, so that no call has to
// look for deaths.
func (j *Job) Mourn() {
	j.bereaved.Store(true)
	j.troubled.Store(true)
	j.engine.Ring()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.interval != 0 {
		j.timer.Reset(0)
	}
}

// Revoke fails the pending and later calls on a communicator, persistent ones too.
func (j *Job) Revoke(context uint64, err error) {
	j.revoked.Store(true)
	j.troubled.Store(true)
	for _, ch := range j.channelsOf(context) {
		ch.mu.Lock()
		ch.breakDown(0, err)
		ch.mu.Unlock()
	}
}

// deadMember returns a member that has been buried, or -1. It needs no lock.
func (ch *Channel) deadMember() int {
	for _, members := range [...][]int32{ch.named.own.ranks, ch.named.peers} {
		if i := slices.IndexFunc(members, ch.job.dead); i >= 0 {
			return int(members[i])
		}
	}
	return -1
}

func (j *Job) dead(process int32) bool { return j.engine.Dead(int(process)) }

// mourn fails the operation if it needs a dead member.
func (op *operation) mourn() {
	ch, j := op.ch, op.ch.job
	dead := ch.deadMember()
	if dead < 0 {
		return
	}
	switch op.audit.mourned++; {
	case op.audit.mourned > mournTicks || op.audit.doubt != nil || ch.id == j.last:
		op.abort(j.engine.ErrDied(dead))
	case op.inShared():
		// In this order, since it may have posted just before it died.
		if w := ch.shared.Wait(); j.dead(op.plan.nodes.own.ranks[w.Member]) && !w.Met() {
			op.abort(j.engine.ErrDied(int(op.plan.nodes.own.ranks[w.Member])))
		}
	default:
		for _, m := range op.pending[op.settled:] {
			if peer := m.step.peer; j.dead(peer) && m.request.Pending() {
				op.abort(j.engine.ErrDied(int(peer)))
			}
		}
	}
}

// interruption returns the class of what may have failed a constructor on this rank
// and not on others, or Success.
func (j *Job) interruption() mpierr.Class {
	switch {
	case j.bereaved.Load():
		return mpierr.ProcFailed
	case j.revoked.Load():
		return mpierr.Revoked
	}
	return mpierr.Success
}

// absence is the error of a call on a channel that a peer does not know. If the peer
// names an interruption, the program has made no mistake, and can recover.
func (op *operation) absence(peer int32, interruption mpierr.Class) error {
	ch := op.ch
	if interruption == mpierr.Success || ch.deadMember() >= 0 {
		return ch.abandonment(op.number, ch.sideOf(op.number), peer, freed)
	}
	return &failure{interruption, abandoned, ch.named.name(peer) + " lacks the communicator, whose making may have failed there; free it, and make a new one"}
}

// tellsOf reports whether n brings a death or revocation of the channel's own, and not an absence.
func (n *notice) tellsOf(class mpierr.Class) bool {
	return mpierr.Class(n.Class) == class && mpierr.Class(n.Also) != abandoned
}

// errorIn returns the error that a notice brings. That of a death it puts in this rank's own words.
func (ch *Channel) errorIn(n *notice) error {
	if n.tellsOf(mpierr.ProcFailed) {
		return ch.job.engine.ErrDied(ch.deadMember())
	}
	return n.err()
}

// readOnceBereaved puts off a notice that has outrun the news of the death. So a
// program that is given the error can also learn who has died.
func (j *Job) readOnceBereaved(ch *Channel, peer int32, n *notice) {
	if j.engine.WaitUntil((*bereavement)(ch)) == nil {
		j.read(peer, n)
	}
}

type bereavement Channel

func (ch *bereavement) Met() bool { return (*Channel)(ch).deadMember() >= 0 }
