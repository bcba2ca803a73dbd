package abi

import (
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/pml"
)

// A Request is an operation that the program has yet to complete or free.
type Request struct {
	object
	active     pml.Request // null while a persistent one is inactive
	site       *site
	persistent *core.Persistent
}

// started gives q a handle. If q has failed already, the call that started it fails.
func started(q pml.Request, s *site) Handle {
	if !q.Pending() {
		if _, _, err := q.Peek(); err != nil {
			_ = q.Free() // q is live, so this succeeds
			check(err)
		}
	}
	return requests.add(&Request{active: q, site: s}).handle
}

func persistent(p *core.Persistent, s *site) Handle {
	return requests.add(&Request{persistent: p, site: s}).handle
}
