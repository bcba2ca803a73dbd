package abi

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// duplicate gives a handle, hints and c's attributes to made.
func (c *Comm) duplicate(made *core.Comm, info *Info) (*Comm, error) {
	d := must(c.child(made, nil))
	mpiCommSetInfo(d, info)
	if err := c.attributes.CopyTo(c.handle, &d.attributes); err != nil {
		err = errors.Join(err, d.attributes.Clear(d.handle))
		d.forget()
		return nil, err
	}
	return d, nil
}

func mpiCommDup(c *Comm) (*Comm, error) { return mpiCommDupWithInfo(c, nil) }

func mpiCommDupWithInfo(c *Comm, info *Info) (*Comm, error) {
	made := must(c.Dup())
	d, err := c.duplicate(made, info)
	if err != nil {
		err = errors.Join(err, made.Free())
	}
	return d, err
}

func mpiCommIdup(c *Comm) (*Comm, p2p.Request, error) { return mpiCommIdupWithInfo(c, nil) }

func mpiCommIdupWithInfo(c *Comm, info *Info) (*Comm, p2p.Request, error) {
	check(c.Err())
	made, q := c.Idup()
	d, err := c.duplicate(made, info)
	if err != nil {
		err = errors.Join(err, q.Free())
	}
	return d, q, err
}

func mpiCommCreate(c *Comm, g *Group) (*Comm, error) { return c.child(c.Create(g.Group)) }

func mpiCommCreateGroup(c *Comm, g *Group, tag int) (*Comm, error) {
	return c.child(c.CreateGroup(g.Group, tag))
}

func mpiCommSplit(c *Comm, color, key int) (*Comm, error) { return c.child(c.Split(color, key)) }

func mpiIntercommMerge(c *Comm, high bool) (*Comm, error) { return c.child(c.Merge(high)) }

func mpiIntercommCreate(c *Comm, leader int, bridge Handle, remoteLeader, tag int) (*Comm, error) {
	var through *core.Comm // only the leader's counts
	if b := comms.find(bridge); b != nil {
		through = b.Comm
	}
	return c.child(c.CreateIntercomm(leader, through, remoteLeader, tag))
}

func mpiCommCreateFromGroup(g *Group, label string, _ *Info, h *Errhandler) (*Comm, error) {
	return g.session.claim(h.adopt(job().CreateFromGroup(g.Group, label)))
}

func mpiIntercommCreateFromGroups(local *Group, leader int, remote *Group, remoteLeader int, label string, _ *Info, h *Errhandler) (*Comm, error) {
	return local.session.claim(h.adopt(job().CreateFromGroups(local.Group, leader, remote.Group, remoteLeader, label)))
}
