package codec

import (
	"reflect"
	"strings"
	"unsafe"
)

// memoryOf returns the bytes of an addressable value.
func memoryOf(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v.UnsafeAddr())), v.Type().Size())
}

// elementsOf returns the bytes of a slice's elements.
func elementsOf(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
}

func stringBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// asString takes over b.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// minUncleared is the size from which clearing takes longer than avoiding it.
const minUncleared = 4 << 10

// makeFlat returns a slice of n elements without pointers, which the caller fills.
// A Builder is the library's one way to memory that has not been cleared first.
func makeFlat(slice reflect.Type, n int) reflect.Value {
	size := n * int(slice.Elem().Size())
	if size < minUncleared {
		return reflect.MakeSlice(slice, n, n)
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteByte(0)
	return reflect.SliceAt(slice.Elem(), unsafe.Pointer(unsafe.StringData(b.String())), n)
}
