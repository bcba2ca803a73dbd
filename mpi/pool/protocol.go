package pool

import (
	"encoding/binary"
	"math"
	"time"
)

// workerVariable tells a process that it is a worker, or that a
// worker has started it on the way to Serve.
const (
	workerVariable = "POOL_WORKER_OF_TANDEM"
	asWorker       = "worker"
	beforeServe    = "before Serve"
)

// A worker's descriptors.
const (
	memoryDescriptor   = 3 + iota // the channel
	socketDescriptor              // bytes that wake the host; orders for the worker
	lifelineDescriptor            // a pipe whose end makes the kernel kill the worker
)

// An order is the number of a call to cancel, from 1 on, or orderExit.
const (
	orderSize        = 8
	orderExit uint64 = math.MaxUint64
)

// A request precedes the argument of a call.
type request struct {
	key      uint64    // of the function
	deadline time.Time // or zero
}

const requestSize = 20

func (c *channel) putRequest(r request) {
	b := binary.NativeEndian.AppendUint64(c.scratch[:0], r.key)
	b = binary.NativeEndian.AppendUint64(b, uint64(r.deadline.Unix()))
	c.Put(binary.NativeEndian.AppendUint32(b, uint32(r.deadline.Nanosecond())))
}

func (c *channel) getRequest() request {
	b := c.scratch[:]
	c.Get(b)
	seconds, nanoseconds := binary.NativeEndian.Uint64(b[8:]), binary.NativeEndian.Uint32(b[16:])
	return request{binary.NativeEndian.Uint64(b), time.Unix(int64(seconds), int64(nanoseconds))}
}

// A reply is the first byte of what a worker says.
type reply byte

const (
	replyNone   reply = iota // the channel is broken
	replyReady               // once, from Serve; the keys of its functions follow
	replyResult              // the result follows
	replyError               // a failure follows
	replyPanic               // its text follows, and then the worker exits
)

func (c *channel) putReply(r reply) { c.Put(append(c.scratch[:0], byte(r))) }

func (c *channel) getReply() reply {
	c.Get(c.scratch[:1])
	return reply(c.scratch[0])
}
