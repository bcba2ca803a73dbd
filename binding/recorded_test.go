package binding_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func lists(topology *binding.Topology, kind binding.Kind) (cpus []string) {
	for _, o := range topology.Objects(kind) {
		cpus = append(cpus, o.CPUs.String())
	}
	return cpus
}

func ids(topology *binding.Topology, kind binding.Kind) (ids []int) {
	for _, o := range topology.Objects(kind) {
		ids = append(ids, o.ID)
	}
	return ids
}

func cpusOfKind(topology *binding.Topology, kind binding.CoreKind) string {
	var cpus binding.CPUSet
	for _, core := range topology.Objects(binding.Core) {
		if core.CoreKind == kind {
			cpus = cpus.Union(core.CPUs)
		}
	}
	return cpus.String()
}

// firstPairs gives the first pair of each relation that the machine has.
func firstPairs(topology *binding.Topology) map[binding.Relation][2]int {
	pairs := map[binding.Relation][2]int{}
	for r := binding.SameCore; r <= binding.AcrossPackages; r++ {
		for a, b := range topology.Pairs(r) {
			pairs[r] = [2]int{a, b}
			break
		}
	}
	return pairs
}

// checkTree asserts what every topology promises.
func checkTree(t require.TestingT, topology *binding.Topology) {
	for kind := binding.Package; kind <= binding.Thread; kind++ {
		var seen binding.CPUSet
		for i, o := range topology.Objects(kind) {
			require.Equal(t, i, o.Index)
			require.True(t, o.CPUs.SubsetOf(o.Parent.CPUs))
			require.False(t, o.CPUs.Overlaps(seen), "%v %d", kind, i)
			require.True(t, kind == binding.NUMANode || !o.CPUs.IsEmpty())
			seen = seen.Union(o.CPUs)
		}
		if kind == binding.Package || kind >= binding.Core {
			require.Equal(t, topology.CPUs(), seen, "%v", kind)
		}
	}
}

func TestRecordedMachines(t *testing.T) {
	type pairs = map[binding.Relation][2]int
	details := map[topotest.Recording]func(*testing.T, *binding.Topology){
		topotest.SubNUMA: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, []int{0, 2, 1, 3}, ids(m, binding.NUMANode))
			assert.Equal(t, binding.L3Cache, m.Objects(binding.NUMANode)[0].Parent.Kind)
			assert.Equal(t, 11, m.Distance(0, 2))
			assert.Equal(t, pairs{binding.SameCore: {0, 40}, binding.SameL3: {0, 4}, binding.AcrossNUMANodes: {0, 2}, binding.AcrossPackages: {0, 1}}, firstPairs(m))
		},
		topotest.Sparse: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, []int{0, 1, 2, 33, 34, 45, 72, 73}, ids(m, binding.NUMANode))
			assert.Equal(t, []int{22, 16, 10}, []int{m.Distance(33, 73), m.Distance(33, 45), m.Distance(73, 73)})
			assert.Equal(t, 72, m.Enclosing(binding.NUMANode, binding.NewCPUSet(36, 41)).ID)
		},
		topotest.Hybrid: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, "0-11", cpusOfKind(m, binding.Performance))
			assert.Equal(t, "12-19", cpusOfKind(m, binding.Efficiency))
			l2 := m.Objects(binding.L2Cache)
			assert.Equal(t, []string{"12-15", "16-19"}, lists(m, binding.L2Cache)[6:])
			assert.Equal(t, []int64{1280 << 10, 2048 << 10}, []int64{l2[0].Size, l2[7].Size})
			assert.Empty(t, m.Objects(binding.Cluster))
		},
		topotest.Arm: func(t *testing.T, m *binding.Topology) {
			assert.Len(t, m.Objects(binding.Cluster), 32)
			assert.Empty(t, m.Objects(binding.Die))
			assert.Equal(t, []int{25, 33}, []int{m.Distance(1, 2), m.Distance(3, 0)})
		},
		topotest.Offline: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, "4-20", m.CPUs().String())
			assert.Nil(t, m.Enclosing(binding.NUMANode, binding.NewCPUSet(4)))
			assert.Equal(t, 1, m.Enclosing(binding.NUMANode, binding.NewCPUSet(5)).ID)
		},
		topotest.Cpuset: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, []string{"0-3", "4-5", "", "", "", ""}, lists(m, binding.NUMANode))
			assert.Equal(t, 22, m.Distance(0, 5))
			assert.Zero(t, m.Distance(0, 6))
		},
		topotest.Power: func(t *testing.T, m *binding.Topology) {
			assert.Equal(t, []int{0, 8}, ids(m, binding.NUMANode))
			assert.Equal(t, []string{"0-7", "8-15", "88-95", "96-103"}, lists(m, binding.L3Cache))
			assert.Equal(t, pairs{binding.SameCore: {0, 1}, binding.SameL3: {0, 4}, binding.SameNUMANode: {0, 8}, binding.AcrossPackages: {0, 88}}, firstPairs(m))
		},
	}
	for _, r := range topotest.Recordings {
		t.Run(r.Name, func(t *testing.T) {
			t.Parallel()
			m := r.Load(t)
			count := func(kind binding.Kind) int { return len(m.Objects(kind)) }
			assert.Equal(t, r, topotest.Recording{
				Name: r.Name, Packages: count(binding.Package), NUMANodes: count(binding.NUMANode),
				Cores: count(binding.Core), Threads: count(binding.Thread),
			})
			checkTree(t, m)
			details[r](t, m)
			if r != topotest.Hybrid {
				assert.Empty(t, cpusOfKind(m, binding.Efficiency))
			}
		})
	}
}
