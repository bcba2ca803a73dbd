package mpi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// maxPackSize is the most that Pack allocates: all that a process can address.
// Only overlapping blocks can describe more.
const maxPackSize = 1 << 47

// Pack appends the data of b to dst, without gaps or a header, and returns the
// extended slice. Sent as bytes, it can be received with b's datatype, and the
// other way round.
func Pack(dst []byte, b Buffer) ([]byte, error) {
	extended, err := extendPacked(dst, b.data.Size(), b.err)
	if err == nil {
		b.data.Pack(extended[len(dst):], 0)
	}
	return extended, err
}

// Unpack fills b from the start of src, which [Pack] made, and returns the rest
// of src. If src is too short it fails with [ErrTruncate] and writes nothing.
func Unpack(src []byte, b Buffer) (rest []byte, err error) {
	if err := checkPacked(src, b.data.Size(), b.err); err != nil {
		return src, err
	}
	return src[b.data.Unpack(src, 0):], nil
}

// PackSize returns exactly how many bytes [Pack] appends for count instances of t.
func PackSize(count int, t *Datatype) (int, error) {
	return packedSize(count, t, (*datatype.Type).Size)
}

// PackExternal is [Pack] into external32, the big-endian representation that
// every MPI library reads on every machine.
func PackExternal(dst []byte, b Buffer) ([]byte, error) {
	extended, err := extendPacked(dst, b.data.ExternalSize(), b.err)
	if err == nil {
		b.data.PackExternal(extended[len(dst):], 0)
	}
	return extended, err
}

// UnpackExternal is [Unpack] from external32.
func UnpackExternal(src []byte, b Buffer) (rest []byte, err error) {
	if err := checkPacked(src, b.data.ExternalSize(), b.err); err != nil {
		return src, err
	}
	return src[b.data.UnpackExternal(src, 0):], nil
}

// PackExternalSize is [PackSize] for [PackExternal].
func PackExternalSize(count int, t *Datatype) (int, error) {
	return packedSize(count, t, (*datatype.Type).ExternalSize)
}

func extendPacked(dst []byte, size int, bufferErr error) ([]byte, error) {
	if bufferErr != nil {
		return dst, bufferErr
	}
	if size > maxPackSize {
		return dst, mpierr.NoMem.Errorf("%d packed bytes cannot fit in memory; pack the data in parts", size)
	}
	return slices.Grow(dst, size)[:len(dst)+size], nil
}

func checkPacked(src []byte, size int, bufferErr error) error {
	if bufferErr == nil && len(src) < size {
		return mpierr.Truncate.Errorf("the buffer takes %d packed bytes, but only %d are left; unpack with the types and counts that were packed", size, len(src))
	}
	return bufferErr
}

func packedSize(count int, t *Datatype, sizeOf func(*datatype.Type) int) (int, error) {
	layout, err := t.get()
	if err != nil {
		return 0, err
	}
	if _, _, err := layout.Span(count); err != nil {
		return 0, err
	}
	return count * sizeOf(layout), nil
}
