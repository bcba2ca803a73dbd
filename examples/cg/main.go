// Cg solves a sparse linear system by conjugate gradients, and checks the result
// against the solution that the system was made from.
//
//	go run ./examples/cg                            # a rank for each core
//	go run ./tools/tandem run -n 4 ./examples/cg
//
// Each rank holds a block of the rows. The matrix's pattern becomes a distributed
// graph, over which a product fetches the entries of other ranks while it works on
// its own.
package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/tandem-mpi/tandem/mpi"
)

const (
	maxSide = 4096
	// tolerance is the norm of the residual at which to stop, relative to b's.
	tolerance = 1e-10
)

func main() {
	side := flag.Int("size", 300, "the system has this `number` squared of unknowns")
	flag.Parse()
	os.Exit(mpi.ExitStatus(mpi.Launch(0, func(world *mpi.Comm) error { return run(world, *side, os.Stdout) })))
}

func run(world *mpi.Comm, side int, log io.Writer) error {
	if side < 1 || side > maxSide {
		return fmt.Errorf("--size is %d; give 1 to %d", side, maxSide)
	}
	if world.Rank() != 0 {
		log = io.Discard
	}
	system := network{side}
	a, err := newMatrix(world, side*side, system.row)
	if err != nil {
		return err
	}
	b := make([]float64, a.rows)
	for i := range b {
		for _, e := range system.row(a.first + i) {
			b[i] += e.value * solution(e.column)
		}
	}

	x, err := solve(a, b, log)
	if err != nil {
		return err
	}

	worst := []float64{0}
	for i := range x {
		worst[0] = max(worst[0], math.Abs(x[i]-solution(a.first+i)))
	}
	if err := mpi.Allreduce(world, worst, worst, mpi.Max); err != nil {
		return err
	}
	// The error is at most the residual over the least eigenvalue.
	if allowed := tolerance * largestEigenvalue * float64(side) / leak; !(worst[0] <= allowed) {
		return fmt.Errorf("the answer is off by %.1e, more than the %.1e that the residual allows", worst[0], allowed)
	}
	fmt.Fprintf(log, "verified: all %d unknowns are within %.1e of the solution\n", side*side, worst[0])
	return a.graph.Free()
}

// solve returns this rank's part of the x for which a·x = b.
func solve(a *matrix, b []float64, log io.Writer) ([]float64, error) {
	x, ap := make([]float64, len(b)), make([]float64, len(b))
	r, p := slices.Clone(b), slices.Clone(b) // the residual, and the direction of the next step
	bb, err := dot(a.graph, b, b)
	if err != nil {
		return nil, err
	}
	const maxSteps = 10_000
	for step, rr := 1, bb; step <= maxSteps; step++ {
		if err := a.multiply(ap, p); err != nil {
			return nil, err
		}
		pap, err := dot(a.graph, p, ap)
		if err != nil {
			return nil, err
		}
		alpha := rr / pap
		for i := range x {
			x[i] += alpha * p[i]
			r[i] -= alpha * ap[i]
		}
		previous := rr
		if rr, err = dot(a.graph, r, r); err != nil {
			return nil, err
		}
		// Allreduce gives all ranks the same bits, so all stop at the same step.
		residual := math.Sqrt(rr / bb)
		if residual <= tolerance || step%50 == 0 {
			fmt.Fprintf(log, "step %4d: residual %.1e\n", step, residual)
		}
		if residual <= tolerance {
			return x, nil
		}
		beta := rr / previous
		for i := range p {
			p[i] = r[i] + beta*p[i]
		}
	}
	return nil, fmt.Errorf("no convergence after %d steps; the matrix must be symmetric and positive definite", maxSteps)
}

func dot(c *mpi.Comm, x, y []float64) (float64, error) {
	sum := []float64{0}
	for i := range x {
		sum[0] += x[i] * y[i]
	}
	err := mpi.Allreduce(c, sum, sum, mpi.Sum)
	return sum[0], err
}
