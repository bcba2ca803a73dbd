package abi

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The calls that find a predefined type by its properties.

var sizedTypes = map[int][]Handle{
	MPI_TYPECLASS_INTEGER: {MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8, MPI_INTEGER16},
	MPI_TYPECLASS_REAL:    {MPI_REAL2, MPI_REAL4, MPI_REAL8, MPI_REAL16},
	MPI_TYPECLASS_COMPLEX: {MPI_COMPLEX4, MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32},
}

func mpiTypeMatchSize(class, size int) (Handle, error) {
	for _, h := range sizedTypes[class] {
		if committed(h).Size() == size {
			return h, nil
		}
	}
	return 0, mpierr.Arg.Errorf("type class %d has no datatype of %d bytes", class, size)
}

var pairTypes = map[[2]Handle]Handle{
	{MPI_FLOAT, MPI_INT}:                         MPI_FLOAT_INT,
	{MPI_DOUBLE, MPI_INT}:                        MPI_DOUBLE_INT,
	{MPI_LONG, MPI_INT}:                          MPI_LONG_INT,
	{MPI_SHORT, MPI_INT}:                         MPI_SHORT_INT,
	{MPI_LONG_DOUBLE, MPI_INT}:                   MPI_LONG_DOUBLE_INT,
	{MPI_INT, MPI_INT}:                           MPI_2INT,
	{MPI_INTEGER, MPI_INTEGER}:                   MPI_2INTEGER,
	{MPI_REAL, MPI_REAL}:                         MPI_2REAL,
	{MPI_DOUBLE_PRECISION, MPI_DOUBLE_PRECISION}: MPI_2DOUBLE_PRECISION,
}

// mpiTypeGetValueIndex knows the named pairs. MPI lets it answer null for the rest.
func mpiTypeGetValueIndex(value, index *Datatype) *Datatype {
	return datatypes.find(pairTypes[[2]Handle{value.handle, index.handle}])
}

// A fortranKind holds numbers of this many decimal digits and this exponent range.
type fortranKind struct {
	digits, exponent int
	kind             datatype.Kind
}

// The kinds in the order in which gfortran selects them.
var fortranKinds = map[int][]fortranKind{
	MPI_COMBINER_F90_INTEGER: {{0, 2, datatype.Int8}, {0, 4, datatype.Int16}, {0, 9, datatype.Int32}, {0, 18, datatype.Int64}, {0, 38, datatype.Int128}},
	MPI_COMBINER_F90_REAL:    {{6, 37, datatype.Float32}, {15, 307, datatype.Float64}, {18, 4931, datatype.LongDouble}, {33, 4931, datatype.Float128}},
	MPI_COMBINER_F90_COMPLEX: {{6, 37, datatype.Complex64}, {15, 307, datatype.Complex128}, {18, 4931, datatype.ComplexLongDouble}, {33, 4931, datatype.Complex256}},
}

// fortranTypes gives each combiner, precision and range one handle, since it cannot be freed.
var fortranTypes sync.Map

func fortranType(combiner, digits, exponent int, given ...int) (*Datatype, error) {
	key := [3]int{combiner, digits, exponent}
	if known, ok := fortranTypes.Load(key); ok {
		return known.(*Datatype), nil
	}
	if digits == MPI_UNDEFINED && exponent == MPI_UNDEFINED {
		return nil, mpierr.Arg.Errorf("a Fortran type needs a precision or a range")
	}
	for _, k := range fortranKinds[combiner] {
		if digits <= k.digits && exponent <= k.exponent {
			t := &Datatype{Type: datatype.Named(k.kind, k.kind.String()), recipe: recipe{combiner: combiner, ints: given}, committed: true}
			first, _ := fortranTypes.LoadOrStore(key, datatypes.add(t))
			return first.(*Datatype), nil
		}
	}
	return nil, mpierr.Arg.Errorf("no Fortran type is as wide as %v asks", given)
}

func mpiTypeCreateF90Integer(r int) (*Datatype, error) {
	return fortranType(MPI_COMBINER_F90_INTEGER, MPI_UNDEFINED, r, r)
}

func mpiTypeCreateF90Real(p, r int) (*Datatype, error) {
	return fortranType(MPI_COMBINER_F90_REAL, p, r, p, r)
}

func mpiTypeCreateF90Complex(p, r int) (*Datatype, error) {
	return fortranType(MPI_COMBINER_F90_COMPLEX, p, r, p, r)
}
