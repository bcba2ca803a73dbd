package abi

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The functions of ULFM, whose names start with MPIX_.

func mpiCommRevoke(c *Comm) error                        { return c.Revoke() }
func mpiCommIsRevoked(c *Comm) (bool, error)             { return c.Revoked() }
func mpiCommShrink(c *Comm) (*Comm, error)               { return c.child(c.Shrink()) }
func mpiCommGetFailed(c *Comm) (core.Group, error)       { return c.Failed() }
func mpiCommFailureGetAcked(c *Comm) (core.Group, error) { return c.Acknowledge(0) }
func mpiCommFailureAck(c *Comm)                          { must(c.Acknowledge(p2p.MaxRanks)) }

func mpiCommAckFailed(c *Comm, n int) int {
	if n < 0 {
		fail(mpierr.Arg, "cannot acknowledge %d deaths; give 0 or more", n)
	}
	return must(c.Acknowledge(n)).Size()
}

// mpiCommIshrink tells C nothing of the new communicator, whose rank and size are yet to be known.
func mpiCommIshrink(c *Comm) (*Comm, p2p.Request) {
	check(c.Err())
	made, q := c.Ishrink()
	d := comms.add(&Comm{Comm: made, session: c.session})
	d.choose(commKind, c.handler())
	return d, q
}

func mpiCommIagree(c *Comm, at Addr) p2p.Request {
	flags := required[int32](int(at))
	return c.Iagree(int(*flags), true, func(agreed int) { *flags = int32(agreed) })
}

func mpiCommAgree(c *Comm, at Addr) error {
	_, err := mpiCommIagree(c, at).Wait()
	return err
}

// goesOn reports whether a request's error is a death that has only interrupted it.
// The request then stands for the same receive as before.
func (r *Request) goesOn(err error) bool {
	pending, ok := errors.AsType[*p2p.StillPending](err)
	if ok && r.active != pending.Request {
		_ = r.active.Free() // it is stale already, unless the program has only peeked
		r.active = r.submission.Keep(pending.Request)
	}
	return ok
}
