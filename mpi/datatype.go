package mpi

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Datatype describes where the elements of a message lie in memory. It is
// immutable and ready for use as soon as it is made: there is no commit and no free.
type Datatype struct {
	layout  *datatype.Type
	err     error       // why TypeOf refused the type
	members []*Datatype // a constructor's arguments; nil in a type from TypeOf
}

// goDatatypes holds the one *Datatype of each *datatype.Type of a Go type.
var goDatatypes sync.Map

// TypeOf returns the datatype of T: a number, a bool, or an array or struct of
// such. Its extent is T's size. Padding and blank fields are gaps, which are
// neither sent nor overwritten. If T holds a pointer, every call that is given
// the result fails with an [ErrType] that names the field.
func TypeOf[T any]() *Datatype {
	layout, err := datatype.Of[T]()
	if err != nil {
		return &Datatype{err: err}
	}
	return goDatatype(layout)
}

func goDatatype(layout *datatype.Type) *Datatype {
	t, ok := goDatatypes.Load(layout)
	if !ok {
		t, _ = goDatatypes.LoadOrStore(layout, &Datatype{layout: layout})
	}
	return t.(*Datatype)
}

// get returns the layout, or why there is none. t may be nil.
func (t *Datatype) get() (*datatype.Type, error) {
	if t == nil || (t.layout == nil && t.err == nil) {
		return nil, mpierr.Type.Errorf("the datatype is nil or zero; get one from TypeOf or from a constructor")
	}
	return t.layout, t.err
}

// Err returns why t cannot be used, or nil if it can. Such a type has no size,
// bounds or contents: its methods return zeros.
func (t *Datatype) Err() error {
	_, err := t.get()
	return err
}

// Size returns the number of data bytes in one instance, without gaps.
func (t *Datatype) Size() int {
	if t.Err() != nil {
		return 0
	}
	return t.layout.Size()
}

// Extent returns the lower bound and the distance between consecutive
// instances, in bytes.
func (t *Datatype) Extent() (lb, extent int) {
	if t.Err() != nil {
		return 0, 0
	}
	return t.layout.LB(), t.layout.Extent()
}

// TrueExtent returns the displacement of the lowest data byte and the length
// through the highest, whatever [Resized] and padding made of the bounds.
func (t *Datatype) TrueExtent() (lb, extent int) {
	if t.Err() != nil {
		return 0, 0
	}
	return t.layout.TrueLB(), t.layout.TrueExtent()
}

// String describes the type for people.
func (t *Datatype) String() string {
	if t.Err() != nil {
		return "invalid datatype"
	}
	return t.layout.String()
}
