package tcp

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
)

const (
	// eagerLimit keeps an eager message within one of the kernel's largest
	// packets. Past that, a rendezvous measures no slower.
	eagerLimit = 63 << 10

	// chunkSize is how much is packed or unpacked for one system call.
	chunkSize = 128 << 10

	// maxBacklog bounds the short messages that wait for a full socket.
	maxBacklog = 64 << 10

	// chunksPerTurn keeps one peer from starving the others.
	chunksPerTurn = 8
)

// These stand in a header in place of a size.
const (
	heartbeat = -1
	goodbye   = -2
)

type endpoint struct {
	t           *module
	peer        int
	established chan struct{} // closed when the socket is first set
	incoming

	// mu guards the rest, which heartbeats share with the engine. The socket
	// changes only under the transport's lock as well.
	mu         sync.Mutex
	socket     *wire.Socket
	dialled    bool
	ended      bool // the socket has been closed, and what is sent is dropped
	full       bool // the poller will say when the socket has room
	midMessage bool
	header     [network.HeaderSize]byte
}

func (e *endpoint) EagerLimit() int { return eagerLimit }

// connected reports whether there is a socket, and sees to it that one will come.
func (e *endpoint) connected() bool {
	if e.socket == nil && !e.dialled && !e.ended {
		e.dialled = true
		e.t.workers.Go(e.dial)
	}
	return e.socket != nil
}

func (e *endpoint) queueHeader(h transport.Header, size int) {
	e.socket.Queue(network.AppendHeader(e.header[:0], h, size))
}

// flush returns how much of body the socket took.
func (e *endpoint) flush(body []byte) int {
	n := e.socket.Flush(body)
	e.full = n < len(body) || e.socket.Backlog() > 0
	return n
}

func (e *endpoint) Send(h transport.Header, data []byte) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.connected() {
		return e.ended
	}
	if e.socket.Backlog() >= maxBacklog {
		return false
	}
	e.t.pacer.Warm()
	e.queueHeader(h, len(data))
	e.socket.Queue(data)
	if !e.full {
		e.flush(nil)
	}
	return true
}

func (e *endpoint) Stream(m *transport.Message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ended {
		m.Sent = m.Size
	}
	if !e.connected() || e.full {
		return
	}
	e.t.pacer.Warm()
	if m.Sent == 0 {
		e.queueHeader(m.Header, m.Size)
	}
	if flat, ok := m.Buffer.Contiguous(); ok {
		rest := flat[m.Offset+m.Sent : m.Offset+m.Size]
		if m.Sent += e.flush(rest); m.Sent == 0 {
			// The header is on its way, so the message must count as begun.
			e.socket.Queue(rest[:1])
			m.Sent = 1
		}
	} else {
		for i := 0; i < chunksPerTurn && m.Sent < m.Size && !e.full; i++ {
			chunk := e.t.packed[:min(chunkSize, m.Size-m.Sent)]
			m.Sent += m.Buffer.Pack(chunk, m.Offset+m.Sent)
			e.socket.Queue(chunk[e.flush(chunk):])
		}
	}
	e.midMessage = m.Sent < m.Size
}

// signal sends a heartbeat or a goodbye. Inside a message there is no place for
// one, but then the message's own bytes show that this rank is alive.
func (e *endpoint) signal(which int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.socket != nil && !e.midMessage && (which == goodbye || !e.full) {
		e.queueHeader(transport.Header{}, which)
		e.flush(nil)
	}
}

// resume uses the room that the socket may have now.
func (e *endpoint) resume() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.full {
		e.flush(nil)
	}
}
