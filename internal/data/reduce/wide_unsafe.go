package reduce

import (
	"math/bits"
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/data/reduce/softfloat"
)

// The loops here serve the kinds of C and Fortran that Go lacks.

type softOp func(a, b softfloat.Value) softfloat.Value

func soft(f *softfloat.Format, op softOp) loopFunc {
	return func(dst, a, b unsafe.Pointer, n int) {
		d, x, y := slices3[byte](dst, a, b, n)
		for at := 0; at < n; at += f.Size {
			f.Store(d[at:], op(f.Load(x[at:]), f.Load(y[at:])))
		}
	}
}

func softProdComplex(f *softfloat.Format) loopFunc {
	return func(dst, a, b unsafe.Pointer, n int) {
		d, x, y := slices3[byte](dst, a, b, n)
		for re := 0; re < n; re += 2 * f.Size {
			im := re + f.Size
			xr, xi, yr, yi := f.Load(x[re:]), f.Load(x[im:]), f.Load(y[re:]), f.Load(y[im:])
			f.Store(d[re:], f.Add(f.Mul(xr, yr), f.Mul(xi, yi).Neg()))
			f.Store(d[im:], f.Add(f.Mul(xr, yi), f.Mul(xi, yr)))
		}
	}
}

// locateLongDouble is locate for a long double and an int.
func locateLongDouble(largest bool, indexAt, stride int) loopFunc {
	f, op := longDouble, softOp(softfloat.Min)
	if largest {
		op = softfloat.Max
	}
	load := func(p unsafe.Pointer) (softfloat.Value, int32) {
		return f.Load((*[16]byte)(p)[:]), *(*int32)(unsafe.Add(p, indexAt))
	}
	return func(dst, a, b unsafe.Pointer, n int) {
		for at := 0; at < n; at += stride {
			x, i := load(unsafe.Add(a, at))
			y, j := load(unsafe.Add(b, at))
			v := op(x, y)
			f.Store((*[16]byte)(unsafe.Add(dst, at))[:], v)
			*(*int32)(unsafe.Add(dst, at+indexAt)) =
				winner(softfloat.Equal(x, v) || x.IsNaN(), softfloat.Equal(y, v) || y.IsNaN(), i, j)
		}
	}
}

// int128 is a signed integer as it lies in memory.
type int128 struct{ lo, hi uint64 }

func wide(op func(x, y int128) int128) loopFunc {
	return func(dst, a, b unsafe.Pointer, n int) {
		d, x, y := slices3[int128](dst, a, b, n)
		for i := range d {
			d[i] = op(x[i], y[i])
		}
	}
}

func (x int128) add(y int128) int128 {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	return int128{lo, x.hi + y.hi + carry}
}

func (x int128) mul(y int128) int128 {
	hi, lo := bits.Mul64(x.lo, y.lo)
	return int128{lo, hi + x.hi*y.lo + x.lo*y.hi}
}

func (x int128) min(y int128) int128 {
	if int64(x.hi) < int64(y.hi) || x.hi == y.hi && x.lo < y.lo {
		return x
	}
	return y
}

func (x int128) max(y int128) int128 {
	if x.min(y) == x {
		return y
	}
	return x
}

func (x int128) truth() uint64              { return min(x.lo|x.hi, 1) }
func (x int128) logicalAnd(y int128) int128 { return int128{lo: x.truth() & y.truth()} }
func (x int128) logicalOr(y int128) int128  { return int128{lo: x.truth() | y.truth()} }
func (x int128) logicalXor(y int128) int128 { return int128{lo: x.truth() ^ y.truth()} }
