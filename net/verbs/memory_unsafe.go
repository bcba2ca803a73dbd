package verbs

import (
	"sync/atomic"
	"unsafe"
)

func bytesFrom(first *byte, size int) []byte { return unsafe.Slice(first, size) }

// wordOf views eight aligned bytes as a word.
func wordOf(mem []byte) *atomic.Uint64 { return (*atomic.Uint64)(unsafe.Pointer(&mem[0])) }
