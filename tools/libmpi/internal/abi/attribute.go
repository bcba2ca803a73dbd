package abi

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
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

// CountCell changes the references of an attribute value that Fortran has set, and
// ignores any other. It is set once, before any call.
var CountCell func(value Addr, change int)

func (k *keyval) number() int { return k.handle.low() }

func (k *keyval) release() {
	if k.refs.Add(-1) == 0 {
		keyvals.remove(k.handle)
	}
}

// attach counts an attribute of k with this value, and detach undoes that.
func (k *keyval) attach(value Addr) {
	k.refs.Add(1)
	CountCell(value, 1)
}

func (k *keyval) detach(value Addr) {
	CountCell(value, -1)
	k.release()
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
		if keep {
			k.attach(value.(Addr))
		}
		return value, keep, nil
	}
	k.Delete = func(from Handle, value any) error {
		if deleter != MPI_COMM_NULL_DELETE_FN {
			if result := deleter.call(int(from), k.number(), int(value.(Addr)), int(state)); result != MPI_SUCCESS {
				return code(result)
			}
		}
		k.detach(value.(Addr))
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
	k.attach(value)
	err := a.Set(owner, &k.Keyval, value)
	if err != nil {
		k.detach(value)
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
