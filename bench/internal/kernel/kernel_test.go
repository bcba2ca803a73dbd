package kernel

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func newTestTrial(t *testing.T, world *mpi.Comm, name string) *trial {
	size := 1024
	if strings.HasPrefix(name, "programs/") {
		size = 6
	}
	tr := newTrial(world, Spec{Kernel: name, Bytes: size}, filepath.Join(mpitest.Dir(t), "array"))
	require.NoError(t, kernels()[name](tr), name)
	return tr
}

// A check that passed on untouched buffers would prove nothing.
func TestChecksFailUnlessTheDataMoved(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for _, name := range slices.Sorted(maps.Keys(kernels())) {
			movesData := !strings.Contains(name, "barrier") && !strings.HasSuffix(name, "/empty")
			moved := newTestTrial(t, world, name)
			_, err := moved.batch(2)
			require.NoError(t, err, name)
			require.NoError(t, moved.check(), name)

			idle := newTestTrial(t, world, name)
			idle.done = 2
			failed := []bool{idle.check() != nil}
			require.NoError(t, mpi.Allreduce(world, failed, failed, mpi.LogicalOr))
			require.Equal(t, movesData, failed[0], name)
		}
	})
}

func TestCollectivesOnAnOddNumberOfRanks(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		for _, name := range []string{"bcast", "allreduce", "alltoall", "sparse"} {
			timing, err := Plan{Batch: 100 * time.Microsecond, Samples: 2}.measure(world, Spec{Kernel: name, Bytes: 40})
			require.NoError(t, err, name)
			require.Equal(t, world.Rank() == 0, len(timing.Samples) > 0, name)
		}
	})
}

func TestProgramsOnAGridOfRanks(t *testing.T) {
	mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
		for _, name := range []string{Halo, CG, Transpose} {
			tr := newTestTrial(t, world, name)
			require.NoError(t, errors.Join(tr.run(1), tr.check()), name)
		}
	})
}

func TestTwinHasTheSameKernels(t *testing.T) {
	source, err := os.ReadFile("../../twin/twin.c")
	require.NoError(t, err)
	names := []string{"bcast", "get", "duo", "octet", "listener", "waiting", "posted", "blocks", "newtype"} // no peer runs them
	for _, match := range regexp.MustCompile(`(?m)^    \{"([\w/]+)",`).FindAllSubmatch(source, -1) {
		if name := string(match[1]); name+"/" != callPrefix {
			names = append(names, name)
		}
	}
	for _, k := range Calls() {
		names = append(names, k.Name)
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(kernels())), names)
}

// The twin picks each word of a call's name from a list. That it can run every
// combination is tested with the command.
func TestTwinHasTheSameCalls(t *testing.T) {
	ours, theirs := map[string]bool{}, map[string]bool{}
	for _, k := range Calls() {
		for _, word := range strings.Split(k.Name, "/")[1:] {
			ours[word] = true
		}
	}
	files, err := filepath.Glob("../../twin/calls*.h")
	require.NoError(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`(?:PICK\(\d,|is\(\d,)[^)]*`).FindAllString(string(source), -1) {
			for _, word := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(match, -1) {
				theirs[word[1]] = true
			}
		}
	}
	require.Equal(t, ours, theirs)
}

func TestCallsWithComputingOnAnOddNumberOfRanks(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		for _, k := range Calls() {
			if !regexp.MustCompile(`/(coll|exchange)/|/fence/`).MatchString(k.Name) {
				continue
			}
			tr := newTrial(world, Spec{k.Name, min(k.MaxBytes, 24), true}, "")
			require.NoError(t, k.kernel(tr), k.Name)
			elapsed, err := tr.batch(2)
			require.NoError(t, errors.Join(err, tr.check()), k.Name)
			require.Positive(t, tr.timed)
			require.True(t, tr.rank == 0 || tr.timed < elapsed-10*time.Microsecond, "the computing does not count")
		}
	})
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
	plan := Plan{Batch: time.Millisecond, Samples: 3, File: "a b", Specs: []Spec{{Kernel: "rate", Bytes: 8}, {"calls/coll/scan/blocking", 8, true}}, EachPair: true}
	parsed, err := parsePlan(plan.Args())
	require.NoError(t, err)
	require.Equal(t, plan, parsed)

	timing := Timing{Spec: Spec{Kernel: "rate", Bytes: 8}, Pair: [2]uint{1, 4}, Samples: []float64{1.5, 2}, Allocs: 0.25}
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
