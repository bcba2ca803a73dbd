package main

// #include "layout_gen.h"
// __attribute__((visibility("hidden"))) struct abi_Quick tandem_quick;
import "C"

import (
	"unsafe"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/abi"
)

func init() { abi.ServeQuickPaths((*abi.Quick)(unsafe.Pointer(&C.tandem_quick)), C.LAYOUT_SUM) }
