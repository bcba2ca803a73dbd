package kernel

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func newTestTrial(t *testing.T, world *mpi.Comm, name string) *trial {
	tr := newTrial(world, Spec{name, 1024}, filepath.Join(mpitest.Dir(t), "array"))
	require.NoError(t, kernels[name](tr), name)
	return tr
}

// A check that passed on untouched buffers would prove nothing.
func TestChecksFailUnlessTheDataMoved(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for _, name := range slices.Sorted(maps.Keys(kernels)) {
			moved := newTestTrial(t, world, name)
			_, _, err := moved.batch(2)
			require.NoError(t, err, name)
			require.NoError(t, moved.check(), name)

			idle := newTestTrial(t, world, name)
			idle.done = 2
			failed := []bool{idle.check() != nil}
			require.NoError(t, mpi.Allreduce(world, failed, failed, mpi.LogicalOr))
			require.Equal(t, name != "barrier", failed[0], name)
		}
	})
}

func TestCollectivesOnAnOddNumberOfRanks(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		for _, name := range []string{"bcast", "allreduce", "alltoall", "sparse"} {
			timing, err := Plan{Batch: 100 * time.Microsecond, Samples: 2}.measure(world, Spec{name, 40})
			require.NoError(t, err, name)
			require.Equal(t, world.Rank() == 0, len(timing.Samples) > 0, name)
		}
	})
}

func TestTwinHasTheSameKernels(t *testing.T) {
	source, err := os.ReadFile("../../twin/kernels.h")
	require.NoError(t, err)
	names := append([]string{"bcast", "get", "duo", "octet", "listener"}, counted...) // no peer runs them
	for _, match := range regexp.MustCompile(`(?m)^    \{"(\w+)",`).FindAllSubmatch(source, -1) {
		names = append(names, string(match[1]))
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(kernels)), names)
}

func TestEveryPairMeetsOnce(t *testing.T) {
	for size := 2; size <= 33; size++ {
		met := map[[2]int]bool{}
		for round := range rounds(size) {
			for rank := range size {
				other := partner(rank, round, size)
				require.Less(t, other, size)
				require.Equal(t, rank, partner(other, round, size))
				if rank < other {
					require.False(t, met[[2]int{rank, other}])
					met[[2]int{rank, other}] = true
				}
			}
		}
		require.Len(t, met, size*(size-1)/2)
	}
}

func TestProtocolRoundTrips(t *testing.T) {
	plan := Plan{Batch: time.Millisecond, Samples: 3, File: "a b", Specs: []Spec{{"rate", 8}, {"barrier", 0}}, EachPair: true}
	parsed, err := parsePlan(plan.Args())
	require.NoError(t, err)
	require.Equal(t, plan, parsed)

	timing := Timing{Spec: Spec{"rate", 8}, Pair: [2]uint{1, 4}, Samples: []float64{1.5, 2}, Allocs: 0.25}
	got, ok := ParseTiming("pair 1 4 " + timing.line() + "\n")
	require.True(t, ok)
	require.Equal(t, timing, got)
	for _, line := range []string{"", "warning: result rate/8 - 1", "result rate/8 -", "result other/8 - 1", "result rate/8 - -1", "pair 0 1 result"} {
		_, ok := ParseTiming(line)
		require.False(t, ok, line)
	}
}

func TestBuffersStartOnAPage(t *testing.T) {
	for _, n := range []int{1, 100, 5000, 1 << 20} {
		require.Zero(t, reflect.ValueOf(aligned[byte](n)).Pointer()%page)
		require.Zero(t, reflect.ValueOf(aligned[float64](n)).Pointer()%page)
	}
}
