package core

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/pml"
)

// twin returns a communicator like c, without attributes or a name.
func (c *Comm) twin(context uint64) *Comm {
	d := c.job.newComm(context, c.local, c.rank)
	d.peers, d.inter, d.topo = c.peers, c.inter, c.topo
	return d
}

// privateDup is a Dup that runs no callbacks, for the library's own use.
func (c *Comm) privateDup() (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	context, err := c.meetAll().agreeOnContext()
	if err != nil {
		return nil, err
	}
	return c.twin(context), nil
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
func (c *Comm) Idup() (*Comm, pml.Request) {
	if err := c.Err(); err != nil {
		return nil, c.Finished(err)
	}
	m := c.meetAll()
	p := &pendingDup{meeting: m, comm: c.twin(0), words: m.offer(), promise: c.engine.Promise()}
	p.comm.freed.Store(true)
	copyErr := c.attributes.CopyTo(c, &p.comm.attributes)
	p.start() // even so: other ranks learn the context through this one
	if copyErr != nil {
		return nil, c.Finished(errors.Join(copyErr, p.promise.Free(), p.comm.attributes.Clear(p.comm)))
	}
	return p.comm, p.promise.Request
}

// A pendingDup is agreeOnContext without the waiting.
type pendingDup struct {
	meeting
	comm    *Comm
	words   []int
	promise pml.Promise
}

func (p *pendingDup) start() {
	var offer pml.Request // null, and so complete, on the first member
	if p.rank != 0 {
		b := wordBuffer(p.words)
		offer = p.job.engine.Irecv(&b, p.from(int(p.parent())))
	}
	if status, done, err := offer.Then(p); done {
		p.Completed(status, err)
	}
}

// Completed passes the context on.
func (p *pendingDup) Completed(_ pml.Status, err error) {
	if err == nil {
		p.forward(p.words)
		p.comm.context = uint64(p.words[0])
		p.comm.freed.Store(false) // publishes the context to usable
	}
	p.promise.Fulfil(pml.Empty, err)
}
