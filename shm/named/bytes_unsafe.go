package named

import "unsafe"

// bytesOf returns the memory of a value, whose type describe has found to hold no pointer.
func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}
