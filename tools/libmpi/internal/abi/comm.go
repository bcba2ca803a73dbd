package abi

import (
	"strings"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
)

// A Comm is a communicator with what C adds to it.
type Comm struct {
	site
	*core.Comm
	attributes core.Attributes[Handle]
	session    *Session // from which it derives, if any
	hints      Info
	attached   atomic.Pointer[attachment]
}

// child gives a handle to a communicator made from c, unless there is none.
func (c *Comm) child(made *core.Comm, err error) (*Comm, error) {
	return c.session.claim(c.handler().adopt(made, err))
}

// adopt is child for a communicator whose handler is h.
func (h *Errhandler) adopt(made *core.Comm, err error) (*Comm, error) {
	if made == nil || err != nil {
		return nil, err
	}
	child := comms.add(&Comm{Comm: made})
	child.choose(commKind, h)
	child.announce(commCreated)
	return child, nil
}

func mpiCommRank(c *Comm) (int, error)                   { return c.Rank(), c.Err() }
func mpiCommSize(c *Comm) (int, error)                   { return c.Size(), c.Err() }
func mpiCommGroup(c *Comm) *Group                        { return c.session.group(must(c.Group(), c.Err())) }
func mpiCommTestInter(c *Comm) (bool, error)             { return c.IsInter(), c.Err() }
func mpiCommRemoteGroup(c *Comm) *Group                  { return c.session.group(must(c.RemoteGroup())) }
func mpiCommRemoteSize(c *Comm) int                      { return must(c.RemoteGroup()).Size() }
func mpiCommCompare(a, b *Comm) (core.Comparison, error) { return a.Compare(b.Comm) }
func mpiCommSetName(c *Comm, name string) error          { return c.SetName(name) }

func mpiCommGetName(h Handle, to Addr) int {
	name := "MPI_COMM_NULL"
	if h != MPI_COMM_NULL {
		name = comms.get(h).Name()
	}
	return to.setText(name, MPI_MAX_OBJECT_NAME)
}

func mpiCommGetInfo(c *Comm) *Info { return newInfo(c.hints.hints()) }

// mpiCommSetInfo keeps the standard's assertions, which change nothing here.
func mpiCommSetInfo(c *Comm, info *Info) {
	for key, value := range info.hints() {
		if strings.HasPrefix(key, "mpi_assert_") {
			c.hints.set(key, value)
		}
	}
}

// empty deletes c's attributes, and detaches its buffer.
func (c *Comm) empty() {
	check(c.attributes.Clear(c.handle))
	if a := c.attached.Swap(nil); a != nil {
		check(a.flush())
	}
}

func mpiCommFree(h *Handle) {
	c := comms.freeable(*h)
	c.empty()
	check(c.Free())
	c.forget()
	*h = MPI_COMM_NULL
}

func (c *Comm) forget() {
	c.announce(commFreed)
	c.close()
	comms.remove(c.handle)
}
