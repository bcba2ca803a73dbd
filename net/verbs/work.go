package verbs

import "fmt"

// Opcode is the kind of a work request.
type Opcode uint8

// The operations of a [SendRequest].
const (
	Send               Opcode = iota // fill the peer's oldest receive
	SendWithImmediate                // and pass it 32 bits
	Write                            // store in the peer's memory, with no completion there
	WriteWithImmediate               // and pass 32 bits through the peer's oldest receive
	Read                             // fetch from the peer's memory
	CompareAndSwap                   // fetch a word, and replace it if it equals Compare
	FetchAndAdd                      // fetch a word, and add to it
)

// The opcodes of a receive's [Completion].
const (
	Receive      Opcode = 128 + iota // a message has filled the buffers
	ReceiveWrite                     // a WriteWithImmediate has landed; the buffers are untouched
)

func (o Opcode) postable() bool     { return o <= FetchAndAdd }
func (o Opcode) atomic() bool       { return o == CompareAndSwap || o == FetchAndAdd }
func (o Opcode) fetches() bool      { return o == Read || o.atomic() }
func (o Opcode) sends() bool        { return o == Send || o == SendWithImmediate }
func (o Opcode) hasImmediate() bool { return o == SendWithImmediate || o == WriteWithImmediate }

// needs returns the right that the operation needs at the target.
func (o Opcode) needs() Access {
	switch {
	case o.sends():
		return 0
	case o.atomic():
		return RemoteAtomic
	case o == Read:
		return RemoteRead
	}
	return RemoteWrite
}

// A SendRequest is work for a queue pair's send queue.
type SendRequest struct {
	ID     uint64 // comes back in the completion
	Opcode Opcode

	// Segments hold the bytes to send or write, or take those fetched, for
	// which they need LocalWrite. An atomic fetches exactly 8 bytes: the word's
	// old value, in this machine's byte order.
	Segments []Segment

	// Signaled asks for a completion on success too.
	Signaled bool
	// Inline copies the bytes of a send or a write while posting, so that their
	// keys are ignored and the buffers are free at once.
	Inline bool
	// Fence holds the request until earlier reads and atomics have completed.
	Fence bool

	// RemoteAddr and RemoteKey name the peer's memory, for all but sends. An
	// atomic's address is a multiple of 8.
	RemoteAddr uint64
	RemoteKey  uint32

	Immediate     uint32
	Compare, Swap uint64 // for CompareAndSwap
	Add           uint64 // for FetchAndAdd
}

// frame checks what can be rejected while posting, and returns the request's frame.
func (s *SendRequest) frame() (request, error) {
	size, err := measure(s.Segments)
	switch {
	case err != nil:
	case !s.Opcode.postable():
		err = fmt.Errorf("%w: opcode %d cannot be posted", ErrInvalid, s.Opcode)
	case s.Opcode.atomic() && size != wordSize:
		err = fmt.Errorf("%w: an atomic fetches %d bytes, not %d", ErrInvalid, wordSize, size)
	case s.Inline && (s.Opcode.fetches() || size > MaxInline):
		err = fmt.Errorf("%w: only sends and writes of at most %d bytes can be inline", ErrInvalid, MaxInline)
	}
	r := request{opcode: s.Opcode, wantsAck: s.Signaled, immediate: s.Immediate, length: size,
		key: s.RemoteKey, addr: s.RemoteAddr, operand: s.Add, swap: s.Swap}
	if s.Opcode == CompareAndSwap {
		r.operand = s.Compare
	}
	return r, err
}
