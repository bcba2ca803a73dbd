package abi

import (
	"math"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// An attachment is a buffer for buffered sends. Its memory is never touched.
type attachment struct {
	core.SendBuffer
	addr Addr
}

var processAttached atomic.Pointer[attachment]

func (a *attachment) buffer() *core.SendBuffer {
	if a == nil {
		return nil
	}
	return &a.SendBuffer
}

func (a *attachment) startFlush() p2p.Request { return job().Flush(a.buffer()) }

func (a *attachment) flush() error {
	_, err := a.startFlush().Wait()
	return err
}

func attach(to *atomic.Pointer[attachment], addr Addr, size int) {
	if addr == MPI_BUFFER_AUTOMATIC {
		size = math.MaxInt
	}
	if size < 0 {
		fail(mpierr.Arg, "a buffer cannot have %d bytes", size)
	}
	if !to.CompareAndSwap(nil, &attachment{core.SendBuffer{Size: size}, addr}) {
		fail(mpierr.Buffer, "a buffer is attached already; detach it first")
	}
}

func detach(from *atomic.Pointer[attachment]) (addr Addr, size int, err error) {
	a := from.Swap(nil)
	if a == nil {
		return 0, 0, nil
	}
	if a.addr != MPI_BUFFER_AUTOMATIC {
		size = a.Size
	}
	return a.addr, size, a.flush()
}

func mpiBufferAttach(addr Addr, size int) { attach(&processAttached, addr, size) }
func mpiBufferDetach() (Addr, int, error) { return detach(&processAttached) }
func mpiBufferFlush() error               { return processAttached.Load().flush() }
func mpiBufferIflush() p2p.Request        { return processAttached.Load().startFlush() }

func mpiCommAttachBuffer(c *Comm, addr Addr, size int) { attach(&c.attached, addr, size) }
func mpiCommDetachBuffer(c *Comm) (Addr, int, error)   { return detach(&c.attached) }
func mpiCommFlushBuffer(c *Comm) error                 { return c.attached.Load().flush() }
func mpiCommIflushBuffer(c *Comm) p2p.Request          { return c.attached.Load().startFlush() }

func (c *Comm) sendBuffer() *core.SendBuffer {
	if a := c.attached.Load(); a != nil {
		return a.buffer()
	}
	if c.session != nil {
		if a := c.session.attached.Load(); a != nil {
			return a.buffer()
		}
	}
	return processAttached.Load().buffer()
}

func mpiBsend(b datatype.Buffer, dest, tag int, c *Comm) error {
	return c.Bsend(c.sendBuffer(), &b, dest, tag)
}

func mpiIbsend(b datatype.Buffer, dest, tag int, c *Comm) p2p.Request {
	return c.Finished(mpiBsend(b, dest, tag, c))
}

func mpiBsendInit(b datatype.Buffer, dest, tag int, c *Comm) (*core.Persistent, error) {
	return c.BsendInit(c.sendBuffer, b, dest, tag)
}
