package tcp

import (
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport/network"
)

const (
	// readAhead is how much is read between messages. What a long message has
	// beyond it goes straight to its place.
	readAhead = 16 << 10

	// minDirect is the least that is worth a system call of its own.
	minDirect = 4 << 10
)

var errProtocol = errors.New("it sent a header that breaks the protocol")

type state uint8

const (
	dialling state = iota // or nobody has needed a connection yet
	talking
	gone
)

// incoming is the half of an endpoint that the transport's lock guards.
type incoming struct {
	state   state
	dialErr error
	inflow  network.Inflow
	partial []byte // the start of a header
	reads   uint64 // that yielded bytes
	checked uint64 // reads, at the last heartbeat
	missed  int    // heartbeats in a row
}

// serve is the poller's call for a socket that is ready.
func (e *endpoint) serve() {
	e.resume()
	e.receive()
}

// receive reports whether anything had arrived.
func (e *endpoint) receive() bool {
	before := e.reads
	for i := 0; i < chunksPerTurn && e.read(); i++ {
	}
	for e.state == talking && e.socket.Buffered() { // the poller cannot see that
		e.read()
	}
	return e.reads != before
}

// read makes at most one system call, and reports whether another is worth making.
func (e *endpoint) read() bool {
	t := e.t
	into, direct := t.input[:readAhead], false
	if left := e.inflow.Left(); left > 0 {
		into = t.input[:]
		if target := t.receiver.Target(e.peer); len(target) >= minDirect {
			into, direct = target[:min(len(target), left)], true
		}
	}
	kept := copy(into, e.partial) // nothing, inside a message
	n, err := e.socket.Read(into[kept:])
	if n == 0 {
		if err != nil {
			e.lose(err)
		}
		return false
	}
	e.reads++
	t.latest = e
	var more bool
	if direct {
		more = e.inflow.Deliver(t.receiver, e.peer, into[:n])
	} else {
		more = e.parse(into[:kept+n])
	}
	return more && kept+n == len(into)
}

// parse delivers all of data, so that nothing is left where the poller cannot see it.
func (e *endpoint) parse(data []byte) (more bool) {
	more = true
	for e.inflow.Left() > 0 && len(data) > 0 || len(data) >= network.HeaderSize {
		if e.inflow.Left() == 0 {
			size := e.inflow.Begin(data)
			data = data[network.HeaderSize:]
			switch {
			case size == heartbeat, size > 0 && len(data) == 0:
				continue
			case size == goodbye:
				e.end(nil)
				return false
			case size < 0:
				e.lose(errProtocol)
				return false
			}
		}
		n := min(len(data), e.inflow.Left())
		more = e.inflow.Deliver(e.t.receiver, e.peer, data[:n]) && more
		data = data[n:]
	}
	e.partial = append(e.partial[:0], data...)
	return more
}

// checkSilence counts heartbeats rather than time, which keeps a job that was suspended alive.
func (e *endpoint) checkSilence() {
	if e.state == talking && e.reads == e.checked {
		e.serve() // a poll serves only so many sockets
	}
	if e.missed++; e.reads != e.checked {
		e.missed, e.checked = 0, e.reads
	}
	if e.state == talking && e.missed >= wire.BeatsPerLimit {
		e.lose(fmt.Errorf("it has been silent for %v, the liveness limit", e.t.site.Liveness))
	}
}

func (e *endpoint) lose(cause error) { e.end(e.t.site.Lost(e.peer, cause)) }

// end stops using the peer; with no error, it has left in good order.
func (e *endpoint) end(err error) {
	e.state, e.t.latest = gone, nil
	e.mu.Lock()
	if e.socket != nil {
		e.socket.Close()
	}
	e.socket, e.ended = nil, true
	e.mu.Unlock()
	if err != nil {
		e.t.receiver.Fail(e.peer, err)
	}
}
