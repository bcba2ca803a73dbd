package core

import (
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// maxGridPoints is the most that C's int holds, and keeps the search short.
const maxGridPoints = math.MaxInt32

// DimsCreate replaces the zeros in dims, so that the product of all is points.
// The new entries do not increase, and their first and last are as close as can be.
func DimsCreate(points int, dims []int) error {
	if points < 1 || points > maxGridPoints {
		return mpierr.Arg.Errorf("a grid cannot have %d points; ask for 1 to %d", points, maxGridPoints)
	}
	rest := points
	var open []int
	for d, n := range dims {
		switch {
		case n == 0:
			open = append(open, d)
		case n < 0 || rest%n != 0:
			return mpierr.Dims.Errorf("no grid of %d points has the dimensions %v; fix only positive ones that divide it", points, dims)
		default:
			rest /= n
		}
	}
	if len(open) == 0 {
		if rest != 1 {
			return mpierr.Dims.Errorf("the grid %v does not have %d points; leave a dimension 0 to have it chosen", dims, points)
		}
		return nil
	}
	s := factorSearch{divisors: divisors(rest), factors: make([]int, len(open)), spread: math.MaxInt}
	s.choose(0, rest, rest)
	for i, d := range open {
		dims[d] = s.best[i]
	}
	return nil
}

// divisors returns them in increasing order.
func divisors(n int) (all []int) {
	for d := 1; d*d <= n; d++ {
		if n%d == 0 {
			all = append(all, d, n/d)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// A factorSearch tries factorizations in lexicographic order, and keeps the most
// even one. Dealing out primes is not enough: it makes 72 into 12 by 6.
type factorSearch struct {
	divisors      []int
	factors, best []int
	spread        int // best's first minus its last
}

// choose fills factors[i:] with numbers up to limit whose product is rest.
func (s *factorSearch) choose(i, rest, limit int) {
	left := len(s.factors) - i
	if rest == 1 || left == 1 {
		for k := i; k < len(s.factors); k++ {
			s.factors[k] = rest
		}
		if spread := s.factors[0] - rest; rest <= limit && s.improves(spread) {
			s.best, s.spread = slices.Clone(s.factors), spread
		}
		return
	}
	least := max(2, root(rest, left))
	for _, d := range s.divisors {
		if d < least || rest%d != 0 {
			continue
		}
		s.factors[i] = d
		if d > limit || s.factors[0]-root(rest/d, left-1) > s.spread {
			return // a larger d leaves a smaller last factor
		}
		s.choose(i+1, rest/d, d)
	}
}

// improves compares factors with best: by their spread, and then by which has the
// larger factors, from the last one up.
func (s *factorSearch) improves(spread int) bool {
	if spread != s.spread {
		return spread < s.spread
	}
	for k, factor := range slices.Backward(s.factors) {
		if factor != s.best[k] {
			return factor > s.best[k]
		}
	}
	return false
}

// root returns the kth root of n, rounded down but never below an exact one.
func root(n, k int) int { return int(math.Pow(float64(n), 1/float64(k)) + 1e-6) }
