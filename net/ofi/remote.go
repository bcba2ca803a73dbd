package ofi

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/regcache"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// A transfer is a Read or a Write.
type transfer struct {
	write  bool
	local  []byte // kept alive until the provider has done with it
	posted int    // bytes of local
	addr   uint64
	key    uint64
	token  uint64
	held   *regcache.Entry[*fabric.Region] // local's registration; without one, the bytes go through slots
	users  int                             // its operations, and the list that it waits in
	err    error
	link   list.Link[transfer]
}

// register is the cache's way to the provider, whose regions are all weak.
func (t *module) register(mem []byte, _ bool) (*fabric.Region, uint64, error) {
	region, err := t.fabric.Register(mem)
	if err != nil {
		return nil, 0, err
	}
	return region, region.Key, nil
}

func (e *endpoint) Register(mem []byte) (transport.Region, bool) {
	held := e.t.cache.Acquire(mem)
	if held == nil {
		return transport.Region{}, false
	}
	return transport.Region{Addr: held.Region.Remote(mem), Key: held.Key, Size: len(mem)}, true
}

func (e *endpoint) Deregister(r transport.Region) { e.t.cache.Release(r.Key) }

func (e *endpoint) Access(transport.Region) transport.Access { return transport.DeviceAccess }

func (e *endpoint) Read(dst []byte, from transport.Region, offset int, token uint64) {
	e.transfer(false, dst, from, offset, token)
}

func (e *endpoint) Write(src []byte, to transport.Region, offset int, token uint64) {
	e.transfer(true, src, to, offset, token)
}

func (e *endpoint) transfer(write bool, local []byte, r transport.Region, offset int, token uint64) {
	t := e.t
	if offset < 0 || offset > r.Size || len(local) > r.Size-offset {
		t.receiver.Transferred(token, fmt.Errorf("%d bytes at offset %d lie outside what rank %d registered", len(local), offset, e.peer))
		return
	}
	if len(local) == 0 {
		t.receiver.Transferred(token, nil)
		return
	}
	x := t.transfers.Get()
	if x == nil {
		x = new(transfer)
	}
	*x = transfer{write: write, local: local, addr: r.Addr + uint64(offset), key: r.Key, token: token, users: 1}
	if x.link.Owner = x; len(local) > t.fabric.MaxMessage {
		x.held = t.cache.Acquire(local)
	}
	e.waiting.Push(&x.link)
	e.connected()
	e.pump()
}

// postTransfers reports whether there was room for all of them.
func (e *endpoint) postTransfers() (done bool) {
	for x := e.waiting.First(); x != nil; x = e.waiting.First() {
		slot, ok := e.nextSlot((e.t.share + 1) / 2) // the rest is for messages
		if !ok {
			return false
		}
		switch err := e.postPart(x, slot); {
		case errors.Is(err, fabric.ErrAgain):
			return false
		case err != nil:
			e.waiting.Remove(&x.link)
			e.t.postpone(func() { e.moved(x, err) })
		case x.posted == len(x.local):
			e.waiting.Remove(&x.link)
			x.users--
		}
	}
	return true
}

func (e *endpoint) postPart(x *transfer, slot int) (err error) {
	f, op := e.t.fabric, operation{transfer: x}
	rest := x.local[x.posted:]
	part, region := rest[:min(len(rest), f.MaxTransfer)], (*fabric.Region)(nil)
	if x.held != nil {
		region = x.held.Region
	} else if part = f.Buffer(slot)[:min(len(rest), f.MaxMessage)]; x.write {
		copy(part, rest)
	} else {
		op.dst = rest[:len(part)]
	}
	if target := (fabric.Target{Peer: e.address, Addr: x.addr + uint64(x.posted), Key: x.key}); x.write {
		err = f.Write(slot, part, region, target)
	} else {
		err = f.Read(slot, part, region, target)
	}
	if e.t.pacer.Warm(); err == nil {
		e.take(op)
		x.posted += len(part)
		x.users++
	}
	return err
}

// moved ends one use of a transfer, and with the last the transfer itself.
func (e *endpoint) moved(x *transfer, err error) {
	x.err = cmp.Or(x.err, err)
	if token, err := x.token, x.err; e.release(x) && !e.buried {
		e.t.receiver.Transferred(token, err)
	}
}

func (e *endpoint) release(x *transfer) (last bool) {
	if x.users--; x.users > 0 {
		return false
	}
	if x.held != nil {
		e.t.cache.Release(x.held.Key)
	}
	x.local, x.held = nil, nil
	e.t.transfers.Put(&x.link)
	return true
}
