package verbs

import (
	"errors"
	"fmt"
	"weak"

	"github.com/tandem-mpi/tandem/internal/sys/gomem"
)

// Access is a set of rights. Reading locally needs none.
type Access uint8

// The rights, with the values of ibverbs.
const (
	LocalWrite Access = 1 << iota
	RemoteWrite
	RemoteRead
	RemoteAtomic

	allAccess = LocalWrite | RemoteWrite | RemoteRead | RemoteAtomic
)

// ErrForeignMemory is the error of [ProtectionDomain.RegisterWeak] for memory
// that Go does not manage.
var ErrForeignMemory = errors.New("verbs: not Go's memory")

// A ProtectionDomain joins regions and queue pairs: a key works only on the
// pairs of its own domain.
type ProtectionDomain struct{ resource }

// NewProtectionDomain returns an empty domain.
func (d *Device) NewProtectionDomain() *ProtectionDomain {
	return &ProtectionDomain{resource{device: d}}
}

// Close ends the domain. It fails with [ErrBusy] while anything made in it is open.
func (pd *ProtectionDomain) Close() error {
	pd.device.mu.Lock()
	defer pd.device.mu.Unlock()
	return pd.release()
}

// A MemoryRegion is memory that work requests may name by its keys.
type MemoryRegion struct {
	domain *ProtectionDomain
	addr   uint64
	size   int
	access Access
	key    uint32 // the local one

	strong []byte             // the memory, or
	weak   weak.Pointer[byte] // its first byte
	closed bool
}

// remoteBit tells remote keys from local ones, so that mixing them up fails
// here as it may on hardware.
const remoteBit = 1 << 31

// Register makes a region of mem, which is not empty. [RemoteWrite] and
// [RemoteAtomic] require [LocalWrite]. Memory that Go does not manage must stay
// mapped until the region is closed.
func (pd *ProtectionDomain) Register(mem []byte, access Access) (*MemoryRegion, error) {
	return pd.register(&MemoryRegion{strong: mem}, mem, access)
}

// RegisterWeak is like Register, but the region does not keep mem from the
// garbage collector, which suits a cache of regions. Once mem is collected its
// keys are invalid, even if other memory takes its address.
func (pd *ProtectionDomain) RegisterWeak(mem []byte, access Access) (*MemoryRegion, error) {
	mr := new(MemoryRegion)
	if len(mem) > 0 {
		if !gomem.Managed(&mem[0]) {
			return nil, ErrForeignMemory
		}
		mr.weak = weak.Make(&mem[0])
	}
	return pd.register(mr, mem, access)
}

func (pd *ProtectionDomain) register(mr *MemoryRegion, mem []byte, access Access) (*MemoryRegion, error) {
	switch {
	case len(mem) == 0:
		return nil, fmt.Errorf("%w: a region cannot be empty", ErrInvalid)
	case access&^allAccess != 0:
		return nil, fmt.Errorf("%w: unknown rights %#x", ErrInvalid, access)
	case access&(RemoteWrite|RemoteAtomic) != 0 && access&LocalWrite == 0:
		return nil, fmt.Errorf("%w: RemoteWrite and RemoteAtomic require LocalWrite", ErrInvalid)
	}
	d := pd.device
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := pd.usable(); err != nil {
		return nil, err
	}
	mr.domain, mr.addr, mr.size, mr.access = pd, gomem.Address(mem), len(mem), access
	// Keys count up, so that a stale one stays invalid for as long as possible.
	for mr.key == 0 || d.regions[mr.key] != nil {
		d.lastKey = (d.lastKey + 1) &^ remoteBit
		mr.key = d.lastKey
	}
	d.regions[mr.key] = mr
	pd.users++
	return mr, nil
}

// LocalKey returns the key for this device's own requests.
func (mr *MemoryRegion) LocalKey() uint32 { return mr.key }

// RemoteKey returns the key for peers' requests.
func (mr *MemoryRegion) RemoteKey() uint32 { return mr.key | remoteBit }

// Addr returns the address of the region's first byte, as peers name it.
func (mr *MemoryRegion) Addr() uint64 { return mr.addr }

// Bytes returns the region's memory, or nil if that has been collected or the
// region is closed.
func (mr *MemoryRegion) Bytes() []byte {
	mr.domain.device.mu.Lock()
	defer mr.domain.device.mu.Unlock()
	return mr.bytes()
}

func (mr *MemoryRegion) bytes() []byte {
	if first := mr.weak.Value(); first != nil {
		return bytesFrom(first, mr.size)
	}
	return mr.strong
}

// Close invalidates the keys. Requests that still use them fail.
func (mr *MemoryRegion) Close() error {
	mr.domain.device.mu.Lock()
	defer mr.domain.device.mu.Unlock()
	if mr.closed {
		return ErrClosed
	}
	mr.destroy()
	return nil
}

func (mr *MemoryRegion) destroy() {
	mr.closed, mr.strong, mr.weak = true, nil, weak.Pointer[byte]{}
	delete(mr.domain.device.regions, mr.key)
	mr.domain.users--
}

// resolve checks an access of size bytes, more than none, under a local key.
func (pd *ProtectionDomain) resolve(key uint32, addr uint64, size int, need Access) (piece, bool) {
	mr := pd.device.regions[key]
	if mr == nil || mr.domain != pd || mr.access&need != need {
		return piece{}, false
	}
	mem := mr.bytes()
	offset := addr - mr.addr // huge if addr lies before the region
	if offset > uint64(len(mem)) || size > len(mem)-int(offset) {
		return piece{}, false
	}
	return piece{mr, mem[offset:][:size]}, true
}

// A Segment is a local buffer of a work request. Data must lie within the
// region whose local key is Key.
type Segment struct {
	Data []byte
	Key  uint32
}

// measure returns the total size of a request's segments.
func measure(segments []Segment) (int, error) {
	if len(segments) > MaxSegments {
		return 0, fmt.Errorf("%w: %d segments exceed %d", ErrInvalid, len(segments), MaxSegments)
	}
	size := 0
	for _, s := range segments {
		size += len(s.Data)
	}
	if size > MaxMessage {
		return 0, fmt.Errorf("%w: a request of %d bytes exceeds %d", ErrInvalid, size, MaxMessage)
	}
	return size, nil
}

// piece is checked memory, with the region that must stay open for its use.
// The device's own memory has no region.
type piece struct {
	region *MemoryRegion
	data   []byte
}

// cursor walks through the pieces of one request, none of which is empty.
type cursor struct {
	pieces []piece
	at     int // the piece that is next
	left   int // bytes to go; the pieces may hold more
}

// gather points the cursor at local segments, and reports whether their keys allow that.
func (c *cursor) gather(pd *ProtectionDomain, segments []Segment, need Access) bool {
	c.reset()
	for _, s := range segments {
		if len(s.Data) == 0 {
			continue
		}
		p, ok := pd.resolve(s.Key, gomem.Address(s.Data), len(s.Data), need)
		if !ok {
			return false
		}
		c.add(p)
	}
	return true
}

func (c *cursor) add(p piece) {
	c.pieces = append(c.pieces, p)
	c.left += len(p.data)
}

// reset also lets go of the memory.
func (c *cursor) reset() {
	clear(c.pieces)
	*c = cursor{pieces: c.pieces[:0]}
}

// next returns the next bytes, of which some must be left, or nil if their
// region has been closed.
func (c *cursor) next() []byte {
	p := c.pieces[c.at]
	if p.region != nil && p.region.closed {
		return nil
	}
	return p.data[:min(len(p.data), c.left)]
}

func (c *cursor) advance(n int) {
	p := &c.pieces[c.at]
	c.left -= n
	if p.data = p.data[n:]; len(p.data) == 0 {
		c.at++
	}
}
