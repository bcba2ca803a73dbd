package reduce

import (
	"runtime"
	"strconv"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/half"
	"github.com/tandem-mpi/tandem/internal/data/reduce/softfloat"
)

// rule is one cell of the table. The zero rule marks an illegal combination.
type rule struct {
	loop         // on packed elements
	padded *loop // on pairs as they lie in memory; nil for other kinds
}

// row holds the rules of one kind.
type row [User]rule

// table holds every predefined operator on every kind, with the best tier's loops.
// A row is made on first use, which keeps it out of every rank's start-up.
var table [datatype.KindCount]atomic.Pointer[row]

func rowOf(kind datatype.Kind) *row {
	if r := table[kind].Load(); r != nil {
		return r
	}
	return addRow(kind)
}

func addRow(kind datatype.Kind) *row {
	r := new(row)
	r.fill(kind)
	r[Replace].twin, r[NoOp].twin = takeSecond, takeFirst
	for id := range r {
		r[id].loop = r[id].with(tiers[len(tiers)-1])
	}
	table[kind].CompareAndSwap(nil, r)
	return table[kind].Load()
}

// The kinds that depend on the platform's C ABI.
var longDouble, charKind = func() (*softfloat.Format, datatype.Kind) {
	if runtime.GOARCH == "amd64" {
		return softfloat.Extended, datatype.Int8
	}
	return softfloat.Quad, datatype.Uint8
}()

// fill is the one table of kinds against operators. It reports whether the kind has a row.
func (r *row) fill(kind datatype.Kind) bool {
	t := datatype.Basic(kind)
	bits := strconv.Itoa(8 * t.Size())
	switch kind {
	case datatype.Int8:
		integers[int8, uint8](r, "Int", bits)
	case datatype.Int16:
		integers[int16, uint16](r, "Int", bits)
	case datatype.Int32:
		integers[int32, uint32](r, "Int", bits)
	case datatype.Int64:
		integers[int64, uint64](r, "Int", bits)
	case datatype.Uint8:
		integers[uint8, uint8](r, "Uint", bits)
	case datatype.Uint16:
		integers[uint16, uint16](r, "Uint", bits)
	case datatype.Uint32:
		integers[uint32, uint32](r, "Uint", bits)
	case datatype.Uint64:
		integers[uint64, uint64](r, "Uint", bits)
	case datatype.Int128:
		r[Sum].twin, r[Prod].twin = wide(int128.add), wide(int128.mul)
		r[Min].twin, r[Max].twin = wide(int128.min), wide(int128.max)
		bitwise[uint64](r)

	case datatype.Float16:
		r.halves(half.IEEE, "Float16")
	case datatype.BFloat16:
		r.halves(half.Brain, "BFloat16")
	case datatype.Float32:
		floats[float32](r, bits)
	case datatype.Float64:
		floats[float64](r, bits)
	case datatype.LongDouble:
		r.softFloats(longDouble)
	case datatype.Float128:
		r.softFloats(softfloat.Quad)

	case datatype.Complex32:
		r.softComplexes(softfloat.Half)
	case datatype.Complex64:
		complexes[float32](r, "32")
	case datatype.Complex128:
		complexes[float64](r, "64")
	case datatype.ComplexLongDouble:
		r.softComplexes(longDouble)
	case datatype.Complex256:
		r.softComplexes(softfloat.Quad)

	case datatype.Bool, datatype.Logical8:
		logical[uint8](r, bits)
	case datatype.Logical16:
		logical[uint16](r, bits)
	case datatype.Logical32:
		logical[uint32](r, bits)
	case datatype.Logical64:
		logical[uint64](r, bits)
	case datatype.Logical128:
		r[LogicalAnd].twin, r[LogicalOr].twin = wide(int128.logicalAnd), wide(int128.logicalOr)
		r[LogicalXor].twin = wide(int128.logicalXor)

	case datatype.Byte:
		bitwise[uint8](r)
	case datatype.Char: // MPI defines none, but C programs rely on those of their char
		return r.fill(charKind)
	case datatype.Packed: // MPI defines no reduction on it

	case datatype.LocInt8:
		r.pairs(t, locate[int8, int32])
	case datatype.LocInt16:
		r.pairs(t, locate[int16, int32])
	case datatype.LocInt32:
		r.pairs(t, locate[int32, int32])
	case datatype.LocInt64:
		r.pairs(t, locate[int64, int32])
	case datatype.LocUint8:
		r.pairs(t, locate[uint8, int32])
	case datatype.LocUint16:
		r.pairs(t, locate[uint16, int32])
	case datatype.LocUint32:
		r.pairs(t, locate[uint32, int32])
	case datatype.LocUint64:
		r.pairs(t, locate[uint64, int32])
	case datatype.LocFloat32:
		r.pairs(t, locate[float32, int32])
	case datatype.LocFloat64:
		r.pairs(t, locate[float64, int32])
	case datatype.LocLongDouble:
		r.pairs(t, locateLongDouble)
	case datatype.PairFloat32:
		r.pairs(t, locate[float32, float32])
	case datatype.PairFloat64:
		r.pairs(t, locate[float64, float64])
	default:
		return false
	}
	return true
}

// set enters a twin and the name of its vector form.
func (r *row) set(id ID, twin loopFunc, name string) { r[id].twin, r[id].name = twin, name }

func integers[T integer, U unsigned](r *row, sign, bits string) {
	r.set(Sum, sum[U], "sum"+bits)
	r.set(Prod, prod[U], "prod"+bits)
	r.set(Min, minInt[T], "min"+sign+bits)
	r.set(Max, maxInt[T], "max"+sign+bits)
	bitwise[U](r)
	logical[U](r, bits)
}

func bitwise[U unsigned](r *row) {
	r.set(BitAnd, and[U], "and8")
	r.set(BitOr, or[U], "or8")
	r.set(BitXor, xor[U], "xor8")
}

func logical[U unsigned](r *row, bits string) {
	r.set(LogicalAnd, logicalAnd[U], "logicalAnd"+bits)
	r.set(LogicalOr, logicalOr[U], "logicalOr"+bits)
	r.set(LogicalXor, logicalXor[U], "logicalXor"+bits)
}

func floats[T float](r *row, bits string) {
	r.set(Sum, sumFloat[T], "sumFloat"+bits)
	r.set(Prod, prodFloat[T], "prodFloat"+bits)
	r.set(Min, minFloat[T], "minFloat"+bits)
	r.set(Max, maxFloat[T], "maxFloat"+bits)
}

func complexes[T float](r *row, partBits string) {
	r.set(Sum, sumFloat[T], "sumFloat"+partBits)
	r[Prod].twin = prodComplex[T]
}

func (r *row) softFloats(f *softfloat.Format) {
	r[Sum].twin, r[Prod].twin = soft(f, f.Add), soft(f, f.Mul)
	r[Min].twin, r[Max].twin = soft(f, softfloat.Min), soft(f, softfloat.Max)
}

func (r *row) softComplexes(f *softfloat.Format) {
	r[Sum].twin, r[Prod].twin = soft(f, f.Add), softProdComplex(f)
}

func (r *row) pairs(t *datatype.Type, locate func(largest bool, indexAt, stride int) loopFunc) {
	_, index, _ := t.Kind().Pair()
	indexSize := datatype.Basic(index).Size()
	for _, id := range []ID{MinLoc, MaxLoc} {
		r[id].twin = locate(id == MaxLoc, t.Size()-indexSize, t.Size())
		r[id].padded = &loop{twin: locate(id == MaxLoc, t.TrueExtent()-indexSize, t.Extent())}
	}
}
