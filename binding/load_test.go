package binding_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

// files maps names to contents. "cpu/" and "node/" stand for those folders of sysfs.
type files map[string]string

func (f files) writeTo(t *testing.T, root string) string {
	for name, content := range f {
		if strings.HasPrefix(name, "cpu/") || strings.HasPrefix(name, "node/") {
			name = "sys/devices/system/" + name
		}
		topotest.Write(t, root, name, content+"\n")
	}
	return root
}

// perCPU adds a file to the folders of CPUs 0, 1 and so on.
func (f files) perCPU(name string, contents ...string) files {
	for cpu, content := range contents {
		f[fmt.Sprintf("cpu/cpu%d/%s", cpu, name)] = content
	}
	return f
}

func (f files) load(t *testing.T, root string) *binding.Topology {
	t.Helper()
	m := topotest.Load(t, f.writeTo(t, root))
	checkTree(t, m)
	return m
}

func TestOldKernelWithMasksOnly(t *testing.T) {
	m := files{"cpu/cpu4/online": "0", "cpu/cpu5/online": "1", "proc/meminfo": "MemTotal:  2048 kB\nMemFree: 1 kB"}.
		perCPU("topology/thread_siblings", "00000000,00000005", "0a", "05", "0a", "10").
		perCPU("topology/core_siblings", "5", "a", "5", "a", "10").
		perCPU("topology/physical_package_id", "-1", "-1", "-1", "-1").
		load(t, t.TempDir())
	assert.Equal(t, []string{"0,2", "1,3"}, lists(m, binding.Core))
	assert.Equal(t, []int{0, 1}, ids(m, binding.Package))
	assert.Empty(t, m.Objects(binding.L3Cache))
	node := m.Objects(binding.NUMANode)[0]
	assert.Equal(t, "0-3", node.CPUs.String())
	assert.EqualValues(t, 2<<20, node.Size)
	assert.Equal(t, 10, m.Distance(0, 0))
	assert.Equal(t, binding.Machine, node.Parent.Kind, "a node that spans packages lies above them")
}

func TestPackagesByNumberAlone(t *testing.T) {
	m := files{}.perCPU("topology/core_cpus_list", "0", "1\n\x00").perCPU("topology/physical_package_id", "7", "3", "7").load(t, t.TempDir())
	assert.Equal(t, []string{"0,2", "1"}, lists(m, binding.Package))
	assert.Equal(t, []int{7, 3}, ids(m, binding.Package))
	assert.Equal(t, []int{0, 2, 1}, ids(m, binding.Thread))
}

func TestSiblingsWithTheirOwnCoreIDs(t *testing.T) {
	m := files{}.perCPU("topology/core_id", "0", "1", "2", "3").load(t, topotest.Uniform(1, 1, 1, 2, 2).Write(t))
	assert.Equal(t, []string{"0", "1", "2", "3"}, lists(m, binding.Core))
	assert.Equal(t, []string{"0-1", "2-3"}, lists(m, binding.L2Cache))
}

func TestCPUsBeyond1024(t *testing.T) {
	m := topotest.Machine{Cores: []string{"0,2048", "1023-1024", "8191"}, Nodes: []string{"0,2048", "1023-1024,8191"}}.Load(t)
	checkTree(t, m)
	assert.Equal(t, 1, m.Enclosing(binding.NUMANode, binding.NewCPUSet(1024, 8191)).ID)
}

func TestDiesClustersAndUnequalCaches(t *testing.T) {
	m := files{"cpu/cpu4/cache/index2/size": "98304K"}.
		perCPU("topology/die_id", "0").
		perCPU("topology/die_cpus_list", "0-3", "", "", "", "4-7").
		perCPU("topology/cluster_cpus_list", "0-1", "", "2-3", "", "4-5", "", "6-7").
		load(t, topotest.Uniform(1, 1, 2, 4, 1).Write(t))
	assert.Equal(t, []string{"0-3", "4-7"}, lists(m, binding.Die))
	assert.Equal(t, []string{"0-1", "2-3", "4-5", "6-7"}, lists(m, binding.Cluster))
	l3 := m.Objects(binding.L3Cache)
	assert.Equal(t, []int64{32 << 20, 96 << 20}, []int64{l3[0].Size, l3[1].Size})
}

func TestOddNodes(t *testing.T) {
	machine := topotest.Uniform(2, 1, 1, 2, 1)
	for name, c := range map[string]struct {
		nodes []string
		extra files
		want  []string
	}{
		"memory only":      {[]string{"0-1", "", "2-3"}, nil, []string{"0-1", "2-3", ""}},
		"emulated":         {[]string{"0-1", "0-1", "2-3"}, nil, []string{"0-1", "2-3", ""}},
		"across packages":  {[]string{"0,2", "1,3"}, nil, []string{"0,2", "1,3"}},
		"memory of a GPU":  {[]string{"0-3", "", ""}, files{"proc/driver/nvidia/gpus/a/numa_status": "Node:  1\nStatus: online"}, []string{"0-3", ""}},
		"outside the mems": {[]string{"0-1", "2-3"}, files{"proc/self/status": "Name:\tx\nMems_allowed_list:\t1"}, []string{"2-3"}},
	} {
		t.Run(name, func(t *testing.T) {
			machine.Nodes = c.nodes
			m := c.extra.load(t, machine.Write(t))
			assert.Equal(t, c.want, lists(m, binding.NUMANode))
			assert.Len(t, m.Objects(binding.Core), 4)
		})
	}
}

func TestLimits(t *testing.T) {
	const v2 = "cgroup2 /sys/fs/cgroup cgroup2 rw 0 0"
	for name, extra := range map[string]files{
		"version 1 beside version 2": {
			"proc/mounts": v2 + "\ncgroup /my\\040groups cgroup rw,cpu,cpuset 0 0", "proc/self/cgroup": "4:cpu,cpuset:/a:b\n0::/other",
			"my groups/a:b/cpuset.cpus": "2,5", "sys/fs/cgroup/other/cpuset.cpus.effective": "1",
		},
		"version 1 without prefix": {"proc/mounts": "none /dev/cpuset cpuset rw 0 0", "proc/self/cpuset": "/job", "dev/cpuset/job/cpus": "2,5"},
		"version 2, inherited":     {"proc/mounts": v2, "proc/self/cgroup": "0::/a/b/c", "sys/fs/cgroup/a/cpuset.cpus.effective": "2,5"},
		"container":                {"proc/mounts": v2, "proc/self/cgroup": "0::/../../x", "sys/fs/cgroup/cpuset.cpus.effective": "2,5,99"},
		"mask within a cpuset": {
			"proc/mounts": v2, "sys/fs/cgroup/cpuset.cpus.effective": "2-5", "proc/self/status": "Name:\tx\nCpus_allowed_list:\t0-2,5",
		},
		"offline": {"cpu/online": "2,5"},
	} {
		t.Run(name, func(t *testing.T) {
			m := extra.load(t, topotest.Uniform(1, 1, 1, 4, 2).Write(t))
			assert.Equal(t, []string{"2", "5"}, lists(m, binding.Core))
			assert.Equal(t, []int{2, 4}, ids(m, binding.Core))
		})
	}
}

func TestCoreKinds(t *testing.T) {
	const rate = "cpufreq/cpuinfo_max_freq"
	for name, c := range map[string]struct {
		extra files
		slow  string
	}{
		"counter units":  {files{"sys/devices/cpu_core/cpus": "0"}, "1-3"},
		"capacity":       {files{}.perCPU("cpu_capacity", "446", "871", "1024", "1024"), "0"},
		"clock rate":     {files{}.perCPU("cpu_capacity", "1024", "1024", "1024", "1024").perCPU(rate, "5200", "5000", "3900", "2500"), "2-3"},
		"base rate":      {files{}.perCPU("cpufreq/base_frequency", "1900", "1900", "1900", "1400"), "3"},
		"favoured cores": {files{}.perCPU(rate, "5200", "5000", "4800", "5000"), ""},
		"unknown rate":   {files{}.perCPU(rate, "5200", "<unknown>", "1000", "1000"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.slow, cpusOfKind(c.extra.load(t, topotest.Uniform(1, 1, 1, 4, 1).Write(t)), binding.Efficiency))
		})
	}
}

func TestRelations(t *testing.T) {
	m := topotest.Uniform(2, 2, 2, 2, 2).Load(t)
	// Here the highest bit in which two numbers differ tells the relation.
	for r := binding.SameCore; r <= binding.AcrossPackages; r++ {
		count := 0
		for a, b := range m.Pairs(r) {
			require.Equal(t, 1, (a^b)>>r, "%v: %d and %d", r, a, b)
			got, ok := m.Relation(b, a)
			require.True(t, ok)
			require.Equal(t, r, got)
			count++
		}
		assert.Equal(t, 16<<r, count)
	}
	_, ok := m.Relation(0, 32)
	assert.False(t, ok)
	assert.Equal(t, 3, m.Enclosing(binding.L3Cache, binding.NewCPUSet(12, 15)).Index)
	assert.Nil(t, m.Enclosing(binding.L3Cache, binding.NewCPUSet(11, 12)))
	assert.Nil(t, m.Enclosing(binding.Package, binding.CPUSet{}))
}

func TestUnreadableMachines(t *testing.T) {
	_, err := binding.Load(filepath.Join(t.TempDir(), "absent"))
	assert.ErrorContains(t, err, "absent/sys/devices/system/cpu describes no usable CPU")

	root := files{"node/node0/cpulist": "0-x"}.writeTo(t, topotest.Uniform(1, 1, 1, 2, 1).Write(t))
	_, err = binding.Load(root)
	assert.ErrorContains(t, err, `node0/cpulist: bad list item "0-x"`)

	require.NoError(t, os.Truncate(filepath.Join(root, "sys/devices/system/cpu/online"), 1<<30))
	_, err = binding.Load(root)
	assert.ErrorContains(t, err, "online: larger than")
}

// Firmware and hypervisors report all sorts of contradictions.
func TestContradictionsStillGiveATree(t *testing.T) {
	root := topotest.Uniform(1, 2, 1, 3, 1).Write(t)
	list := rapid.Map(rapid.SliceOfN(rapid.IntRange(0, 6), 0, 4), func(cpus []int) string { return binding.NewCPUSet(cpus...).String() })
	rapid.Check(t, func(r *rapid.T) {
		f := files{"node/node0/cpulist": list.Draw(r, "node"), "node/node1/cpulist": list.Draw(r, "node")}
		for _, name := range []string{"topology/core_cpus_list", "topology/package_cpus_list", "cache/index2/shared_cpu_list"} {
			f.perCPU(name, rapid.SliceOfN(list, 6, 6).Draw(r, name)...)
		}
		m, err := binding.Load(f.writeTo(t, root))
		require.NoError(r, err)
		checkTree(r, m)
	})
}
