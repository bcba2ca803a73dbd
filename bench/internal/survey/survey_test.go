package survey

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func summary(runs []result.Run) (lines []string) {
	for _, run := range runs {
		line := fmt.Sprint(run.Placement, " ", run.Ranks)
		if run.Ranks == 2 {
			line = fmt.Sprint(run.Placement, " ", run.CPUs, run.RemoteNodes)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestPlacementsOfSyntheticMachines(t *testing.T) {
	full := topotest.Uniform(2, 2, 2, 2, 2).Load(t)
	require.Equal(t, []string{
		"same core [0 1] []", "same L3 [0 2] []", "same NUMA node [0 4] []", "across NUMA nodes [0 8] []", "across packages [0 16] []", "all cores 16",
	}, summary(placements(full, false)))
	require.Len(t, placements(full, true), 11)

	require.Equal(t, []string{"one CPU [0 0] []"}, summary(placements(topotest.Uniform(1, 1, 1, 1, 1).Load(t), true)))
	slowFirst := topotest.Machine{Cores: []string{"0", "1", "2", "3"}, L3s: []string{"0-3"}, Efficiency: "0-1"}.Load(t)
	require.Equal(t, []string{"same L3 [2 3] []", "all cores 4"}, summary(placements(slowFirst, true)))
}

func TestPlacementsOfRecordedMachines(t *testing.T) {
	for recording, want := range map[topotest.Recording][]string{
		topotest.SubNUMA: {
			"same core [0 40] []", "same L3 [0 4] []", "across NUMA nodes [0 2] []", "across packages [0 1] []",
			"same core [0 40] [1 1]", "same L3 [0 4] [1 1]", "across NUMA nodes [0 2] [1 1]", "across packages [0 1] [3 2]", "all cores 40",
		},
		topotest.Power: { // its nodes without CPUs are GPUs' memory
			"same core [0 1] []", "same L3 [0 4] []", "same NUMA node [0 8] []", "across packages [0 88] []",
			"same core [0 1] [8 8]", "same L3 [0 4] [8 8]", "same NUMA node [0 8] [8 8]", "across packages [0 88] [8 0]", "all cores 8",
		},
		topotest.Sparse: {
			"same L3 [0 1] []", "across NUMA nodes [0 6] []", "across packages [0 12] []",
			"same L3 [0 1] [33 33]", "across NUMA nodes [0 6] [33 2]", "across packages [0 12] [33 1]", "all cores 48",
		},
		topotest.Cpuset:  {"same L3 [0 1] []", "across NUMA nodes [0 4] []", "same L3 [0 1] [1 1]", "across NUMA nodes [0 4] [1 0]", "all cores 6"},
		topotest.Hybrid:  {"same core [0 1] []", "same L3 [0 2] []", "all cores 14"},
		topotest.Offline: {"same L3 [4 6] []", "across packages [4 5] []", "all cores 17"},
	} {
		t.Run(recording.Name, func(t *testing.T) {
			t.Parallel()
			topology := recording.Load(t)
			runs := placements(topology, true)
			for _, run := range runs {
				checkPlacement(t, topology, run)
			}
			require.Equal(t, want, summary(runs))
		})
	}
}

func checkPlacement(t *testing.T, topology *binding.Topology, run result.Run) {
	require.Equal(t, run.Ranks, binding.NewCPUSet(run.CPUs...).Intersect(topology.CPUs()).Len())
	if run.Ranks == 2 {
		relation, _ := topology.Relation(run.CPUs[0], run.CPUs[1])
		require.Equal(t, relation.String(), run.Placement)
	}
	for rank, id := range run.RemoteNodes {
		own := topology.Enclosing(binding.NUMANode, binding.NewCPUSet(run.CPUs[rank]))
		require.NotEqual(t, own.ID, id)
		for _, node := range topology.Objects(binding.NUMANode) {
			if !node.CPUs.IsEmpty() {
				require.LessOrEqual(t, topology.Distance(own.ID, node.ID), topology.Distance(own.ID, id))
			}
		}
	}

	// The launcher must agree to put the ranks just there.
	job, err := new(Config).job(run, kernel.Plan{})
	require.NoError(t, err)
	layout, err := place.Assign(place.Job{Policy: job.Policy, Programs: []place.Program{{Ranks: run.Ranks}}, Survey: func([]place.Node) ([]place.Capacity, error) {
		capacity, err := place.Measure(topology, job.Policy)
		return []place.Capacity{capacity}, err
	}})
	require.NoError(t, err)
	bindings, err := place.Bind(topology, job.Policy, layout.Nodes[0])
	require.NoError(t, err)
	for rank, cpu := range run.CPUs {
		require.Equal(t, binding.NewCPUSet(cpu), bindings[rank].CPUs)
	}
}

func TestMatrixSpansABigMachine(t *testing.T) {
	require.Equal(t, []int{0, 8, 16, 24}, spreadCPUs(topotest.Uniform(2, 2, 2, 2, 2).Load(t), 4))
}

func TestDefaultRunIsBoundedOnAnyMachine(t *testing.T) {
	c := Config{Rows: regexp.MustCompile(""), Sizes: DefaultSizes()}
	everyCore := result.Run{Ranks: 768}
	rows := c.countRows(append(placements(topotest.Uniform(2, 2, 2, 2, 2).Load(t), true), everyCore))
	require.LessOrEqual(t, time.Duration(rows*samples)*c.batch(rows), rowsBudget)
	require.Contains(t, c.specs(everyCore), kernel.Spec{Kernel: "alltoall", Bytes: 8})
	for _, spec := range c.specs(everyCore) {
		require.NotEqual(t, "pingpong", spec.Kernel)
		require.LessOrEqual(t, spec.Bytes*everyCore.Ranks, 2*MaxSize)
		if spec.Kernel == "alltoall" {
			require.LessOrEqual(t, spec.Bytes*everyCore.Ranks*everyCore.Ranks, MaxSize)
		}
	}
}
