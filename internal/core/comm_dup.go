package core

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// twin returns a communicator like c, without attributes or a name, and yet to
// be opened.
func (c *Comm) twin() *Comm {
	d := &Comm{job: c.job, base: c.base, topo: c.topo}
	d.freed.Store(true)
	return d
}

// privateDup is a Dup that runs no callbacks. It serves the program's call of that name.
func (c *Comm) privateDup(call string) (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	defer c.job.collectives.Opening()()
	context, err := c.agreeOnContext(call, 0, nil)
	if err != nil {
		return nil, err
	}
	return c.twin().open(context), nil
}

// Dup returns a communicator with c's groups and topology, the attributes that
// their callbacks copy, and a context of its own. A callback that fails does so
// on its own rank only.
func (c *Comm) Dup() (*Comm, error) {
	d, err := c.privateDup("Dup")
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
	d, words, opened := c.twin(), []int{int(c.job.newContext())}, c.job.collectives.Opening()
	copyErr := c.attributes.CopyTo(c, &d.attributes)
	q := c.channel.Start(combining("Idup", reduce.Max, words), func(err error) {
		if err == nil && copyErr == nil {
			d.open(uint64(words[0]))
		}
		opened()
	})
	if copyErr != nil { // the other ranks get theirs
		return nil, c.Finished(errors.Join(copyErr, q.Free(), d.attributes.Clear(d)))
	}
	return d, q
}
