package verbs

import "github.com/tandem-mpi/tandem/internal/sys/wire"

const (
	// small is the most bytes that are cheaper to copy than to give a system
	// call of their own.
	small = 4 << 10

	inputSize = 16 << 10

	// maxBacklog bounds the bytes that a link copies while its socket is full.
	maxBacklog = 64 << 10

	// readsPerTurn keeps one busy peer from starving the others.
	readsPerTurn = 4
)

// socket is what a link needs of a wire.Socket.
type socket interface {
	Read(p []byte) (int, error)
	Buffered() bool
	Encrypted() bool
	Queue(p []byte)
	Backlog() int
	Flush(body []byte) int
	Pause(paused bool)
	HungUp() bool
	Close()
}

// link moves frames and payloads over a socket, and never blocks.
type link struct {
	socket
	input   []byte
	unread  []byte // of input
	staging [small]byte
	reads   int   // left in this turn
	heard   bool  // bytes have arrived since the owner last cleared this
	err     error // why no more will
}

func newLink(s socket) *link {
	if s.Encrypted() { // a whole record fits beside the start of a frame
		return &link{socket: s, input: make([]byte, requestSize+wire.MaxRecord)}
	}
	return &link{socket: s, input: make([]byte, inputSize)}
}

// outcome is how far a link got with a payload.
type outcome uint8

const (
	moved   outcome = iota // all of it
	blocked                // the socket will be served again
	revoked                // its region has been closed
)

func (l *link) beginTurn() { l.reads = readsPerTurn }

func (l *link) read(p []byte) int {
	if l.reads <= 0 && !l.Buffered() || l.err != nil {
		return 0
	}
	var n int
	n, l.err = l.Read(p)
	l.heard = l.heard || n > 0
	if l.reads--; n < len(p) {
		l.reads = 0 // the socket is empty: asking again would waste a call
	}
	return n
}

// refill reports whether it added to the unread bytes.
func (l *link) refill() bool {
	kept := copy(l.input, l.unread)
	n := l.read(l.input[kept:])
	l.unread = l.input[:kept+n]
	return n > 0
}

// frame takes the next size bytes, or returns nil if they have not all arrived.
func (l *link) frame(size int) []byte {
	for len(l.unread) < size {
		if !l.refill() {
			return nil
		}
	}
	frame := l.unread[:size]
	l.unread = l.unread[size:]
	return frame
}

// receive fills the rest of c.
func (l *link) receive(c *cursor) outcome {
	for c.left > 0 {
		dst := c.next()
		if dst == nil {
			return revoked
		}
		var n int
		// A program may be watching dst, so a record lands there only once it is authentic.
		if len(l.unread) == 0 && len(dst) > small && !l.Encrypted() {
			n = l.read(dst)
		} else if len(l.unread) > 0 || l.refill() {
			n = transfer(dst, l.unread)
			l.unread = l.unread[n:]
		}
		if n == 0 {
			return blocked
		}
		c.advance(n)
	}
	return moved
}

// send queues or writes the rest of c.
func (l *link) send(c *cursor) outcome {
	for c.left > 0 {
		src := c.next()
		if src == nil {
			return revoked
		}
		if len(src) <= small {
			l.Queue(l.staging[:transfer(l.staging[:], src)])
			c.advance(len(src))
			continue
		}
		n := l.Flush(src)
		if c.advance(n); n < len(src) {
			return blocked
		}
	}
	return moved
}

// congested reports whether nothing more should be queued. If so, the socket
// will be served when it has room.
func (l *link) congested() bool {
	if l.Backlog() < maxBacklog {
		return false
	}
	l.Flush(nil)
	return l.Backlog() > 0
}
