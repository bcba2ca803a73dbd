package mpi

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/race"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Window is memory that the ranks of a communicator open to each other, for
// one-sided communication. Each rank has a part, and an offset counts values of T
// from the start of the target's part.
//
// Operations belong in an epoch, which [Window.Lock], [Window.LockAll],
// [Window.Fence] or [Window.Start] opens. An epoch is the process's: any number of
// goroutines may operate and flush in it. Until a flush or the end of the epoch,
// the program must not write an operation's buffers, nor read those that it fills.
// The target's program takes no part, and may compute meanwhile.
//
// An access outside the window gives [ErrRMARange], and one outside an epoch
// [ErrRMASync]. Nothing is written then.
//
// Making a window and freeing it are collective. Making one fails on all ranks or
// on none.
type Window[T any] struct {
	engine *rma.Window
	window *core.Window
	elem   *datatype.Type
	scalar *datatype.Type // the predefined type that T amounts to, or nil
	dense  bool           // T has no gaps
	adds   bool           // Sum on T has a fast path of its own
	local  []T
	freed  atomic.Bool
	rooms  sync.Pool // of *[3]T, for the values of a fetch that is not direct
}

// A WindowOption adjusts the memory of [AllocateWindow] and [AllocateSharedWindow].
type WindowOption struct{ apply func(*rma.Spec) }

// WithAlignment starts this rank's part on a multiple of bytes, a power of two up
// to 1 GiB. Without it, a part starts on a cache line of its own.
func WithAlignment(bytes int) WindowOption {
	return WindowOption{func(s *rma.Spec) { s.Align = bytes }}
}

// WithDirectory puts the window's file in dir, in place of the setting shm_dir.
// On each node, the choice of the lowest rank counts.
func WithDirectory(dir string) WindowOption {
	return WindowOption{func(s *rma.Spec) { s.Segment.Dir = dir }}
}

// WithHugePages takes the place of the setting hugepages. On each node, the
// choice of the lowest rank counts.
func WithHugePages(mode hugepage.Mode) WindowOption {
	return WindowOption{func(s *rma.Spec) {
		if _, err := hugepage.ParseMode(mode.String()); err != nil {
			s.Err = mpierr.Arg.Errorf("%w", err)
		}
		s.Segment.HugePages = mode
	}}
}

// WithNUMANode puts this rank's part on the NUMA node that the kernel knows by
// that number. Without it, the part lies where the rank runs.
func WithNUMANode(node int) WindowOption {
	return WindowOption{func(s *rma.Spec) { s.OnNode, s.Node = true, node }}
}

// WithNoncontiguous lets the parts of a shared window lie apart, each aligned as
// in any other allocated window. It holds for all ranks if one passes it.
func WithNoncontiguous() WindowOption {
	return WindowOption{func(s *rma.Spec) { s.Scattered = true }}
}

// AllocateWindow returns a window in which this rank has n zero values. It is the
// fastest kind: on one node, operations are loads, stores and hardware atomics.
// If a node lacks the memory, all ranks get [ErrNoMem].
func AllocateWindow[T any](c *Comm, n int, opts ...WindowOption) (*Window[T], error) {
	return allocateWindow[T](c, rma.Allocated, n, opts)
}

// AllocateSharedWindow is [AllocateWindow] for ranks of one node, which can then
// reach each other's parts through [Window.Shared]. Each part starts where the
// last rank's ends, unless [WithNoncontiguous] is given.
func AllocateSharedWindow[T any](c *Comm, n int, opts ...WindowOption) (*Window[T], error) {
	return allocateWindow[T](c, rma.Shared, n, opts)
}

func allocateWindow[T any](c *Comm, flavor rma.Flavor, n int, opts []WindowOption) (*Window[T], error) {
	spec := c.core().WindowSpec(flavor)
	_, spec.Size, spec.Err = sizeOf[T](n)
	for _, o := range opts {
		if o.apply != nil {
			o.apply(&spec)
		}
	}
	return newWindow[T](c, spec)
}

// CreateWindow returns a window in which this rank's part is buf. It is fastest
// if buf comes from [AllocMem].
func CreateWindow[T any](c *Comm, buf []T) (*Window[T], error) {
	spec := c.core().WindowSpec(rma.Created)
	spec.Mem = datatype.AsBytes(buf)
	return newWindow[T](c, spec)
}

// CreateDynamicWindow returns a window with no memory, to which each rank can
// [Window.Attach] any. In such a window an offset is an address, and counts bytes.
func CreateDynamicWindow[T any](c *Comm) (*Window[T], error) {
	return newWindow[T](c, c.core().WindowSpec(rma.Dynamic))
}

func newWindow[T any](c *Comm, spec rma.Spec) (*Window[T], error) {
	defer recorder.Enter().Leave()
	elem, unit, err := sizeOf[T](1)
	spec.Unit, spec.Err = unit, cmp.Or(spec.Err, err)
	window, err := c.core().NewWindow(spec)
	if err != nil {
		return nil, err
	}
	if core.Books != nil {
		window.Note()
	}
	mem, _ := window.Local()
	w := &Window[T]{engine: window.Window, window: window, elem: elem, dense: elem.Size() == unit, local: datatype.FromBytes[T](mem)}
	if scalar := elem.Element(); scalar != nil && w.dense && scalar.Size() == unit {
		w.scalar, w.adds = scalar, scalar == datatype.Basic(scalar.Kind()) && rma.Adds(scalar)
	}
	return w, nil
}

// core returns a window that refuses every call if w is nil or zero.
func (w *Window[T]) core() *core.Window {
	if w == nil || w.window == nil {
		return new(core.Window)
	}
	return w.window
}

// rma is core for the calls that the engine has by itself.
func (w *Window[T]) rma() *rma.Window {
	if w == nil {
		return nil
	}
	if race.Enabled {
		flushes.Acquire()
	}
	return w.engine
}

// Local returns this rank's part, as an ordinary slice. It is valid until
// [Window.Free], and stays so after [Finalize].
func (w *Window[T]) Local() []T {
	if w == nil || w.freed.Load() {
		return nil
	}
	return w.local
}

// Shared returns the part of any rank of a shared window, to load from and store
// to, or with [ProcNull] that of the lowest rank with any memory. In other kinds
// of window, a part that this process does not map is nil.
func (w *Window[T]) Shared(rank int) ([]T, error) {
	mem, _, err := w.rma().SharedQuery(rank)
	return datatype.FromBytes[T](mem), err
}

// Attach adds buf to this rank's part of a dynamic window, and returns its address.
// The value buf[i] is then at the offset addr plus i times the size of T. Regions
// must not overlap. An access that reaches into several is staged, and slower.
func (w *Window[T]) Attach(buf []T) (addr int, err error) {
	return w.rma().Attach(datatype.AsBytes(buf))
}

// Detach undoes [Window.Attach]. Once it returns, an access to buf is an error.
func (w *Window[T]) Detach(buf []T) error { return w.rma().Detach(datatype.AsBytes(buf)) }

// Group returns the window's ranks.
func (w *Window[T]) Group() Group { return Group{w.core().Group()} }

// Free ends the window, once all ranks have called it, and gives back the memory
// that it allocated. While an epoch is open or a pending operation uses that memory,
// it gives [ErrRMASync] and does nothing. Memory that lies in another window stays
// until that is freed too.
func (w *Window[T]) Free() error {
	defer recorder.Enter().Leave()
	err := w.core().Free()
	if w != nil && mpierr.ClassOf(w.engine.Check()) == mpierr.Win {
		w.freed.Store(true)
	}
	return err
}
