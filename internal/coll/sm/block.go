package sm

import "github.com/tandem-mpi/tandem/internal/data/datatype"

// A Block is a datatype.Buffer whose memory is named by its index in a list, so
// that a plan serves every call whose buffers have the same shape. The zero Block is empty.
type Block struct {
	Mem           int
	Origin, Count int
	Type          *datatype.Type
}

// Size returns the number of packed bytes.
func (b Block) Size() int {
	if b.Type == nil {
		return 0
	}
	return b.Count * b.Type.Size()
}

// Flat returns where the block starts in its memory, if it lies there exactly as packed.
func (b Block) Flat() (offset int, ok bool) {
	if b.Size() == 0 {
		return 0, true
	}
	return b.Origin + b.Type.TrueLB(), b.Type.IsRun(b.Count)
}

// Same reports whether two blocks of one size are the same bytes in the same order.
func (b Block) Same(other Block) bool {
	x, xFlat := b.Flat()
	y, yFlat := other.Flat()
	if xFlat && yFlat {
		return b.Mem == other.Mem && x == y
	}
	return b.Mem == other.Mem && b.Type == other.Type && b.Origin == other.Origin
}

// On lays the block over a call's memory.
func (b Block) On(mems [][]byte) datatype.Buffer {
	return datatype.Buffer{Mem: mems[b.Mem], Origin: b.Origin, Count: b.Count, Type: b.Type}
}
