package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/mpierr"
)

func (w *Window) needDynamic() error {
	if w.flavor != Dynamic {
		return mpierr.RMAFlavor.Errorf("only a dynamic window can attach and detach memory")
	}
	return nil
}

// Attach adds mem to a dynamic window, and keeps it alive. It returns its address,
// which is the displacement by which all ranks name it.
func (w *Window) Attach(mem []byte) (addr int, err error) {
	err = w.change(func(*epochs) error {
		if err := w.needDynamic(); err != nil {
			return err
		}
		// The region makes mem escape, so it is not on a stack, which could move.
		r := ownRegion(int(address(mem)), mem)
		if addr = r.base; r.size == 0 {
			w.empties[addr]++
			return nil
		}
		own := &w.self.regions
		own.mu.Lock()
		defer own.mu.Unlock()
		if !own.add(r) {
			return mpierr.RMAAttach.Errorf("the %d bytes at address %#x overlap memory that is attached already; detach that first", r.size, addr)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return addr, nil
}

// Detach takes out the region that starts where mem does. Once it returns, no
// rank can reach those bytes.
func (w *Window) Detach(mem []byte) error {
	var r *region
	err := w.change(func(*epochs) error {
		addr := int(address(mem))
		if err := w.needDynamic(); err != nil {
			return err
		}
		if n := w.empties[addr]; n != 0 && len(mem) == 0 {
			if w.empties[addr]--; n == 1 {
				delete(w.empties, addr)
			}
		} else if r = w.self.regions.remove(addr); r == nil {
			return mpierr.Base.Errorf("no attached region starts at address %#x; detach the memory that was attached, once", addr)
		}
		return nil
	})
	if r == nil {
		return err
	}
	w.forget(r)
	if w.server == nil {
		return nil
	}
	askers := w.server.takeAskers(r)
	for rank := range askers {
		err = cmp.Or(err, w.linkTo(&w.targets[rank]).post(header{Kind: kindForget, Offset: r.base, Flags: wantsReply}))
	}
	for rank := range askers {
		err = cmp.Or(err, w.targets[rank].link.Load().wait())
	}
	w.conceal(askers)
	w.order()
	return err
}

func (w *Window) conceal(askers map[int]exposure) {
	for rank, e := range askers {
		if e.Exposed != 0 {
			w.engine.Conceal(w.peer(rank), e.Remote)
		}
	}
}
