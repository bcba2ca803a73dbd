package transport

import "github.com/tandem-mpi/tandem/internal/data/datatype"

const (
	// MaxShort is the most bytes that Endpoint.Send takes.
	MaxShort = 1 << 10
	// MaxEager bounds every endpoint's EagerLimit, and so what a peer can make
	// a rank allocate for one message.
	MaxEager = 1 << 20
)

// Header travels with each message. Only the engine knows what it means. A
// transport may count on A being small as a rule, but must carry any value.
type Header struct {
	A, B uint64
	C    uint32
}

// A Transport joins this rank to some of its peers.
type Transport interface {
	// Name is the transport's name in the btl setting.
	Name() string
	// Start comes once, before Endpoint, Poll and Arm.
	Start(r Receiver, bell *Bell)
	// Reaches gives the same answer at both ends of a pair.
	Reaches(peer int) bool
	// Endpoint is called at most once for each peer that the transport reaches.
	Endpoint(peer int) Endpoint
	// Poll delivers a bounded part of what has arrived, fairly among the
	// peers, and reports whether it did any work. A rank that waits calls it
	// in a tight loop.
	Poll() bool
	Arm()
	Disarm()
	Close() error
}

// An Endpoint sends to one peer.
type Endpoint interface {
	// EagerLimit is the size up to which sending at once is better than
	// waiting for the receive. It is from MaxShort to MaxEager.
	EagerLimit() int
	// Send takes a whole message of at most MaxShort bytes, or reports that
	// there is no room. It keeps no reference to data.
	Send(h Header, data []byte) bool
	// Stream takes as much of a message as there is room for, and adds that to
	// m.Sent. Once it has taken some, the endpoint gets no other message until
	// it has taken all. It keeps no reference to m or its bytes.
	Stream(m *Message)
}

// A Message is a packed range of a buffer, of at least one byte, on its way out.
type Message struct {
	Header       Header
	Buffer       *datatype.Buffer
	Offset, Size int // in the buffer's packed bytes
	Sent         int // of Size
	// Exchanged hints that the peer is busy sending too, and gains nothing from an early first part.
	Exchanged bool
}

// A Receiver is the engine, as a transport sees it.
type Receiver interface {
	// Deliver hands over the next part of a message of size bytes; part starts
	// at offset and is valid during the call. One peer's parts come in order,
	// its messages never interleave, and only an empty message has an empty
	// part. If more is false, somebody's wait has ended, and Poll should
	// return as soon as it can.
	Deliver(peer int, h Header, size, offset int, part []byte) (more bool)
	// DeliverWhole is Deliver for a message in one part. Its arguments fit in registers.
	DeliverWhole(peer int, h Header, data []byte) (more bool)
	// Drain is Deliver for a part in memory that the peer will fill again, and
	// which the receiver may overwrite, as memcopy.Drain does.
	Drain(peer int, h Header, size, offset int, part []byte) (more bool)
	// Target returns the memory where the next bytes of a peer's unfinished
	// message belong, or nil. It may be shorter than the rest of the message,
	// and is valid until the next call of the Receiver or the end of the Poll.
	// A transport may fill a prefix and Deliver that, which then costs no copy.
	Target(peer int) []byte
	// Transferred ends a Read or Write. After an error the engine moves the
	// bytes in messages instead.
	Transferred(token uint64, err error)
	// Fail reports a lost or faulty peer. The transport goes on serving the others.
	Fail(peer int, err error)
}
