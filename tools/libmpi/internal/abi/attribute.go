package abi

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/mpierr"
)

// A keyval is an attribute's key. C knows it by the low half of its handle, which
// lasts until it has been freed and no attribute has it.
type keyval struct {
	object
	core.Keyval[Handle]
	serves kind
	refs   atomic.Int32
	freed  atomic.Bool
}

func (k *keyval) number() int { return mpiToint(k.handle) }

func (k *keyval) release() {
	if k.refs.Add(-1) == 0 {
		keyvals.remove(k.handle)
	}
}

func newKeyval(serves kind, copier, deleter Addr, to Ints, state Addr) {
	need(int(to.Addr), "keyval")
	k := keyvals.add(&keyval{serves: serves})
	k.refs.Store(1)
	k.Copy = func(from Handle, value any) (any, bool, error) {
		keep := copier == MPI_COMM_DUP_FN
		if copier > MPI_COMM_DUP_FN {
			copied, flag := scratch(Addr(0)), scratch(int32(0))
			defer release(copied)
			defer release(flag)
			result := copier.call(int(from), k.number(), int(state), int(value.(Addr)), int(addrOf(copied)), int(addrOf(flag)))
			if result != MPI_SUCCESS {
				return nil, false, code(result)
			}
			value, keep = *copied, *flag != 0
		}
		k.refs.Add(flag(keep))
		return value, keep, nil
	}
	k.Delete = func(from Handle, value any) error {
		if deleter != MPI_COMM_NULL_DELETE_FN {
			if result := deleter.call(int(from), k.number(), int(value.(Addr)), int(state)); result != MPI_SUCCESS {
				return code(result)
			}
		}
		k.release()
		return nil
	}
	to.set(k.number())
}

func keyvalOf(serves kind, number int) *keyval {
	k := keyvals.find(keyvals.widen(Handle(uint32(number))))
	if k == nil || k.serves != serves {
		fail(mpierr.Keyval, "%d is no key that the program has made for this kind of object", number)
	}
	return k
}

func freeKeyval(serves kind, number Ints) {
	if k := keyvalOf(serves, number.get()); !k.freed.Swap(true) {
		k.release()
	}
	number.set(MPI_KEYVAL_INVALID)
}

func (k *keyval) set(a *core.Attributes[Handle], owner Handle, value Addr) error {
	k.refs.Add(1)
	err := a.Set(owner, &k.Keyval, value)
	if err != nil {
		k.release()
	}
	return err
}

func (k *keyval) get(a *core.Attributes[Handle], to Addr) bool {
	value, found := a.Get(&k.Keyval)
	if found {
		*required[Addr](int(to)) = value.(Addr)
	}
	return found
}

func mpiCommCreateKeyval(copier, deleter Addr, to Ints, state Addr) {
	newKeyval(commKind, copier, deleter, to, state)
}
func mpiTypeCreateKeyval(copier, deleter Addr, to Ints, state Addr) {
	newKeyval(datatypeKind, copier, deleter, to, state)
}
func mpiWinCreateKeyval(copier, deleter Addr, to Ints, state Addr) {
	newKeyval(winKind, copier, deleter, to, state)
}

func mpiCommFreeKeyval(key Ints) { freeKeyval(commKind, key) }
func mpiTypeFreeKeyval(key Ints) { freeKeyval(datatypeKind, key) }
func mpiWinFreeKeyval(key Ints)  { freeKeyval(winKind, key) }

func mpiCommSetAttr(c *Comm, key int, value Addr) error {
	return keyvalOf(commKind, key).set(&c.attributes, c.handle, value)
}
func mpiTypeSetAttr(t *Datatype, key int, value Addr) error {
	return keyvalOf(datatypeKind, key).set(&t.attributes, t.handle, value)
}
func mpiWinSetAttr(w *Win, key int, value Addr) error {
	return keyvalOf(winKind, key).set(&w.attributes, w.handle, value)
}

func mpiCommDeleteAttr(c *Comm, key int) error {
	return c.attributes.Delete(c.handle, &keyvalOf(commKind, key).Keyval)
}
func mpiTypeDeleteAttr(t *Datatype, key int) error {
	return t.attributes.Delete(t.handle, &keyvalOf(datatypeKind, key).Keyval)
}
func mpiWinDeleteAttr(w *Win, key int) error {
	return w.attributes.Delete(w.handle, &keyvalOf(winKind, key).Keyval)
}

func mpiTypeGetAttr(t *Datatype, key int, to Addr) bool {
	return keyvalOf(datatypeKind, key).get(&t.attributes, to)
}

// A predefined attribute is a pointer, so its integer needs a place in C's memory.
// Being little-endian, a word serves as an int too.
var jobFacts = sync.OnceValue(func() *[MPI_UNIVERSE_SIZE - MPI_TAG_UB + 1]int {
	return scratch([MPI_UNIVERSE_SIZE - MPI_TAG_UB + 1]int{})
})

func mpiCommGetAttr(c *Comm, key int, to Addr) bool {
	var value int
	switch key {
	case MPI_TAG_UB:
		value = core.MaxTag
	case MPI_IO:
		value = MPI_ANY_SOURCE
	case MPI_HOST:
		value = MPI_PROC_NULL
	case MPI_WTIME_IS_GLOBAL:
		value = int(flag(job().OneNode()))
	case MPI_APPNUM:
		if value = job().AppNum(); value < 0 {
			return false
		}
	case MPI_LASTUSEDCODE:
		value = lastErrorCode()
	case MPI_UNIVERSE_SIZE:
		value = job().World().Size()
	default:
		return keyvalOf(commKind, key).get(&c.attributes, to)
	}
	fact := &jobFacts()[key-MPI_TAG_UB]
	*fact = value
	*required[Addr](int(to)) = addrOf(fact)
	return true
}

// windowFacts hold the values of MPI_WIN_DISP_UNIT and the keys after it. They
// are themselves an attribute, so that they go when the window does.
type windowFacts [4]int

var (
	windowFactsMu  sync.Mutex
	windowFactsKey = &core.Keyval[Handle]{Delete: func(_ Handle, facts any) error {
		release(facts.(*windowFacts))
		return nil
	}}
)

func (w *Win) facts() *windowFacts {
	windowFactsMu.Lock()
	defer windowFactsMu.Unlock()
	if facts, ok := w.attributes.Get(windowFactsKey); ok {
		return facts.(*windowFacts)
	}
	mem, unit := w.Local()
	facts := scratch(windowFacts{unit, len(mem), int(w.Flavor()), MPI_WIN_UNIFIED})
	_ = w.attributes.Set(w.handle, windowFactsKey, facts) // only replacing a value can fail
	return facts
}

func mpiWinGetAttr(w *Win, key int, to Addr) bool {
	switch {
	case key == MPI_WIN_BASE:
		mem, _ := w.Local()
		*required[Addr](int(to)) = startOf(mem)
	case key >= MPI_WIN_DISP_UNIT && key <= MPI_WIN_MODEL:
		*required[Addr](int(to)) = addrOf(&w.facts()[key-MPI_WIN_DISP_UNIT])
	default:
		return keyvalOf(winKind, key).get(&w.attributes, to)
	}
	return true
}
