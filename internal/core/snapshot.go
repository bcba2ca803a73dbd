package core

import (
	"math/bits"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// A snapshot is a packed copy of a message, for sends whose buffer is given back
// or overwritten before they finish.
type snapshot struct {
	datatype.Buffer
	class int
	sends *bufferedSends // set while it belongs to a buffered send
	batch *sendBatch     // and this too, if that goes through a SendBuffer
}

// snapshots holds spare ones by the logarithm of their capacity.
var snapshots [64]sync.Pool

func takeSnapshot(b *datatype.Buffer) *snapshot {
	size := b.Size()
	class := bits.Len(uint(max(size, 1) - 1))
	s, ok := snapshots[class].Get().(*snapshot)
	if !ok {
		s = &snapshot{class: class}
	}
	mem := s.Mem
	if cap(mem) < size {
		mem = make([]byte, size)
	}
	s.Buffer = datatype.Bytes(mem[:size])
	b.Pack(s.Mem, 0)
	return s
}

func (s *snapshot) release() {
	if s != nil {
		snapshots[s.class].Put(s)
	}
}
