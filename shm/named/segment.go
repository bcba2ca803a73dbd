package named

import (
	"context"
	"fmt"
)

// maxSegment is beyond every address space, and far from overflowing when rounded.
const maxSegment = 1 << 60

// A Segment is memory that two processes share. It stays usable when the other has
// gone. Its methods are safe from any goroutine.
type Segment struct{ *link }

// OpenSegment waits until another process opens a segment of that name and size, or ctx ends.
func OpenSegment(ctx context.Context, name string, size int) (*Segment, error) {
	if size < 0 || size > maxSegment {
		return nil, fmt.Errorf("named: a segment has 0 to 2^60 bytes, not %d", size)
	}
	what := fmt.Sprintf("a segment of %d bytes", size)
	l, err := open(ctx, name, terms{what, what, size})
	if err != nil {
		return nil, err
	}
	return &Segment{l}, nil
}

// Bytes returns the memory, which is zero at first and starts on a page border. It
// must not be touched after Close, from when Bytes returns nil.
func (s *Segment) Bytes() []byte {
	if s.ended.Load() == &errClosed {
		return nil
	}
	return s.data
}
