package recorder

import "unsafe"

func sizeOf[T any]() int64 { return int64(unsafe.Sizeof(*new(T))) }

// view takes aligned bytes for values that hold no pointer.
func view[T any](data []byte) []T {
	if n := int64(len(data)) / sizeOf[T](); n > 0 {
		return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), n)
	}
	return nil
}

func aligned(n int64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&make([]uint64, n/8+1)[0])), n)
}

// A frame is what Go's frame pointer points to, on amd64 and arm64.
type frame struct {
	caller  *frame
	returns uintptr
}
