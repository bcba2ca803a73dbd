package rdma

import (
	"fmt"
	"math"

	"github.com/tandem-mpi/tandem/internal/sys/gomem"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/regcache"
	"github.com/tandem-mpi/tandem/net/verbs"
)

const rights = verbs.LocalWrite | verbs.RemoteWrite | verbs.RemoteRead

type entry = regcache.Entry[*verbs.MemoryRegion]

// register is the cache's way to the device.
func (t *module) register(mem []byte, weakly bool) (*verbs.MemoryRegion, uint64, error) {
	register := t.domain.Register
	if weakly {
		register = t.domain.RegisterWeak
	}
	region, err := register(mem, rights)
	if err != nil {
		return nil, 0, err
	}
	return region, uint64(region.RemoteKey()), nil
}

// A transfer is what is still to be posted of a Read or a Write.
type transfer struct {
	opcode verbs.Opcode
	local  []byte
	addr   uint64
	key    uint32
	token  uint64
	begun  bool
	held   *entry // local's registration; without one, the bytes go through send slots
}

func (e *endpoint) Register(mem []byte) (transport.Region, bool) {
	held := e.t.cache.Acquire(mem)
	if held == nil {
		return transport.Region{}, false
	}
	return transport.Region{Addr: gomem.Address(mem), Key: held.Key, Size: len(mem)}, true
}

func (e *endpoint) Deregister(r transport.Region) { e.t.cache.Release(r.Key) }

func (e *endpoint) Access(r transport.Region) transport.Access {
	if r.Key == 0 || r.Key > math.MaxUint32 {
		return transport.NoAccess
	}
	return transport.DeviceAccess
}

func (e *endpoint) Read(dst []byte, from transport.Region, offset int, token uint64) {
	e.transfer(verbs.Read, dst, from, offset, token)
}

func (e *endpoint) Write(src []byte, to transport.Region, offset int, token uint64) {
	e.transfer(verbs.Write, src, to, offset, token)
}

func (e *endpoint) transfer(opcode verbs.Opcode, local []byte, r transport.Region, offset int, token uint64) {
	if e.Access(r) == transport.NoAccess || offset < 0 || offset > r.Size || len(local) > r.Size-offset {
		e.t.receiver.Transferred(token, fmt.Errorf("%d bytes at offset %d lie outside what rank %d registered", len(local), offset, e.peer))
		return
	}
	e.waiting = append(e.waiting, transfer{opcode: opcode, local: local, addr: r.Addr + uint64(offset), key: uint32(r.Key), token: token})
	e.pump()
}

// pump posts as much of the waiting transfers as there is room for.
func (e *endpoint) pump() {
	for len(e.waiting) > 0 && !e.ended && e.connected() && e.postPart(&e.waiting[0]) {
		if len(e.waiting[0].local) > 0 {
			continue
		}
		if e.waiting[0] = (transfer{}); len(e.waiting) == 1 {
			e.waiting = e.waiting[:0] // keeps the storage
		} else {
			e.waiting = e.waiting[1:]
		}
	}
}

// postPart posts the next request of a transfer, and reports whether there was room.
func (e *endpoint) postPart(x *transfer) bool {
	if !x.begun && len(x.local) > slotSize {
		x.held = e.t.cache.Acquire(x.local)
	}
	x.begun = true
	s := step{token: x.token, held: x.held}
	data, key := x.local[:min(len(x.local), verbs.MaxMessage)], e.key
	if x.held != nil {
		key = x.held.Region.LocalKey()
	} else if slot := e.sendSlot(); slot == nil {
		return false
	} else if data = slot[:min(len(x.local), slotSize)]; x.opcode == verbs.Write {
		copy(data, x.local)
	} else {
		s.dst, s.src = x.local, data
	}
	s.last = len(data) == len(x.local)
	if !e.post(&verbs.SendRequest{Opcode: x.opcode, Signaled: true, RemoteAddr: x.addr, RemoteKey: x.key}, data, key, s) {
		return false
	}
	x.local, x.addr = x.local[len(data):], x.addr+uint64(len(data))
	return true
}

func (e *endpoint) finishStep() {
	at := &e.steps[e.stepsDone%sendDepth]
	s := *at
	*at = step{}
	if e.stepsDone++; e.stepsDone == 1 {
		e.credits += e.t.withheld
	}
	copy(s.dst, s.src)
	e.slotsFreed = s.slotsUsed
	if !s.last {
		return
	}
	e.t.letGo(s.held)
	e.t.receiver.Transferred(s.token, nil)
}
