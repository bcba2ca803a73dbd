package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// enterDynamic is enter for the calls that only a dynamic window has.
func (w *Window) enterDynamic() error {
	err := w.enter()
	if err == nil && w.flavor != Dynamic {
		return w.exit(mpierr.RMAFlavor.Errorf("only a dynamic window can attach and detach memory"))
	}
	return err
}

// Attach adds mem to a dynamic window, and keeps it alive. It returns its address,
// which is the displacement by which all ranks name it.
func (w *Window) Attach(mem []byte) (addr int, err error) {
	if err := w.enterDynamic(); err != nil {
		return 0, err
	}
	defer w.mu.Unlock()
	// The region makes mem escape, so it is not on a stack, which could move.
	r := ownRegion(int(address(mem)), mem)
	if r.size == 0 {
		w.empties[r.base]++
	} else if !w.self.regions.add(r) {
		return 0, mpierr.RMAAttach.Errorf("the %d bytes at address %#x overlap memory that is attached already; detach that first", r.size, r.base)
	}
	return r.base, nil
}

// Detach takes out the region that starts where mem does. Once it returns, no
// rank can reach those bytes.
func (w *Window) Detach(mem []byte) (err error) {
	if err := w.enterDynamic(); err != nil {
		return err
	}
	addr := int(address(mem))
	if n := w.empties[addr]; n != 0 && len(mem) == 0 {
		if w.empties[addr]--; n == 1 {
			delete(w.empties, addr)
		}
		return w.exit(nil)
	}
	w.mu.Unlock()
	r := w.self.regions.remove(addr)
	if r == nil {
		return mpierr.Base.Errorf("no attached region starts at address %#x; detach the memory that was attached, once", addr)
	}
	if w.forget(r); w.server == nil {
		return nil
	}
	w.server.mu.Lock()
	askers := r.askers
	w.server.mu.Unlock()
	var calls []p2p.Request
	for rank := range askers {
		calls = append(calls, w.linkTo(&w.targets[rank]).call(header{Kind: kindForget, Offset: r.base}, nil))
	}
	for _, q := range calls {
		_, failed := q.Wait()
		err = cmp.Or(err, failed)
	}
	w.deregister(askers)
	w.order()
	return err
}

// A share is consecutive units of an operation that lie in one region.
type share struct{ addr, count int }

// shares divides a's packed bytes among t's regions. It fails unless all are attached.
func (w *Window) shares(a *attempt, t *target, unit *datatype.Type) (list []share, err error) {
	for at := 0; at < a.size; at += list[len(list)-1].count * unit.Size() {
		for addr, length := range a.target.Runs(at, a.size-at) {
			r, err := w.resolve(t, addr, addr+unit.TrueExtent())
			if err != nil {
				return nil, err
			}
			s := share{addr, 1}
			if unit.IsRun(2) {
				s.count = min(length, r.base+r.size-addr) / unit.Size()
			}
			list = append(list, s)
			break
		}
	}
	return list, nil
}

// acrossRegions does an operation that no single region holds, as one for each
// share. It stages the data, so o's buffers are free when it returns.
func (w *Window) acrossRegions(o Operation, a attempt, t *target, refusal error) error {
	unit := cmp.Or(a.elem, datatype.Basic(datatype.Byte))
	if a.size == unit.Size() {
		return refusal
	}
	list, err := w.shares(&a, t, unit)
	if err != nil {
		return err
	}
	staged := func() datatype.Buffer {
		count := a.size / unit.Size()
		return datatype.Buffer{Mem: make([]byte, count*unit.Extent()), Count: count, Type: unit}
	}
	part := Operation{Kind: o.Kind, Op: o.Op, Rank: o.Rank, Type: unit}
	if o.Origin.Size() != 0 {
		part.Origin = staged()
		datatype.Copy(&part.Origin, &o.Origin, a.size)
	}
	if o.Kind.fetches() {
		part.Result = staged()
	}
	fetched, pending := part.Result, make([]p2p.Request, len(list))
	for i := 0; err == nil && i < len(list); i++ {
		part.Disp, part.Count = list[i].addr, list[i].count
		part.Origin.Count, part.Result.Count = part.Count, part.Count
		this := part // which start may change
		pending[i], err = w.start(&this, o.Kind.fetches())
		part.Origin.Origin += part.Count * unit.Extent()
		part.Result.Origin += part.Count * unit.Extent()
	}
	for _, q := range pending {
		_, failed := q.Wait()
		err = cmp.Or(err, failed)
	}
	if err == nil && o.Kind.fetches() {
		datatype.Copy(&o.Result, &fetched, a.size)
	}
	return err
}
