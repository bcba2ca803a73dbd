package fabric

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	// slotSize is the longest message that ofi_rxm sends in one piece.
	slotSize    = 16 << 10
	maxSends    = 256
	maxReceives = 2 * Batch
	contextSize = 64 // that of struct fi_context2

	// maxTransfer bounds the parts of a transfer, behind which a heartbeat may have to queue.
	maxTransfer = 1 << 20
	maxName     = 256
)

// An Endpoint sends to and receives from any number of peers. Each operation under way
// has a slot: a number, a buffer and a context. Methods are safe from any goroutine.
type Endpoint struct {
	// Sends is the number of slots for sends, reads and writes. They come first.
	Sends int
	// Receives is the number of slots for receives.
	Receives int
	// MaxMessage is the size of a slot's buffer.
	MaxMessage int
	// MaxTransfer is the most bytes for one Read or Write.
	MaxTransfer int
	// Name is what a peer passes to Insert.
	Name []byte

	library  *Library
	mrMode   uint32
	keyMask  uint64
	inject   int
	memory   []byte // the slots' buffers, and then their contexts
	contexts uintptr
	slots    *Region
	waitFD   int // or -1
	alarm    int // an eventfd that ends a Sleep

	mu sync.Mutex
	caller
	fabric  *fidFabric
	domain  *fidDomain
	av      *fidAv
	cq      *fidCq
	ep      *fidEp
	regions map[*Region]struct{}
	done    []Completion // read from the provider, and not yet returned by Poll
	entries [Batch]fiCqMsgEntry
	message message
}

// Open opens an offer, for at most so many peers.
func (l *Library) Open(o Offer, peers int) (*Endpoint, error) {
	// Traffic does not wake the descriptors of psm2, psm3 and opx, unless a thread of theirs runs.
	if !strings.HasPrefix(o.Provider, "psm") && o.Provider != "opx" {
		if e, err := l.open(o.info, peers, fiWaitFD); err == nil {
			return e, nil
		}
	}
	return l.open(o.info, peers, fiWaitNone)
}

func (l *Library) open(info *fiInfo, peers int, wait uint32) (*Endpoint, error) {
	e := &Endpoint{library: l, waitFD: -1, alarm: -1, regions: map[*Region]struct{}{}, done: make([]Completion, 0, Batch)}
	e.adopt(info)
	err := e.enable(info, peers, wait)
	if err == nil {
		err = e.makeSlots()
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// adopt takes over the provider's limits and modes.
func (e *Endpoint) adopt(info *fiInfo) {
	e.Sends, e.Receives = int(min(info.txAttr.size, maxSends)), int(min(info.rxAttr.size, maxReceives))
	e.MaxTransfer = int(min(info.epAttr.maxMsgSize, maxTransfer))
	e.inject = int(min(info.txAttr.injectSize, slotSize))
	e.MaxMessage = min(e.MaxTransfer, slotSize)
	if e.mrMode = info.domainAttr.mrMode; e.mrMode == fiMRBasic {
		e.mrMode = fiMRVirtAddr | fiMRAllocated | fiMRProvKey
	}
	e.keyMask = 1<<min(8*info.domainAttr.mrKeySize, 63) - 1
}

func (e *Endpoint) enable(info *fiInfo, peers int, wait uint32) (err error) {
	c := &e.caller
	defer c.pinner.Unpin()
	step := func(call string, f function, args ...uintptr) bool {
		err = e.library.failure(call, c.call(f, args...))
		return err == nil
	}
	// Only writes need delivery, which the search has asked for. Sends should not wait for it.
	info.txAttr.opFlags = 0
	av := &fiAvAttr{kind: info.domainAttr.avType, count: uintptr(peers)}
	// Some providers cannot tell when this queue overflows. An injected send may fail into it too.
	cq := &fiCqAttr{size: info.txAttr.size + info.rxAttr.size, format: fiCQFormatMsg, waitObj: wait}
	name, length, fd := new([maxName]byte), new(uintptr(maxName)), new(int32(-1))
	ok := create(e, &e.fabric, step, "fi_fabric", e.library.fabric, at(info.fabricAttr)) &&
		create(e, &e.domain, step, "fi_domain", e.fabric.ops.domain, at(e.fabric), at(info)) &&
		create(e, &e.av, step, "fi_av_open", e.domain.ops.avOpen, at(e.domain), lend(c, av)) &&
		create(e, &e.cq, step, "fi_cq_open", e.domain.ops.cqOpen, at(e.domain), lend(c, cq)) &&
		create(e, &e.ep, step, "fi_endpoint", e.domain.ops.endpoint, at(e.domain), at(info)) &&
		step("fi_ep_bind", e.ep.fid.ops.bind, at(e.ep), at(e.av), 0) &&
		step("fi_ep_bind", e.ep.fid.ops.bind, at(e.ep), at(e.cq), fiSend|fiRecv) &&
		step("fi_enable", e.ep.fid.ops.control, at(e.ep), fiEnable, 0) &&
		step("fi_getname", e.ep.cm.getname, at(e.ep), lend(c, name), lend(c, length)) &&
		(wait == fiWaitNone || step("fi_control", e.cq.fid.ops.control, at(e.cq), fiGetwait, lend(c, fd)))
	if ok {
		e.Name, e.waitFD = name[:*length], int(*fd)
		e.alarm, err = unix.Eventfd(0, unix.EFD_CLOEXEC)
	}
	return err
}

// create is a step whose last arguments are a place for a new object, and a context.
// One that fails may leave anything in that place.
func create[T any](e *Endpoint, object **T, step func(string, function, ...uintptr) bool, call string, f function, args ...uintptr) bool {
	ok := step(call, f, append(args, lend(&e.caller, object), 0)...)
	if !ok {
		*object = nil
	}
	return ok
}

// makeSlots maps their memory apart from Go's heap, since the provider keeps pointers into it.
func (e *Endpoint) makeSlots() (err error) {
	n := e.Sends + e.Receives
	if e.memory, err = unix.Mmap(-1, 0, n*(slotSize+contextSize), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS); err != nil {
		return err
	}
	e.contexts = at(&e.memory[n*slotSize])
	if e.slots, err = e.register(e.memory[:n*slotSize], localAccess); err != nil {
		return fmt.Errorf("%w, for %d bytes, which ulimit -l must allow", err, n*slotSize)
	}
	return nil
}

// Insert makes a peer's Name known.
func (e *Endpoint) Insert(name []byte) (Address, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.pinner.Unpin()
	var padded [maxName + 1]byte // the provider knows the length, or looks for a zero
	copy(padded[:maxName], name)
	var address Address
	result := e.call(e.av.ops.insert, at(e.av), lend(&e.caller, &padded), 1, lend(&e.caller, &address), 0, 0)
	if result == 0 {
		result = -int(unix.EADDRNOTAVAIL)
	}
	return address, e.library.failure("fi_av_insert", result)
}

// Close drops the operations that are under way, and closes all regions. No other call may
// be under way, and only those of a Region may follow.
func (e *Endpoint) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var objects []*fid // in the order of their closing
	for r := range e.regions {
		objects = append(objects, &r.mr.fid)
	}
	clear(e.regions)
	switch {
	case e.ep == nil:
	case e.mrMode&fiMREndpoint == 0:
		objects = slices.Insert(objects, 0, &e.ep.fid)
	default: // its regions must go first, and their receives before them
		for slot := e.Sends; e.slots != nil && slot < e.Sends+e.Receives; slot++ {
			e.cancel(slot)
		}
		for range e.Receives {
			e.done = e.done[:0]
			e.fill()
		}
		objects = append(objects, &e.ep.fid)
	}
	for _, address := range []uintptr{at(e.cq), at(e.av), at(e.domain), at(e.fabric)} {
		if address != 0 {
			objects = append(objects, pointer[fid](address))
		}
	}
	e.ep, e.cq, e.av, e.domain, e.fabric = nil, nil, nil, nil, nil
	for _, object := range objects {
		if err := e.closeObject(object); err != nil {
			return err // the provider may still use the memory
		}
	}
	if e.alarm >= 0 {
		unix.Close(e.alarm)
	}
	if e.memory == nil {
		return nil
	}
	return unix.Munmap(e.memory)
}

func (e *Endpoint) closeObject(object *fid) error {
	return e.library.failure("fi_close", e.call(object.ops.close, at(object)))
}
