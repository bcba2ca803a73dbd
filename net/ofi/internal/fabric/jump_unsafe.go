//go:build (amd64 || arm64) && !go1.27

package fabric

import "unsafe"

// callRaw is call for a function of up to six arguments that does not block. As in a raw
// system call, the goroutine keeps its P. Otherwise the runtime's monitor would now and
// then take that from a rank that polls, and wake every 20 µs for a while on its CPU.
func (c *caller) callRaw(f function, args ...uintptr) int {
	c.words[0] = uintptr(f)
	copy(c.words[1:], args)
	return int(onSystemStack(unsafe.Pointer(&c.words)))
}

// onSystemStack calls the function in the first of some words, with the next six.
func onSystemStack(words unsafe.Pointer) int32
