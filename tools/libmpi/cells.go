package main

// #include "cells.h"
import "C"

import "github.com/tandem-mpi/tandem/tools/libmpi/internal/abi"

func init() {
	abi.CountCell = func(value abi.Addr, change int) { C.tandem_count_cell(C.intptr_t(value), C.int(change)) }
}
