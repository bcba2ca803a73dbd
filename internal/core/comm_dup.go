package core

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// twin returns a communicator like c, without attributes or a name, and yet to
// be opened.
func (c *Comm) twin() *Comm {
	d := &Comm{job: c.job, base: c.base, topo: c.topo}
	d.freed.Store(true)
	return d
}

// privateDup is a Dup that runs no callbacks, for the library's own use.
func (c *Comm) privateDup() (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	context, err := c.freshContext()
	if err != nil {
		return nil, err
	}
	return c.twin().open(context), nil
}

// Dup returns a communicator with c's groups and topology, the attributes that
// their callbacks copy, and a context of its own. A callback that fails does so
// on its own rank only.
func (c *Comm) Dup() (*Comm, error) {
	d, err := c.privateDup()
	if err != nil {
		return nil, err
	}
	if err := c.attributes.CopyTo(c, &d.attributes); err != nil {
		return nil, errors.Join(err, d.Free())
	}
	return d, nil
}

// Idup starts a Dup, and copies the attributes at once. The new communicator is
// usable when the request has completed. It is nil if the call has failed already.
func (c *Comm) Idup() (*Comm, p2p.Request) {
	if err := c.Err(); err != nil {
		return nil, c.Finished(err)
	}
	p := &pendingDup{comm: c.twin(), words: []int{int(c.job.newContext())}, promise: c.base.Engine.Promise()}
	var check p2p.Request // null, and so complete, without the setting
	if c.job.collectives.Checks() {
		p.meeting = c.bothGroups(meeting{c.job, c.base.Context + uint64(comm.CheckedIdup), 0, c.base.Local, c.base.Rank})
		check, p.tag = c.team().CheckIdup()
	} else {
		p.meeting = c.meetAll()
	}
	defer check.Follow(p) // even after a failure: other ranks learn the context through this one
	if err := c.attributes.CopyTo(c, &p.comm.attributes); err != nil {
		err = errors.Join(err, p.promise.Free(), p.comm.attributes.Clear(p.comm))
		p.comm = nil
		return nil, c.Finished(err)
	}
	return p.comm, p.promise.Request
}

// A pendingDup passes the first member's context down the tree. Its sends are
// synchronous, so that no rank runs far ahead of the others.
type pendingDup struct {
	meeting
	comm    *Comm // nil if this rank only passes the context on
	words   []int
	promise p2p.Promise
	started bool
	sends   []p2p.Request // those yet to be followed; nil until they start
}

func (p *pendingDup) start() {
	p.started = true
	var offer p2p.Request // null, and so complete, on the first member
	if p.rank != 0 {
		b := wordBuffer(p.words)
		offer = p.job.engine.Irecv(&b, p.from(int(p.parent())))
	}
	offer.Follow(p)
}

// Promised makes p a [p2p.Promiser].
func (p *pendingDup) Promised() p2p.Promise { return p.promise }

// Completed takes the end of the check, of the receive, and then of each send.
func (p *pendingDup) Completed(_ p2p.Status, err error) {
	if err == nil && !p.started {
		p.start()
		return
	}
	if err == nil && p.sends == nil {
		b := wordBuffer(p.words)
		for child := range p.children() {
			p.sends = append(p.sends, p.job.engine.Isend(&b, int(child), p.from(p.job.rank), p2p.Synchronous|p2p.Urgent))
		}
	}
	if err == nil && len(p.sends) > 0 {
		next := p.sends[0]
		p.sends = p.sends[1:]
		next.Follow(p)
		return
	}
	if err == nil && p.comm != nil {
		p.comm.open(uint64(p.words[0]))
	}
	p.promise.Fulfil(p2p.Empty, err)
}
