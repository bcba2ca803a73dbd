package abi

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Datatype is a type with what C adds to it.
type Datatype struct {
	object
	*datatype.Type
	recipe     recipe
	committed  bool
	name       atomic.Pointer[string]
	attributes core.Attributes[Handle]
}

// committed returns the type of a handle that may describe a buffer.
func committed(h Handle) *datatype.Type { return committedObject(h).Type }

func committedObject(h Handle) *Datatype {
	t := datatypes.get(h)
	if !t.committed {
		fail(mpierr.Type, "the datatype is not committed; call MPI_Type_commit first")
	}
	return t
}

// again returns a handle for t, which may have been freed. Unless t is
// predefined the handle is new, and its taker frees it.
func (t *Datatype) again() *Datatype {
	if t.Predefined() {
		return t
	}
	return datatypes.add(&Datatype{Type: t.Type, recipe: t.recipe, committed: t.committed})
}

func mpiTypeCommit(h *Handle) {
	if t := datatypes.get(*h); !t.committed {
		t.committed = true
	}
}

func mpiTypeDup(old *Datatype) (*Datatype, error) {
	t := recipe{members: []*Datatype{old}}.made(datatype.Dup(old.Type))
	t.committed = old.committed
	if err := old.attributes.CopyTo(old.handle, &t.attributes); err != nil {
		_ = t.attributes.Clear(t.handle) // the first failure is the one to report
		datatypes.remove(t.handle)
		return nil, err
	}
	return t, nil
}

func mpiTypeFree(h *Handle) {
	t := datatypes.get(*h)
	if t.Predefined() {
		fail(mpierr.Type, "a predefined datatype cannot be freed")
	}
	check(t.attributes.Clear(t.handle))
	datatypes.remove(t.handle)
	*h = MPI_DATATYPE_NULL
}

func mpiTypeSize(t *Datatype) int                       { return t.Size() }
func mpiTypeGetExtent(t *Datatype) (lb, extent int)     { return t.LB(), t.Extent() }
func mpiTypeGetTrueExtent(t *Datatype) (lb, extent int) { return t.TrueLB(), t.TrueExtent() }
func mpiGetAddress(location Addr) int                   { return int(location) }

func mpiTypeSetName(t *Datatype, name string) { t.name.Store(&name) }

func mpiTypeGetName(h Handle, to Addr) int {
	name := ""
	if h == MPI_DATATYPE_NULL {
		name = "MPI_DATATYPE_NULL"
	} else if set := datatypes.get(h).name.Load(); set != nil {
		name = *set
	}
	return to.setText(name, MPI_MAX_OBJECT_NAME)
}
