package fileio

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
)

// A scratch is a byte buffer that grows, on loan from a pool.
type scratch struct{ mem *[]byte }

var spareScratch = sync.Pool{New: func() any { return new([]byte) }}

// take returns n bytes of no particular value, and ends the use of earlier ones.
func (s *scratch) take(n int) []byte {
	if s.mem == nil {
		s.mem = spareScratch.Get().(*[]byte)
	}
	if cap(*s.mem) < n {
		*s.mem = make([]byte, n+n/8) // the next share is often a little larger
	}
	return (*s.mem)[:n]
}

func (s *scratch) release() {
	if s.mem != nil {
		spareScratch.Put(s.mem)
		s.mem = nil
	}
}

// A stream presents a buffer, part by part, as the bytes that the file holds for
// it. A part is the buffer's own memory where that has the right form.
type stream struct {
	buffer   datatype.Buffer
	external bool
	scratch
	// unconverted is the start of an external element that the last part cut.
	unconverted []byte
	staged      []byte // unconverted, and the room that follows it
}

func (s *stream) size() int {
	if s.external {
		return s.buffer.ExternalSize()
	}
	return s.buffer.Size()
}

// flat returns all the bytes, if they need no staging.
func (s *stream) flat() ([]byte, bool) {
	if s.external {
		return nil, false
	}
	return s.buffer.Contiguous()
}

// produce returns n bytes, from offset on, for writing.
func (s *stream) produce(offset, n int) []byte {
	if mem, ok := s.flat(); ok {
		return mem[offset:][:n]
	}
	part := s.take(n)
	if s.external {
		s.buffer.PackExternal(part, offset)
	} else {
		s.buffer.Pack(part, offset)
	}
	return part
}

// room returns where to read n bytes from offset on. Then consume must follow.
// Parts must come in order, and without gaps.
func (s *stream) room(offset, n int) []byte {
	if mem, ok := s.flat(); ok {
		return mem[offset:][:n]
	}
	s.staged = s.take(len(s.unconverted) + n)
	return s.staged[copy(s.staged, s.unconverted):]
}

// consume stores the first n bytes of the room.
func (s *stream) consume(offset, n int) {
	if _, ok := s.flat(); ok || n == 0 {
		return
	}
	part := s.staged[:len(s.unconverted)+n]
	if !s.external {
		s.buffer.Unpack(part, offset)
		return
	}
	taken := s.buffer.UnpackExternal(part, offset-len(s.unconverted))
	s.unconverted = append(s.unconverted[:0], part[taken:]...)
}

// scatter copies packed bytes to their stripes in a piece of the file.
func scatter(piece []byte, stripes []datatype.Stripe, packed []byte) {
	at := 0
	for _, s := range stripes {
		memcopy.Strided(piece, s.At, s.Stride, packed, at, s.Size, s.Size, s.Count)
		at += s.Size * s.Count
	}
}

// gather is the inverse of scatter.
func gather(piece []byte, stripes []datatype.Stripe, packed []byte) {
	at := 0
	for _, s := range stripes {
		memcopy.Strided(packed, at, s.Size, piece, s.At, s.Stride, s.Size, s.Count)
		at += s.Size * s.Count
	}
}
