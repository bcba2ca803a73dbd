package mpi

import (
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/p2p"
)

// unwrapRequests views reqs as the engine's requests, each a Request's one field.
func unwrapRequests(reqs []Request) []p2p.Request {
	return unsafe.Slice((*p2p.Request)(unsafe.Pointer(unsafe.SliceData(reqs))), len(reqs))
}
