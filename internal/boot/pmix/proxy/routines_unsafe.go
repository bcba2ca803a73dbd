//go:build amd64 || arm64

package proxy

import "unsafe"

// locate returns where the assembler has put the routines start, main, serve and callback.
func locate() (start, main, serve, callback unsafe.Pointer)

// routines returns the helper's code. Each routine is shorter than routineBytes, and
// refers to nothing by a relative address, so it can be copied.
func routines() (code []byte) {
	start, main, serve, callback := locate()
	for _, routine := range []unsafe.Pointer{start, main, serve, callback} {
		code = append(code, unsafe.Slice((*byte)(routine), routineBytes)...)
	}
	return code
}
