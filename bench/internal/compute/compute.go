// Package compute holds the loops of the benchmark's solvers. On amd64 they are the same
// instructions as in bench/twin/compute.h, so that a ratio compares MPIs and not compilers.
package compute

// A Box is a part of a cube of points: where it starts, and how far it reaches.
type Box struct{ Start, Size [3]int }

// Stencil sets each point of a box in out to a times that of in, plus b times its six
// neighbours. Both are cubes of side points a side. The box is not empty, and touches no face.
func Stencil(out, in []float64, side int, box Box, a, b float64) {
	plane := side * side
	first := box.Start[0]*plane + box.Start[1]*side + box.Start[2]
	last := first + (box.Size[0]-1)*plane + (box.Size[1]-1)*side + box.Size[2] - 1
	_, _, _ = out[last], in[first-plane], in[last+plane]
	stencil(out, in, first, side, box.Size, a, b)
}

// Combine sets out to a times in, plus b times out. They are not empty.
func Combine(out, in []float64, a, b float64) { combine(out, in[:len(out)], a, b) }

// Dot returns the inner product of two vectors that are not empty.
func Dot(x, y []float64) float64 { return dot(x, y[:len(x)]) }

// CopySquare sets out[i*outRow+j] to in[i*inRow+j*inStep], for each i and j below n, which is positive.
func CopySquare(out, in []float64, n, outRow, inRow, inStep int) {
	_, _ = out[(n-1)*(outRow+1)], in[(n-1)*(inRow+inStep)]
	copySquare(out, in, n, outRow, inRow, inStep)
}

// The portable twins follow.

func plainStencil(out, in []float64, first, side int, size [3]int, a, b float64) {
	plane := side * side
	for i := range size[0] {
		for j := range size[1] {
			row := first + i*plane + j*side
			for k := row; k < row+size[2]; k++ {
				out[k] = b*(in[k-1]+in[k+1]+in[k-side]+in[k+side]+in[k-plane]+in[k+plane]) + a*in[k]
			}
		}
	}
}

func plainCombine(out, in []float64, a, b float64) {
	for i := range out {
		out[i] = a*in[i] + b*out[i]
	}
}

func plainDot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func plainCopySquare(out, in []float64, n, outRow, inRow, inStep int) {
	for i := range n {
		for j := range n {
			out[i*outRow+j] = in[i*inRow+j*inStep]
		}
	}
}
