package abi

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Handle is C's name for an object. Predefined ones are small. Any other has,
// from the top, its slot's generation in 32 bits, a zero, its kind in 4 and its
// slot in 27. So the low half is the handle as an int, and a freed handle never
// names the slot's next object.
type Handle uintptr

const (
	predefinedHandles = 0x300
	slotBits          = 27
	slotMask          = 1<<slotBits - 1
	nextGeneration    = 1 << 32
	firstSlots        = 16
)

func (h Handle) predefined() bool { return h < predefinedHandles }

// low returns h as an int of C.
func (h Handle) low() int { return int(int32(h)) }

type kind uint8

const (
	commKind kind = iota + 1
	datatypeKind
	errhandlerKind
	fileKind
	groupKind
	infoKind
	messageKind
	opKind
	requestKind
	winKind
	keyvalKind
	sessionKind
)

// An object is part of everything that has a handle.
type object struct{ handle Handle }

func (o *object) self() *object { return o }

type hasHandle[T any] interface {
	*T
	self() *object
}

type slot[T any] struct {
	handle Handle // 0 while free
	next   Handle // of the slot's next object
	value  *T
}

// A table holds the objects of one kind. Looking one up takes no lock: the
// program has ordered that after the call that gave it the handle.
type table[T any, P hasHandle[T]] struct {
	kind  kind
	null  Handle
	class mpierr.Class
	noun  string

	mu    biased.Mutex
	slots atomic.Pointer[[]slot[T]] // replaced when it grows
	spare []int32                   // has room for all slots
	// outgrown keeps earlier slots from the collector, which cannot see that C is reading one.
	outgrown []*[]slot[T]

	named [predefinedHandles]*T
}

var (
	comms       = table[Comm, *Comm]{kind: commKind, null: MPI_COMM_NULL, class: mpierr.Comm, noun: "communicator"}
	datatypes   = table[Datatype, *Datatype]{kind: datatypeKind, null: MPI_DATATYPE_NULL, class: mpierr.Type, noun: "datatype"}
	errhandlers = table[Errhandler, *Errhandler]{kind: errhandlerKind, null: MPI_ERRHANDLER_NULL, class: mpierr.Errhandler, noun: "error handler"}
	files       = table[File, *File]{kind: fileKind, null: MPI_FILE_NULL, class: mpierr.File, noun: "file"}
	groups      = table[Group, *Group]{kind: groupKind, null: MPI_GROUP_NULL, class: mpierr.Group, noun: "group"}
	infos       = table[Info, *Info]{kind: infoKind, null: MPI_INFO_NULL, class: mpierr.Info, noun: "info object"}
	keyvals     = table[keyval, *keyval]{kind: keyvalKind, null: MPI_KEYVAL_INVALID, class: mpierr.Keyval, noun: "attribute key"}
	messages    = table[Message, *Message]{kind: messageKind, null: MPI_MESSAGE_NULL, class: mpierr.Request, noun: "message"}
	ops         = table[Op, *Op]{kind: opKind, null: MPI_OP_NULL, class: mpierr.Op, noun: "operator"}
	requests    = table[Request, *Request]{kind: requestKind, null: MPI_REQUEST_NULL, class: mpierr.Request, noun: "request"}
	wins        = table[Win, *Win]{kind: winKind, null: MPI_WIN_NULL, class: mpierr.Win, noun: "window"}
)

// define gives value a predefined handle.
func (t *table[T, P]) define(h Handle, value *T) *T {
	P(value).self().handle, t.named[h] = h, value
	return value
}

// find returns h's object, or nil.
func (t *table[T, P]) find(h Handle) *T {
	if h.predefined() {
		return t.named[h]
	}
	if slots := t.slots.Load(); slots != nil && int(h&slotMask) < len(*slots) {
		if s := &(*slots)[h&slotMask]; s.handle == h {
			return s.value
		}
	}
	return nil
}

// get returns h's object, or fails.
func (t *table[T, P]) get(h Handle) *T {
	value := t.find(h)
	if value == nil {
		t.reject(h)
	}
	return value
}

func (t *table[T, P]) reject(h Handle) {
	switch {
	case h == t.null:
		fail(t.class, "the %s is the null handle", t.noun)
	case t.kind == commKind && Host.Stage.Load() == 0 && (h.predefined() || !core.Initialized()):
		fail(mpierr.Other, "MPI_Init has not been called")
	}
	fail(t.class, "%#x is no live %s; it was freed, or never made", uintptr(h), t.noun)
}

// add gives value a handle.
func (t *table[T, P]) add(value *T) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.take()
	P(value).self().handle, s.value = s.handle, value
	return value
}

func (t *table[T, P]) take() *slot[T] {
	if len(t.spare) == 0 {
		t.grow()
	}
	s := &(*t.slots.Load())[t.spare[len(t.spare)-1]]
	t.spare = t.spare[:len(t.spare)-1]
	s.handle = s.next
	s.next += nextGeneration
	return s
}

func (t *table[T, P]) grow() {
	var old []slot[T]
	if slots := t.slots.Load(); slots != nil {
		old, t.outgrown = *slots, append(t.outgrown, slots)
	}
	if len(old) > slotMask {
		fail(mpierr.NoMem, "%d of the kind %q exist; free some", len(old), t.noun)
	}
	slots := make([]slot[T], max(2*len(old), firstSlots))
	copy(slots, old)
	t.spare = make([]int32, 0, len(slots))
	for i := len(slots) - 1; i >= len(old); i-- {
		slots[i].next = Handle(t.kind)<<slotBits | Handle(i)
		t.spare = append(t.spare, int32(i))
	}
	t.slots.Store(&slots)
}

// remove ends the life of the handle h, which must be live and not predefined.
func (t *table[T, P]) remove(h Handle) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if s := &(*t.slots.Load())[h&slotMask]; s.handle == h {
		s.handle, s.value = 0, nil
		t.spare = append(t.spare, int32(h&slotMask))
	}
	for _, old := range t.outgrown {
		if int(h&slotMask) < len(*old) {
			(*old)[h&slotMask] = slot[T]{}
		}
	}
}

// reuse is add for objects that come and go with each message. It returns one
// that may hold what recycle left in it, and the handle to store there. A program
// without threads is spared the lock.
func (t *table[T, P]) reuse() (*T, Handle) {
	if threaded {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	s := t.take()
	if s.value == nil {
		s.value = new(T)
	}
	return s.value, s.handle
}

// recycle is remove, but keeps the object for reuse.
func (t *table[T, P]) recycle(h Handle) {
	if threaded {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	if s := &(*t.slots.Load())[h&slotMask]; s.handle == h {
		s.handle = 0
		t.spare = append(t.spare, int32(h&slotMask))
	}
}

// freeable is get for a handle that the program wants to free.
func (t *table[T, P]) freeable(h Handle) *T {
	value := t.get(h)
	if h.predefined() {
		fail(t.class, "a predefined %s cannot be freed", t.noun)
	}
	return value
}

// free removes *h and makes it the null handle.
func (t *table[T, P]) free(h *Handle) {
	t.freeable(*h)
	t.remove(*h)
	*h = t.null
}

func (t *table[T, P]) handleOf(value *T) Handle {
	if value == nil {
		return t.null
	}
	return P(value).self().handle
}

// widen returns the live handle whose low half is h, or else h.
func (t *table[T, P]) widen(h Handle) Handle {
	if slots := t.slots.Load(); slots != nil && int(h&slotMask) < len(*slots) {
		if full := (*slots)[h&slotMask].handle; full%nextGeneration == h {
			return full
		}
	}
	return h
}

func mpiFromint(low int) Handle {
	h := Handle(uint32(low))
	switch kind(h >> slotBits) {
	case commKind:
		return comms.widen(h)
	case datatypeKind:
		return datatypes.widen(h)
	case errhandlerKind:
		return errhandlers.widen(h)
	case fileKind:
		return files.widen(h)
	case groupKind:
		return groups.widen(h)
	case infoKind:
		return infos.widen(h)
	case messageKind:
		return messages.widen(h)
	case opKind:
		return ops.widen(h)
	case requestKind:
		return requests.widen(h)
	case sessionKind:
		return sessions.widen(h)
	case winKind:
		return wins.widen(h)
	}
	return h
}
