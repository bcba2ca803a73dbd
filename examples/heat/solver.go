package main

import (
	"fmt"
	"io"
	"math"
)

// checkEvery is the number of steps between two looks at the convergence.
const checkEvery = 100

// A solver runs red-black successive over-relaxation. The points are coloured like
// a chessboard, and each is computed from four of the other colour. So the order
// within a colour does not matter, nor which rank holds a point.
type solver struct {
	*tile
	h      float64   // the distance between points
	omega  float64   // the best over-relaxation for a square
	source []float64 // h² times the heating, laid out like u
	steps  int
}

// newSolver starts from a plate at 0, within a rim at its true temperature.
func newSolver(t *tile) *solver {
	h := 1 / float64(t.n+1)
	s := &solver{tile: t, h: h, omega: 2 / (1 + math.Sin(math.Pi*h)), source: make([]float64, len(t.u))}
	for k := range s.u {
		if x, y, onRim := s.position(k); onRim {
			s.u[k] = exact(x, y)
		} else {
			s.source[k] = h * h * heating(x, y)
		}
	}
	return s
}

// position tells where u[k] lies.
func (s *solver) position(k int) (x, y float64, onRim bool) {
	row, column := s.start[0]+k/s.shape[1], s.start[1]+k%s.shape[1]
	return float64(column) * s.h, float64(row) * s.h, min(row, column) == 0 || max(row, column) == s.n+1
}

// span returns where in u a row's points of one colour begin, and where the row ends.
func (s *solver) span(row, colour int) (from, to int) {
	return row*s.shape[1] + 1 + (s.start[0]+row+s.start[1]+colour)%2, (row+1)*s.shape[1] - 1
}

// shift tells how far a step moves a point, given the sum of its neighbours and its source.
func shift(omega, around, point float64) float64 { return omega * (around/4 - point) }

// relax updates the points of one colour.
func (s *solver) relax(colour int) {
	width, omega := s.shape[1], s.omega
	for row := 1; row <= s.size[0]; row++ {
		// Slices of one length and an unsigned index leave the loop no bounds to check.
		from, to := s.span(row, colour)
		u, source := s.u[from-width:], s.source[from:to]
		n := len(source)
		above, left, point, right, below := u[:n], u[width-1:][:n], u[width:][:n], u[width+1:][:n], u[2*width:][:n]
		for k := uint(0); k < uint(n); k += 2 {
			point[k] += shift(omega, above[k]+below[k]+left[k]+right[k]+source[k], point[k])
		}
	}
}

// foresee returns the largest change that relax is about to make.
func (s *solver) foresee(colour int) (largest float64) {
	width, u := s.shape[1], s.u
	for row := 1; row <= s.size[0]; row++ {
		for k, to := s.span(row, colour); k < to; k += 2 {
			largest = max(largest, math.Abs(shift(s.omega, u[k-width]+u[k+width]+u[k-1]+u[k+1]+s.source[k], u[k])))
		}
	}
	return largest
}

// step updates every point. Before a look at the convergence, it returns this rank's largest change.
func (s *solver) step() (largest float64, err error) {
	s.steps++
	for colour := range 2 {
		if err := s.swapHalos(); err != nil {
			return 0, err
		}
		if s.steps%checkEvery == 0 {
			largest = max(largest, s.foresee(colour))
		}
		s.relax(colour)
	}
	return largest, nil
}

// solve steps until no point changes by more than tolerance. Until then it saves
// the checkpoint, if one is named, at each look at the convergence.
func (s *solver) solve(tolerance float64, checkpoint string, log io.Writer) error {
	// About n/3 steps gain a digit, so by then only rounding is left.
	for limit := 10*s.n + checkEvery; s.steps < limit; {
		change, err := s.step()
		if err != nil {
			return err
		}
		if s.steps%checkEvery != 0 {
			continue
		}
		if change, err = s.largest(change); err != nil {
			return err
		}
		fmt.Fprintf(log, "step %5d: largest change %.3e\n", s.steps, change)
		if change <= tolerance {
			fmt.Fprintf(log, "converged after %d steps\n", s.steps)
			return nil
		}
		// A checkpoint at the limit would leave a restart no step to take.
		if checkpoint != "" && s.steps+checkEvery <= limit {
			if err := s.save(checkpoint); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("no convergence after %d steps; raise --tolerance", s.steps)
}

// verify compares u with the exact solution. They may differ by the error of the
// five-point stencil, and by what further steps would still change.
func (s *solver) verify(tolerance float64, log io.Writer) error {
	var worst float64
	for row := 1; row <= s.size[0]; row++ {
		for k := row*s.shape[1] + 1; k < (row+1)*s.shape[1]-1; k++ {
			x, y, _ := s.position(k)
			worst = max(worst, math.Abs(s.u[k]-exact(x, y)))
		}
	}
	worst, err := s.largest(worst)
	if err != nil {
		return err
	}
	allowed := s.h*s.h/(radius*radius) + tolerance*float64(s.n)
	if !(worst <= allowed) {
		return fmt.Errorf("the answer is off by %.3e, more than the %.3e that the method allows", worst, allowed)
	}
	fmt.Fprintf(log, "verified: within %.3e of the exact solution\n", worst)
	return nil
}
