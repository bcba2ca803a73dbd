package heap

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// pruneSlack is how many mappings a Peer makes before it first looks for dead ones.
const pruneSlack = 8

// Peer is this process's view of another's heap. Its methods are safe from any
// goroutine.
type Peer struct {
	address string
	mapped  atomic.Pointer[mappings] // replaced under mu, never changed; nil at first

	mu     sync.Mutex
	kept   int // how many mappings the last pruning left
	closed bool
}

type mappings map[uint64]*shmfile.File

// Dial returns a view of the heap at address. It makes no system call.
func Dial(address string) *Peer { return &Peer{address: address} }

// Map returns the whole of a piece; the caller checks offsets against its
// length. Only the first call for a piece makes system calls and waits for the
// owner's process. The bytes are valid while the owner has a block in the piece,
// and at most until Close.
func (p *Peer) Map(piece uint64) ([]byte, error) {
	if file := p.current()[piece]; file != nil {
		return file.Mem, nil
	}
	mem, err := p.mapNew(piece)
	if err != nil {
		return nil, fmt.Errorf("mapping piece %d of a peer's shared heap: %w", piece, err)
	}
	return mem, nil
}

func (p *Peer) current() mappings {
	if m := p.mapped.Load(); m != nil {
		return *m
	}
	return nil
}

func (p *Peer) mapNew(piece uint64) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, errClosed
	}
	if file := p.current()[piece]; file != nil {
		return file.Mem, nil
	}
	next := mappings{}
	maps.Copy(next, p.current())
	defer p.mapped.Store(&next)
	if len(next) >= 2*p.kept+pruneSlack { // doubling makes the cost per piece constant
		if err := p.prune(next); err != nil {
			return nil, err
		}
	}
	descriptor, err := fdpass.Fetch(p.address, piece)
	if err != nil {
		return nil, err
	}
	file, err := shmfile.Open(descriptor)
	if err != nil {
		return nil, err
	}
	descriptor.Close() // or every process would hold one for each piece on the node
	file.Prefault()
	next[piece] = file
	return file.Mem, nil
}

// prune unmaps the pieces that the owner has given back. Those hold no block,
// so nobody here is using them, and their ids will not come up again.
func (p *Peer) prune(m mappings) (err error) {
	for id, file := range m {
		if descriptor, failure := fdpass.Fetch(p.address, id); failure == nil {
			descriptor.Close()
		} else if errors.Is(failure, fdpass.ErrNotOffered) {
			delete(m, id)
			err = errors.Join(err, file.Unmap())
		}
	}
	p.kept = len(m)
	return err
}

// Close unmaps every piece.
func (p *Peer) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.current()
	p.mapped.Store(nil)
	p.closed = true
	for _, file := range m {
		err = errors.Join(err, file.Unmap())
	}
	return err
}
