package reduce

import (
	"math"
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/data/half"
)

// halves enters the operators on a float of 16 bits. They compute in float32, which
// has more than twice the digits, so that rounding twice is the same as rounding once.
func (r *row) halves(f half.Format, name string) {
	nan := f.Narrow(math.Float32frombits(0x7fc00000))
	twin := func(op func(x, y float32) float32) loopFunc {
		return func(dst, a, b unsafe.Pointer, n int) {
			d, x, y := slices3[uint16](dst, a, b, n)
			for i := range d {
				if v := op(f.Widen(x[i]), f.Widen(y[i])); math.IsNaN(float64(v)) {
					d[i] = nan
				} else {
					d[i] = f.Narrow(v)
				}
			}
		}
	}
	r.set(Sum, twin(func(x, y float32) float32 { return x + y }), "sum"+name)
	r.set(Prod, twin(func(x, y float32) float32 { return x * y }), "prod"+name)
	r.set(Min, twin(func(x, y float32) float32 { return min(x, y) }), "min"+name)
	r.set(Max, twin(func(x, y float32) float32 { return max(x, y) }), "max"+name)
}
