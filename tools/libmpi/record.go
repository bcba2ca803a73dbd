package main

// #cgo LDFLAGS: -static-libgcc -ldl
// #include <stdlib.h>
// #include "record.h"
import "C"

import (
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/tools/libmpi/internal/abi"
)

//export tandemLocate
func tandemLocate(id C.int, frames *C.word) C.int {
	(*abi.Frames)(unsafe.Pointer(frames)).Locate(int(id))
	return 0
}

//export tandemEnterRecorded
func tandemEnterRecorded(id C.int, entry *C.word) C.int {
	return C.int((*abi.Entry)(unsafe.Pointer(entry)).Enter(int(id)))
}

func init() {
	_ = [1]int{}[unsafe.Sizeof(abi.Recording{})-C.sizeof_struct_recording] // they must agree
	abi.ServeRecording((*abi.Recording)(unsafe.Pointer(&C.tandem_recording)), func(name string) abi.Addr {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return abi.Addr(C.tandem_export(text))
	})
	callsite.Foreign = func() callsite.Site {
		var f abi.Frames
		return f.Site(int(C.tandem_where((*C.struct_frames)(unsafe.Pointer(&f)))))
	}
}
