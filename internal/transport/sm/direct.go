package sm

import (
	"errors"

	"github.com/tandem-mpi/tandem/cma"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

var errOutOfReach = errors.New("sm: the peer's memory is out of reach")

// A card is a rank's CMA token, then the length and the text of its heap's
// address. It is written before the barrier that ends New, and never again.
func (t *module) writeCard(launcher int) {
	card := t.layout.card(t.local)
	if t.useCMA {
		if launcher == 0 {
			launcher = cma.Anyone
		}
		_ = cma.Allow(launcher) // if Yama still refuses, the peers' probes say so
		token := cma.Self()
		copy(card, token[:])
	}
	card[len(cma.Token{})] = byte(copy(card[len(cma.Token{})+1:], t.heap.Address()))
}

// direct is what an endpoint has learnt about reaching its peer's memory.
//
// A region with Key 0 is ordinary memory at Addr. Any other lies in the piece
// Key of the peer's heap, at offset Addr.
type direct struct {
	probed bool
	pid    int // 0 unless CMA works
	heap   *heap.Peer
}

func (d *direct) close() error {
	if d.heap == nil {
		return nil
	}
	return d.heap.Close()
}

func (ep *endpoint) Process() (pid int, ok bool) {
	d := &ep.direct
	if !d.probed {
		d.probed = true
		token := cma.Token(ep.card)
		if ep.t.useCMA && token != (cma.Token{}) && cma.Probe(token) == nil {
			d.pid = token.PID()
		}
	}
	return d.pid, d.pid != 0
}

func (ep *endpoint) Mappable(mem []byte) bool {
	_, _, ok := ep.t.heap.Locate(mem)
	return ok
}

func (ep *endpoint) Register(mem []byte) (transport.Region, bool) {
	if piece, offset, ok := ep.t.heap.Locate(mem); ok {
		return transport.Region{Addr: uint64(offset), Key: piece, Size: len(mem)}, true
	}
	return transport.Region{Addr: uint64(cma.Address(mem)), Size: len(mem)}, ep.t.useCMA
}

func (ep *endpoint) Deregister(transport.Region) {}

func (ep *endpoint) Map(r transport.Region) []byte {
	if r.Key == 0 {
		return nil
	}
	if ep.direct.heap == nil {
		address := ep.card[len(cma.Token{}):]
		ep.direct.heap = heap.Dial(string(address[1:][:min(int(address[0]), len(address)-1)]))
	}
	piece, err := ep.direct.heap.Map(r.Key)
	if err != nil || r.Addr > uint64(len(piece)) || uint64(r.Size) > uint64(len(piece))-r.Addr {
		return nil
	}
	return piece[r.Addr:][:r.Size]
}

func (ep *endpoint) Access(r transport.Region) transport.Access {
	if ep.Map(r) != nil {
		return transport.MappedAccess
	}
	if r.Key == 0 {
		if _, ok := ep.Process(); ok {
			return transport.KernelAccess
		}
	}
	return transport.NoAccess
}

func (ep *endpoint) Read(dst []byte, from transport.Region, offset int, token uint64) {
	ep.t.receiver.Transferred(token, ep.transfer(dst, from, offset, false))
}

func (ep *endpoint) Write(src []byte, to transport.Region, offset int, token uint64) {
	ep.t.receiver.Transferred(token, ep.transfer(src, to, offset, true))
}

func (ep *endpoint) transfer(local []byte, r transport.Region, offset int, write bool) error {
	if offset < 0 || r.Size < len(local) || offset > r.Size-len(local) {
		return errOutOfReach
	}
	if mem := ep.Map(r); mem != nil {
		dst, src := local, mem[offset:][:len(local)]
		if write {
			dst, src = src, dst
		}
		memcopy.FromPeer(dst, src, r.Size)
		return nil
	}
	if ep.Access(r) != transport.KernelAccess {
		return errOutOfReach
	}
	move := cma.Read
	if write {
		move = cma.Write
	}
	err := move(ep.direct.pid, local, uintptr(r.Addr)+uintptr(offset))
	if err != nil {
		ep.direct.probed, ep.direct.pid = false, 0 // the permission may be gone
	}
	return err
}
