package datatype

import "fmt"

// Kind is the representation of a predefined type.
type Kind uint8

// The kinds. The number in a name is the width in bits.
const (
	Int8 Kind = iota
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Float32
	Float64
	Complex64
	Complex128
	LongDouble // in 16 bytes: x87 extended precision on amd64, binary128 on arm64
	ComplexLongDouble
	Int128
	Float16
	Float128
	Complex32
	Complex256
	Logical8
	Logical16
	Logical32
	Logical64
	Logical128
	Bool
	Byte
	Char
	Packed

	// A Loc kind is a value and an int32 index, padded as C and Go pad a struct.
	LocInt8
	LocInt16
	LocInt32
	LocInt64
	LocUint8
	LocUint16
	LocUint32
	LocUint64
	LocFloat32
	LocFloat64
	LocLongDouble

	// A Pair kind is Fortran's: the index has the value's type.
	PairFloat32
	PairFloat64

	BFloat16 // the top half of a float32

	// KindCount is the number of kinds, and the Kind of a type that mixes several.
	KindCount
)

// scalars describes the kinds that are one basic element. A complex number has
// two words; a word is the unit of alignment and of byte order.
var scalars = [KindCount]struct {
	name       string
	size, word int
}{
	Int8:              {"int8", 1, 1},
	Int16:             {"int16", 2, 2},
	Int32:             {"int32", 4, 4},
	Int64:             {"int64", 8, 8},
	Uint8:             {"uint8", 1, 1},
	Uint16:            {"uint16", 2, 2},
	Uint32:            {"uint32", 4, 4},
	Uint64:            {"uint64", 8, 8},
	Float32:           {"float32", 4, 4},
	Float64:           {"float64", 8, 8},
	Complex64:         {"complex64", 8, 4},
	Complex128:        {"complex128", 16, 8},
	LongDouble:        {"long double", 16, 16},
	ComplexLongDouble: {"complex long double", 32, 16},
	Int128:            {"int128", 16, 16},
	Float16:           {"float16", 2, 2},
	Float128:          {"float128", 16, 16},
	Complex32:         {"complex32", 4, 2},
	Complex256:        {"complex256", 32, 16},
	Logical8:          {"logical8", 1, 1},
	Logical16:         {"logical16", 2, 2},
	Logical32:         {"logical32", 4, 4},
	Logical64:         {"logical64", 8, 8},
	Logical128:        {"logical128", 16, 16},
	Bool:              {"bool", 1, 1},
	Byte:              {"byte", 1, 1},
	Char:              {"char", 1, 1},
	Packed:            {"packed", 1, 1},
	BFloat16:          {"bfloat16", 2, 2},
}

// Pair returns the kinds of a pair's value and index, and false for any other kind.
func (k Kind) Pair() (value, index Kind, ok bool) {
	switch {
	case k >= LocInt8 && k <= LocFloat64:
		return k - LocInt8 + Int8, Int32, true
	case k == LocLongDouble:
		return LongDouble, Int32, true
	case k == PairFloat32:
		return Float32, Float32, true
	case k == PairFloat64:
		return Float64, Float64, true
	}
	return k, k, false
}

// String names the kind.
func (k Kind) String() string {
	if value, index, ok := k.Pair(); ok {
		return fmt.Sprintf("(%s, %s)", value, index)
	}
	if k >= KindCount {
		return "mixed"
	}
	return scalars[k].name
}

var basics = func() (types [KindCount]*Type) {
	for k := range KindCount {
		if value, index, ok := k.Pair(); ok {
			types[k] = NamedPair(k, k.String(), types[value], types[index])
		} else {
			types[k] = newScalar(k, k.String(), scalars[k].size)
		}
	}
	return types
}()

// Basic returns the predefined type of a kind.
func Basic(k Kind) *Type { return basics[k] }

// Named returns a further predefined type of a kind, distinct from every other.
func Named(k Kind, name string) *Type {
	if value, index, ok := k.Pair(); ok {
		return NamedPair(k, name, basics[value], basics[index])
	}
	return newScalar(k, name, scalars[k].size)
}

// NamedNarrow is Named for an integer kind of which external32 keeps only the
// low externalSize bytes: 4 for C's long, and 2 for wchar_t.
func NamedNarrow(k Kind, name string, externalSize int) *Type {
	return newScalar(k, name, externalSize)
}

// NamedPair is Named for a pair kind whose members are themselves named, as
// the long in MPI_LONG_INT is. They must be of the kinds that k.Pair returns.
func NamedPair(k Kind, name string, value, index *Type) *Type {
	var b builder
	b.add(0, 1, 0, value)
	b.add(max(value.size, index.size), 1, 0, index)
	t := b.finish()
	t.name, t.kind, t.element = name, k, t
	return t
}

func newScalar(k Kind, name string, externalSize int) *Type {
	size := scalars[k].size
	t := &Type{
		name: name, kind: k, size: size, extent: size, trueUB: size, align: scalars[k].word,
		total: amount{inBytes: size, inElements: 1, inExternal: externalSize},
	}
	t.element = t
	t.setScalarCode()
	t.setPlan(piece{count: 1, unit: size})
	return t
}
