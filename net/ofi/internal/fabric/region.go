package fabric

import (
	"errors"
	"math/rand/v2"

	"github.com/tandem-mpi/tandem/internal/sys/gomem"
)

const (
	localAccess = fiSend | fiRecv | fiRead | fiWrite
	// keyTries is ample even for keys of two bytes.
	keyTries = 16
)

// A Region is registered memory. It does not keep that from the garbage collector.
type Region struct {
	// Key is what a peer needs to read and write it.
	Key uint64

	endpoint   *Endpoint
	mr         *fidMr
	descriptor uintptr
	origin     uint64 // the address that peers call 0
}

// Register opens mem, which is on the heap or not Go's, to this endpoint and its peers.
func (e *Endpoint) Register(mem []byte) (*Region, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.register(mem, localAccess|fiRemoteRead|fiRemoteWrite)
}

func (e *Endpoint) register(mem []byte, access uintptr) (*Region, error) {
	r := &Region{endpoint: e}
	e.regions[r] = struct{}{} // which also puts it on the heap
	result := -fiEnokey
	for try := 0; try < keyTries && result == -fiEnokey; try++ {
		// A key that cannot be guessed keeps out others who reach the endpoint.
		key := uintptr(rand.Uint64() & e.keyMask)
		result = e.call(e.domain.mr.reg, at(e.domain), at(&mem[0]), uintptr(len(mem)), access, 0, key, 0, at(&r.mr), 0)
	}
	if result < 0 {
		delete(e.regions, r)
		return nil, e.library.failure("fi_mr_reg", result)
	}
	if err := r.enable(access != localAccess); err != nil {
		return nil, errors.Join(err, r.close())
	}
	if r.Key, r.descriptor = r.mr.key, r.mr.memDesc; e.mrMode&fiMRVirtAddr == 0 {
		r.origin = gomem.Address(mem)
	}
	return r, nil
}

func (r *Region) enable(remote bool) error {
	if e := r.endpoint; e.mrMode&fiMREndpoint != 0 {
		if err := e.library.failure("fi_mr_bind", e.call(r.mr.ops.bind, at(r.mr), at(e.ep), 0)); err != nil {
			return err
		}
		if err := e.library.failure("fi_mr_enable", e.call(r.mr.ops.control, at(r.mr), fiEnable, 0)); err != nil {
			return err
		}
	}
	if remote && r.mr.key == fiKeyNotavail {
		return errors.New("fi_mr_key: the region has no key of 64 bits")
	}
	return nil
}

// Remote returns the address by which peers name a part of the region.
func (r *Region) Remote(part []byte) uint64 { return gomem.Address(part) - r.origin }

// Close ends the registration, unless the endpoint's Close has.
func (r *Region) Close() error {
	r.endpoint.mu.Lock()
	defer r.endpoint.mu.Unlock()
	return r.close()
}

func (r *Region) close() error {
	if _, open := r.endpoint.regions[r]; !open {
		return nil
	}
	delete(r.endpoint.regions, r)
	return r.endpoint.closeObject(&r.mr.fid)
}
