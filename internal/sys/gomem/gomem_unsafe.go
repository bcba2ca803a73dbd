// Package gomem tells where memory lies, for code that registers it with a device.
package gomem

import (
	"runtime"
	"unsafe"
)

// Address returns that of mem's first byte.
func Address(mem []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(mem)))) }

// Managed reports whether p points into Go's heap or globals. Making a weak
// pointer to anything else is fatal, whereas adding a cleanup only panics.
func Managed(p *byte) (ok bool) {
	defer func() { ok = recover() == nil }()
	runtime.AddCleanup(p, func(int) {}, 0).Stop()
	return
}
