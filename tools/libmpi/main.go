// Libmpi is Tandem as a C library with the standard ABI of MPI 5.0:
//
//	go build -buildmode=c-shared -o libmpi_abi.so.1 ./tools/libmpi
//
// Every C function packs its arguments into an array and enters Go through one
// export, so cgo has almost nothing to translate and package abi is plain Go.
// The C files keep the runtime out of the program's sight, as README.md explains.
package main

/*
#cgo CFLAGS: -g0 -fexceptions
#cgo LDFLAGS: -Wl,-wrap,pthread_create -Wl,-wrap,x_cgo_sys_thread_create -Wl,-wrap,x_cgo_getstackbound -lm
#include <stdio.h>
#include <stdlib.h>
#include "bridge.h"
extern char **environ;
*/
import "C"

import (
	"sync/atomic"
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
	"github.com/tandem-mpi/tandem/tools/libmpi/internal/abi"
)

//export tandemEnter
func tandemEnter(id C.int, args *C.word) C.int {
	return C.int(abi.Enter(int(id), (*abi.Args)(unsafe.Pointer(args))))
}

//export tandemWelcome
func tandemWelcome(threads C.int) C.word {
	abi.Welcome(int(threads))
	return C.word(goroutine.ID())
}

func init() {
	abi.Host = abi.Bridge{
		Call: func(function abi.Addr, a [6]int) int {
			return int(C.tandem_call(C.word(function), C.word(a[0]), C.word(a[1]), C.word(a[2]), C.word(a[3]), C.word(a[4]), C.word(a[5])))
		},
		Raise: func(handler abi.Addr, h abi.Handle, code int) {
			C.tandem_raise(C.word(handler), C.word(h), C.int(code))
		},
		Environ: func() abi.Addr { return abi.Addr(unsafe.Pointer(C.environ)) },
		Stage:   (*atomic.Int32)(unsafe.Pointer(&C.tandem_stage)),
		Malloc:  func(size int) abi.Addr { return abi.Addr(C.malloc(C.size_t(size))) },
		Free:    func(p unsafe.Pointer) { C.free(p) },
		AtExit:  func(id int) { C.tandem_at_exit(C.int(id)) },
		Flush:   func() { C.tandem_flush() },
		Buffer: func(mode string) {
			C.tandem_buffer(map[string]C.int{"auto": C.BUFFER_AUTO, "none": C._IONBF, "line": C._IOLBF, "full": C._IOFBF}[mode])
		},
	}
}

func main() {}
