package abi

import (
	"strconv"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Win is a window with what C adds to it.
type Win struct {
	site
	*core.Window
	scattered  bool // this rank has let the parts lie apart
	attributes core.Attributes[Handle]
}

// bytes is span for memory that is known by its address even if it is empty.
func (p Addr) bytes(size int) []byte {
	if size < 0 {
		fail(mpierr.Size, "memory cannot have %d bytes; give zero or more", size)
	}
	if size == 0 && p >= firstPage {
		return p.span(0, 1)[:0]
	}
	return p.span(0, size)
}

// newWin has describe complete the spec. If that fails, all ranks do.
func (c *Comm) newWin(flavor rma.Flavor, describe func(*rma.Spec)) (*Win, error) {
	spec := c.WindowSpec(flavor)
	func() {
		defer keep(&spec.Err)
		describe(&spec)
	}()
	window, err := c.NewWindow(spec)
	if err != nil {
		return nil, err
	}
	w := wins.add(&Win{Window: window, scattered: spec.Scattered})
	setShortcut(w.handle, shortcut{w.handle, window.Window})
	return w, nil
}

func mpiWinCreate(base Addr, size, unit int, _ *Info, c *Comm) (*Win, error) {
	return c.newWin(rma.Created, func(s *rma.Spec) { s.Mem, s.Unit = base.bytes(size), unit })
}

func mpiWinCreateDynamic(_ *Info, c *Comm) (*Win, error) {
	return c.newWin(rma.Dynamic, func(*rma.Spec) {})
}

func (c *Comm) allocateWin(flavor rma.Flavor, size, unit int, info *Info) (Addr, *Win, error) {
	w, err := c.newWin(flavor, func(s *rma.Spec) {
		s.Size, s.Unit = size, unit
		memoryHints(info.hints()).shape(s)
	})
	if err != nil {
		return 0, nil, err
	}
	mem, _ := w.Local()
	return startOf(mem), w, nil
}

func mpiWinAllocate(size, unit int, info *Info, c *Comm) (Addr, *Win, error) {
	return c.allocateWin(rma.Allocated, size, unit, info)
}

func mpiWinAllocateShared(size, unit int, info *Info, c *Comm) (Addr, *Win, error) {
	return c.allocateWin(rma.Shared, size, unit, info)
}

func mpiWinFree(h *Handle) error {
	w := wins.get(*h)
	check(w.CheckFree())
	check(w.attributes.Clear(w.handle))
	err := w.Free()
	if w.Check() != nil {
		w.close()
		setShortcut(*h, shortcut{})
		wins.free(h)
	}
	return w.own(err)
}

func mpiWinSharedQuery(w *Win, rank int) (size, unit int, base Addr, err error) {
	mem, unit, err := w.SharedQuery(rank)
	if len(mem) == 0 && w.scattered { // it marks no place among the others
		mem = nil
	}
	return len(mem), unit, startOf(mem), err
}

func mpiWinAttach(w *Win, base Addr, size int) error {
	_, err := w.Attach(base.bytes(size))
	return err
}

func mpiWinDetach(w *Win, base Addr) error      { return w.Detach(base.bytes(0)) }
func mpiWinGetGroup(w *Win) (core.Group, error) { return w.Group(), w.Check() }
func mpiWinSetName(w *Win, name string) error   { return w.SetName(name) }

func mpiWinGetName(h Handle, to Addr) int {
	name := "MPI_WIN_NULL"
	if h != MPI_WIN_NULL {
		name = wins.get(h).Name()
	}
	return to.setText(name, MPI_MAX_OBJECT_NAME)
}

// No hint changes a window once it exists: its guarantees are always the strongest.
func mpiWinSetInfo(w *Win, _ *Info) error { return w.Check() }

func mpiWinGetInfo(w *Win) *Info {
	check(w.Check())
	hints := map[string]string{"no_locks": "false", "accumulate_ordering": "rar,raw,war,waw", "accumulate_ops": "same_op_no_op"}
	if w.Flavor() == rma.Shared {
		hints[noncontiguousHint] = strconv.FormatBool(w.scattered)
	}
	return newInfo(hints)
}

func mpiWinFence(a rma.Assert, w *Win) error           { return w.Fence(a) }
func mpiWinPost(g *Group, a rma.Assert, w *Win) error  { return w.Post(g.Group, a) }
func mpiWinStart(g *Group, a rma.Assert, w *Win) error { return w.Start(g.Group, a) }
func mpiWinComplete(w *Win) error                      { return w.Complete() }
func mpiWinWait(w *Win) error                          { return w.Wait() }
func mpiWinTest(w *Win) (bool, error)                  { return w.Test() }

func mpiWinLock(kind rma.LockType, rank int, a rma.Assert, w *Win) error {
	return w.Lock(kind, rank, a)
}

func mpiWinUnlock(rank int, w *Win) error      { return w.Unlock(rank) }
func mpiWinLockAll(a rma.Assert, w *Win) error { return w.LockAll(a) }
func mpiWinUnlockAll(w *Win) error             { return w.UnlockAll() }
func mpiWinFlush(rank int, w *Win) error       { return w.Flush(rank) }
func mpiWinFlushAll(w *Win) error              { return w.FlushAll() }
func mpiWinFlushLocal(rank int, w *Win) error  { return w.FlushLocal(rank) }
func mpiWinFlushLocalAll(w *Win) error         { return w.FlushLocalAll() }
func mpiWinSync(w *Win) error                  { return w.Sync() }
