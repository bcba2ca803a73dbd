package verbs

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

func addressOf(mem []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(mem)))) }

func bytesFrom(first *byte, size int) []byte { return unsafe.Slice(first, size) }

// wordOf views eight aligned bytes as a word.
func wordOf(mem []byte) *atomic.Uint64 { return (*atomic.Uint64)(unsafe.Pointer(&mem[0])) }

// managed reports whether p points into Go's heap or globals. Making a weak
// pointer to anything else is fatal, whereas adding a cleanup only panics.
func managed(p *byte) (ok bool) {
	defer func() { ok = recover() == nil }()
	runtime.AddCleanup(p, func(int) {}, 0).Stop()
	return
}
