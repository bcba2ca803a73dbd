package reduce

import (
	"math"
	"unsafe"
)

// The loops here define each result. The vector forms give the same bits.

// unsigned stands for both signs where the bits of the result are the same.
type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

type integer interface {
	unsigned | int8 | int16 | int32 | int64
}

type float interface{ float32 | float64 }

func sum[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = x[i] + y[i]
	}
}

func prod[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = x[i] * y[i]
	}
}

func minInt[T integer](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = min(x[i], y[i])
	}
}

func maxInt[T integer](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = max(x[i], y[i])
	}
}

func and[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = x[i] & y[i]
	}
}

func or[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = x[i] | y[i]
	}
}

func xor[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = x[i] ^ y[i]
	}
}

func logicalAnd[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = min(x[i], y[i], 1)
	}
}

func logicalOr[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = min(x[i]|y[i], 1)
	}
}

func logicalXor[T unsigned](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = min(x[i], 1) ^ min(y[i], 1)
	}
}

func sumFloat[T float](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = oneNaN(x[i] + y[i])
	}
}

func prodFloat[T float](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = oneNaN(x[i] * y[i])
	}
}

func minFloat[T float](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = oneNaN(min(x[i], y[i]))
	}
}

func maxFloat[T float](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[T](dst, a, b, n)
	for i := range d {
		d[i] = oneNaN(max(x[i], y[i]))
	}
}

// oneNaN replaces any NaN by the quiet one with no sign and no payload. Which
// NaN the hardware returns depends on the CPU and on the order of operands.
func oneNaN[T integer | float](v T) T {
	if v != v {
		return T(math.Float64frombits(0x7ff8 << 48))
	}
	return v
}

// prodComplex multiplies as Go does, in float64. The inner conversions forbid
// a fused multiply-add, which would make a × b differ from b × a.
func prodComplex[T float](dst, a, b unsafe.Pointer, n int) {
	d, x, y := slices3[[2]T](dst, a, b, n)
	for i := range d {
		xr, xi, yr, yi := float64(x[i][0]), float64(x[i][1]), float64(y[i][0]), float64(y[i][1])
		d[i] = [2]T{oneNaN(T(float64(xr*yr) - float64(xi*yi))), oneNaN(T(float64(xr*yi) + float64(xi*yr)))}
	}
}

// locate returns MinLoc or MaxLoc for pairs that lie stride bytes apart, each
// with its index at indexAt. It touches no padding.
func locate[V, I integer | float](largest bool, indexAt, stride int) loopFunc {
	return func(dst, a, b unsafe.Pointer, n int) {
		for at := 0; at < n; at += stride {
			x, i := *(*V)(unsafe.Add(a, at)), *(*I)(unsafe.Add(a, at+indexAt))
			y, j := *(*V)(unsafe.Add(b, at)), *(*I)(unsafe.Add(b, at+indexAt))
			v := min(x, y)
			if largest {
				v = max(x, y)
			}
			*(*V)(unsafe.Add(dst, at)) = oneNaN(v)
			*(*I)(unsafe.Add(dst, at+indexAt)) = oneNaN(winner(x == v || x != x, y == v || y != y, i, j))
		}
	}
}

// winner picks the index of the operand that holds the result; of two, the smaller.
func winner[I integer | float](first, second bool, i, j I) I {
	switch {
	case first && second:
		return min(i, j)
	case first:
		return i
	}
	return j
}

func takeFirst(dst, a, _ unsafe.Pointer, n int) {
	copy(unsafe.Slice((*byte)(dst), n), unsafe.Slice((*byte)(a), n))
}

func takeSecond(dst, _, b unsafe.Pointer, n int) { takeFirst(dst, b, nil, n) }
