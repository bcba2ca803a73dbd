package sm

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// newGroups returns every member's view of one group, in this process's memory.
func newGroups(where []place.Locality, record int) []*Group {
	n := len(where)
	part := roundUp(PartFor(record, n), lineSize)
	segment, bells := datatype.AsBytes(make([]uint64, n*part/8)), make([]*transport.Bell, n)
	for i := range n {
		bells[i] = transport.NewBell(make([]byte, transport.BellSize))
		Place(segment[i*part:], where[i])
	}
	groups := make([]*Group, n)
	for i := range groups {
		groups[i] = New(Config{Segment: segment, Part: part, Me: i, Bells: bells, Loop: new(progress.Loop), Apply: reduce.Kernel.Packed}, 1)
	}
	return groups
}

// A job is one member's part in a call.
type job struct {
	Program
	mems   [][]byte
	digest digest.Digest
	// skipped stands for a call that fails on this member before it starts.
	skipped bool
}

// runAll steps the members in a random order, each as far ahead of the others as
// it can get. calls[c][m] is member m's part in call c.
func runAll(t *testing.T, random *rand.Rand, groups []*Group, calls [][]*job) {
	next, begun := make([]int, len(groups)), make([]bool, len(groups))
	step := func(m int) (moved bool) {
		for g := groups[m]; next[m] < len(calls); moved = true {
			j, number := calls[next[m]][m], uint64(next[m]+1)
			if !begun[m] && !j.skipped && random.IntN(4) != 0 {
				if begun[m] = !g.Run(&j.Program, number, j.digest, j.digest, false, (*[2][]byte)(j.mems)); !begun[m] {
					next[m]++
					continue
				}
				moved = true
			}
			if !begun[m] {
				g.Begin(number, j.digest, j.digest)
				begun[m] = true
			}
			if before := g.Progress(); !j.skipped {
				result := g.Step(&j.Program, j.mems, false)
				require.NotEqual(t, Mismatched, result, "member %d in call %d", m, number)
				if result == Waiting {
					return moved || g.Progress() != before
				}
			}
			g.Finish(number)
			if next[m], begun[m] = next[m]+1, false; random.IntN(8) == 0 {
				return true
			}
		}
		return moved
	}
	for moved := true; moved; {
		moved = false
		for _, m := range random.Perm(len(groups)) {
			moved = step(m) || moved
		}
	}
	for m := range groups {
		require.Equal(t, len(calls), next[m], "member %d of %d is stuck", m, len(groups))
	}
}
