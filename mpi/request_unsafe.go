package mpi

import (
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/pml"
)

// unwrapRequests views reqs as the engine's requests, each a Request's one field.
func unwrapRequests(reqs []Request) []pml.Request {
	return unsafe.Slice((*pml.Request)(unsafe.Pointer(unsafe.SliceData(reqs))), len(reqs))
}
