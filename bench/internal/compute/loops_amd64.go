package compute

// A loop holds the arguments of a routine. One pointer is all that Go and C then pass differently.
type loop struct {
	out, in          *float64
	planes, rows, n  int
	row, plane       int // bytes to a neighbour
	step             int // bytes from one point of in to the next
	rowGap, planeGap int // bytes that in skips after a row, and after a plane
	outGap           int // and out, after a row
	a, b             float64
}

const word = 8

func stencil(out, in []float64, first, side int, size [3]int, a, b float64) {
	stencilLoop(&loop{
		out: &out[first], in: &in[first], planes: size[0], rows: size[1], n: size[2], a: a, b: b,
		row: word * side, plane: word * side * side, rowGap: word * (side - size[2]), planeGap: word * side * (side - size[1]),
	})
}

func combine(out, in []float64, a, b float64) {
	combineLoop(&loop{out: &out[0], in: &in[0], n: len(out), a: a, b: b})
}

func dot(x, y []float64) float64 {
	l := loop{out: &x[0], in: &y[0], n: len(x)}
	dotLoop(&l)
	return l.a
}

func copySquare(out, in []float64, n, outRow, inRow, inStep int) {
	copyLoop(&loop{out: &out[0], in: &in[0], rows: n, n: n, step: word * inStep, rowGap: word * (inRow - n*inStep), outGap: word * (outRow - n)})
}

//go:noescape
func stencilLoop(l *loop)

//go:noescape
func combineLoop(l *loop)

//go:noescape
func dotLoop(l *loop)

//go:noescape
func copyLoop(l *loop)
