package p2p

import (
	"encoding/binary"
	"math"

	"github.com/tandem-mpi/tandem/internal/transport"
)

// The wildcards have the values of the MPI 5.0 ABI.
const (
	AnySource = -1
	AnyTag    = -2
)

// ProcNull is the ABI's rank of nobody. The layers above keep it from the engine,
// except in a Persistent.
const ProcNull = -3

// Limits of an Envelope. The values above them encode the wildcards.
const (
	MaxTag   = math.MaxInt32
	MaxRanks = 1<<24 - 1
)

// An Envelope is what a receive matches a message by.
type Envelope struct {
	Context uint64 // names the communicator and its use; never reused
	Source  int    // the sender's rank in the communicator
	Tag     int
	// Signature travels with a message, is not matched on, and comes back in
	// the Status. In a receive's pattern it is 0, unless it is the code of a
	// datatype that the engine is to hold the message's against.
	Signature uint32
}

// A key is an envelope as it travels and is hashed. A wildcard is a field of
// all ones.
type key struct {
	context uint64
	rest    uint64 // tag<<32 | source<<8
}

const (
	kindMask   = 0xff
	sourceMask = MaxRanks << 8
	tagMask    = math.MaxUint32 << 32
)

func (v Envelope) key() key {
	rest := uint64(v.Tag)<<32 | uint64(v.Source)<<8&sourceMask
	if v.Tag == AnyTag {
		rest |= tagMask
	}
	return key{v.Context, rest}
}

// header is that of an eager message, whose envelope has no wildcard.
func (v Envelope) header() transport.Header {
	return transport.Header{A: v.Context, B: uint64(v.Tag)<<32 | uint64(v.Source)<<8 | uint64(kindEager), C: v.Signature}
}

func (k key) source() int { return int(k.rest & sourceMask >> 8) }
func (k key) tag() int    { return int(k.rest >> 32) }

func (k key) header(of kind) transport.Header {
	return transport.Header{A: k.context, B: k.rest | uint64(of)}
}

// header is that of a send's first message.
func (r *request) header(of kind) transport.Header {
	h := r.key.header(of)
	h.C = r.signature
	return h
}

func keyOf(h transport.Header) key { return key{h.A, h.B &^ kindMask} }

// A kind is the low byte of a header's B. Each comment gives what else the
// header holds, then the payload. Requests are named by their ids.
type kind uint8

const (
	kindEager     kind = iota // key; the message's bytes
	kindRTS                   // key; send, size<<8|hints, and Addr and Key if registered
	kindCTS                   // send, offset; receive, length, and a region to write to if registered
	kindData                  // receive, offset; bytes that a CTS asked for
	kindWriteFIN              // receive, length: the sender wrote that many bytes
	kindFIN                   // send, length: the receiver read or dropped that many bytes
	kindCancel                // key; send
	kindCancelled             // send
	kindRefused               // send, class: nothing will match it; see refused
	kindThrottle              // send only RTSs from now on
	kindResume                // eager messages are welcome again
	kindSync                  // key; send, and the message's bytes if they fit: an RTS that needs only a FIN
	kindSyncData              // key; the bytes that did not

	// Traffic leaves these out, since whether they are sent depends on timing.
	kindWatch   // send kindLeft when you enter Finalize
	kindLeft    // the sender has entered Finalize
	kindGoodbye // a number: see SayGoodbye
)

func kindOf(h transport.Header) kind { return kind(h.B & kindMask) }

// idHeader holds a request's id and a number of bytes, which is below 2^56.
func idHeader(of kind, id uint64, bytes int) transport.Header {
	return transport.Header{A: id, B: uint64(bytes)<<8 | uint64(of)}
}

func bytesOf(h transport.Header) int { return int(h.B >> 8) }

// maxWords is the payload of the longest control message.
const maxWords = 5

// words is the payload of a control message.
type words struct {
	n int
	w [maxWords]uint64
}

func wordsOf(w ...uint64) (c words) {
	c.n = copy(c.w[:], w)
	return c
}

func (c *words) encode(buf *[8 * maxWords]byte) []byte {
	for i, w := range c.w[:c.n] {
		binary.LittleEndian.PutUint64(buf[8*i:], w)
	}
	return buf[:8*c.n]
}

// decodeWords reads each word once, since the peer could still change them.
func decodeWords(payload []byte) (c words) {
	c.n = min(len(payload)/8, maxWords)
	for i := range c.n {
		c.w[i] = binary.LittleEndian.Uint64(payload[8*i:])
	}
	return c
}
