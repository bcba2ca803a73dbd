package datatype

import "unsafe"

// AsBytes returns the memory of buf. T must hold no pointers, which Of checks.
func AsBytes[T any](buf []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(buf))), uintptr(len(buf))*unsafe.Sizeof(buf[0]))
}

// FromBytes is the inverse of AsBytes: the whole values of T that mem holds.
// It is nil if T has no size.
func FromBytes[T any](mem []byte) []T {
	var value *T
	size := int(unsafe.Sizeof(*value))
	if size == 0 || len(mem) < size {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(mem))), len(mem)/size)
}

// Address returns where mem starts. It stays true only for memory off the stack.
func Address(mem []byte) int { return int(uintptr(unsafe.Pointer(unsafe.SliceData(mem)))) }

// typeKey returns a nonzero word that is unique to T: the address of the
// descriptor of *T, which is the first word of an interface and never moves.
func typeKey[T any]() uint64 {
	var boxed any = (*T)(nil)
	return uint64(*(*uintptr)(unsafe.Pointer(&boxed)))
}
