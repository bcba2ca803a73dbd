package comm

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/proc"
)

// Random sets of processes make communicators, several at a time.
func TestNoProcessOpensAContextTwice(t *testing.T) {
	names := []proc.Name{{World: "a"}, {World: "a", Rank: 1}, {World: "a", Rank: 1<<24 - 2}, {World: "b"}, {World: "b", Rank: 1}, {World: "c"}}
	var clocks []*Clock
	var opened []map[uint64]bool
	for _, name := range names {
		clocks, opened = append(clocks, NewClock(name)), append(opened, map[uint64]bool{0: true, Uses: true})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		sets, contexts := make([][]int, 3), make([]uint64, 3)
		for i := range sets {
			sets[i] = random.Perm(len(names))[:1+random.IntN(3)]
			for _, p := range sets[i] {
				contexts[i] = max(contexts[i], clocks[p].Propose())
			}
		}
		for i, context := range contexts {
			require.Zero(t, context%Uses)
			for _, p := range sets[i] {
				require.False(t, opened[p][context])
				opened[p][context] = true
				clocks[p].Pass(context)
			}
		}
	}
}
