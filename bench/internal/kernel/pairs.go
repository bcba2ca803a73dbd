package kernel

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// measurePairs measures every pair of ranks. As in a round-robin tournament, each rank
// has one partner in each round, so the time grows with the ranks and not with the pairs.
func (p Plan) measurePairs(world *mpi.Comm) error {
	rank, size := world.Rank(), world.Size()
	for round := range rounds(size) {
		other := partner(rank, round, size)
		c, err := world.Split(min(rank, other), rank)
		if err != nil {
			return err
		}
		if other != rank {
			if err := p.measureAll(c, fmt.Sprintf("pair %d %d ", rank, other)); err != nil {
				return err
			}
		}
		if err := c.Free(); err != nil {
			return err
		}
	}
	return nil
}

// rounds returns the largest odd number up to size.
func rounds(size int) int { return (size - 1) | 1 }

// partner returns the rank that another meets in a round, or itself if it sits out.
// Ranks meet when their sum is the round, modulo the rounds; the one that would meet
// itself gets the last rank of an even number.
func partner(rank, round, size int) int {
	n := rounds(size)
	alone := round * (n + 1) / 2 % n
	switch {
	case rank == n:
		return alone
	case rank == alone && size > n:
		return n
	}
	return (round - rank + n) % n
}
