package place

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func nodeOf(n int) Node {
	node := Node{Host: "h", Slots: n}
	for i := range n {
		node.Ranks = append(node.Ranks, Rank{World: i})
	}
	return node
}

// masks returns each rank's CPUs, or "!" and the error. The policy travels as
// it does to another host.
func masks(t *testing.T, topology *binding.Topology, flags string, node Node) string {
	sent, err := parsePolicy(flags)
	require.NoError(t, err)
	text, err := json.Marshal(sent)
	require.NoError(t, err)
	var policy Policy
	require.NoError(t, json.Unmarshal(text, &policy))
	bindings, err := Bind(topology, policy, node)
	if err != nil {
		return "!" + err.Error()
	}
	var lists []string
	for _, b := range bindings {
		lists = append(lists, b.CPUs.String())
	}
	return strings.Join(lists, " ")
}

func TestBind(t *testing.T) {
	limit := func(m topotest.Machine, cpus string) *binding.Topology { m.Allowed = cpus; return m.Load(t) }
	var (
		two       = topotest.Uniform(2, 1, 1, 4, 1).Load(t)
		smt       = topotest.Uniform(2, 1, 1, 2, 2).Load(t)
		container = limit(topotest.Uniform(1, 1, 1, 4, 2), "2,5")
		lopsided  = limit(topotest.Uniform(2, 1, 1, 7, 1), "0-7")
		hybrid    = topotest.Machine{Cores: []string{"0-1", "2-3", "4", "5", "6", "7"}, Efficiency: "4-7"}.Load(t)
		slowFirst = topotest.Machine{Cores: []string{"0", "1", "2", "3"}, Efficiency: "0-1"}.Load(t)
	)
	for _, c := range []struct {
		topology *binding.Topology
		flags    string
		n        int
		want     string
	}{
		{two, "", 1, "0-7"},
		{two, "", 2, "0-3 4-7"},
		{two, "", 3, "0-1 2-3 4-7"},
		{lopsided, "", 2, "0-3 4-7"},
		{container, "", 2, "2 5"},
		{container, "", 3, "2,5 2,5 2,5"},
		{container, "bind=core", 3, "2 5 2"},
		{hybrid, "", 2, "0-1,4-5 2-3,6-7"},
		{hybrid, "", 6, "0-1 2-3 4 5 6 7"},
		{hybrid, "bind=core", 2, "0-1 2-3"},
		{hybrid, "kind=efficiency", 2, "4-5 6-7"},
		{hybrid, "kind=performance bind=none", 2, "0-3 0-3"},
		{slowFirst, "bind=core", 3, "2 3 0"},
		{slowFirst, "map=slot bind=core", 3, "2 3 0"},
		{two, "kind=efficiency", 1, "!no efficiency core"},
		{hybrid, "bind=l3cache", 1, "!shows no L3 cache"},
		{two, "bind=none", 2, " "},
		{nil, "bind=core", 2, " "},
		{two, "bind=Socket", 3, "0-3 4-7 0-3"},
		{two, "map=core bind=numa", 2, "0-3 0-3"},
		{two, "map=package bind=core", 4, "0 4 1 5"},
		{two, "map=package bind=core rank=fill", 4, "0 1 4 5"},
		{two, "map=package", 4, "0-1 4-5 2-3 6-7"},
		{two, "map=ppr:2:socket:PE=2", 4, "0-1 2-3 4-5 6-7"},
		{two, "map=ppr:2:socket bind=core rank=socket", 4, "0 4 1 5"},
		{two, "map=core:PE=3", 2, "0-2 3-5"},
		{two, "map=slot:PE=3", 3, "!8 usable cores, too few for 3 ranks with 3 each"},
		{two, "map=slot:PE=3 oversubscribe", 3, "0-2 3-5 0-2"},
		{two, "map=package:PE=5", 1, "!one package has 4 usable cores"},
		{two, "bind=core:2", 3, "0-1 2-3 4-5"},
		{two, "bind=core:9", 1, "!asks for more"},
		{two, "bind=user:0+2,7", 3, "0,2 7 0,2"},
		{container, "bind=user:3", 1, "!CPUs 3 are not usable"},
		{smt, "bind=rr", 3, "0 1 2"},
		{smt, "bind=core", 2, "0-1 2-3"},
		{smt, "bind=hwthread", 3, "0 1 2"},
		{smt, "map=core bind=hwthread", 5, "0 2 4 6 1"},
		{smt, "map=hwthread bind=core", 3, "0-1 0-1 2-3"},
		{smt, "threads", 8, "0 1 2 3 4 5 6 7"},
		{smt, "cores=1,3", 2, "2-3 6-7"},
	} {
		expect(t, c.want, masks(t, c.topology, c.flags, nodeOf(c.n)), c.flags, c.n)
	}

	for slots, want := range map[string]string{
		"1:1-2 0:0,3 7":   "5-6 0,3 7",
		"0:* 1:0;1:2,3":   "0-3 4,6-7",
		"0-1:0 0:1,1:1-2": "0,4 1,5-6",
		"2:0":             "!f:1: there is no package 2: the host has 2 usable packages",
		"0 1:4":           "!f:2: there is no core 4: package 1 has 4",
		"0-1 0:1":         "!f:2: rank 1 shares CPUs 1 with rank 0 (f:1)",
	} {
		node := Node{Host: "h"}
		for i, slot := range strings.Fields(slots) {
			node.Ranks = append(node.Ranks, Rank{World: i, Slot: slot, Origin: fmt.Sprint("f:", i+1)})
		}
		expect(t, want, masks(t, two, "", node), slots)
	}
	own := nodeOf(2)
	own.BindTo = "core"
	expect(t, "0 1", masks(t, two, "", own))
	expect(t, "0-3 4-7", masks(t, two, "bind=package", own))
}

// checkDefault asserts that n ranks share all cores, whole and about evenly,
// and returns their masks.
func checkDefault(t *testing.T, topology *binding.Topology, n int) (masks []binding.CPUSet) {
	bindings, err := Bind(topology, Policy{}, nodeOf(n))
	require.NoError(t, err)
	cores := topology.Objects(binding.Core)
	var union binding.CPUSet
	var sizes []int
	for _, b := range bindings {
		own := overlapping(cores, b.CPUs)
		require.Equal(t, cpusOf(own), b.CPUs)
		require.Equal(t, n > len(cores), b.Shared)
		require.True(t, b.Shared || !b.CPUs.Overlaps(union))
		union, sizes, masks = union.Union(b.CPUs), append(sizes, len(own)), append(masks, b.CPUs)
	}
	require.Equal(t, topology.CPUs(), union)
	require.LessOrEqual(t, slices.Max(sizes), 2*slices.Min(sizes), "%d ranks: %v", n, sizes)
	return masks
}

func TestDefaultOnRecordedMachines(t *testing.T) {
	for _, r := range topotest.Recordings {
		t.Run(r.Name, func(t *testing.T) {
			t.Parallel()
			topology := r.Load(t)
			for n := 1; n <= min(r.Cores+1, 20); n++ {
				checkDefault(t, topology, n)
			}
			for _, n := range []int{2, 7, r.Cores} {
				for _, mask := range checkDefault(t, topology, n) {
					if n >= r.Packages {
						assert.NotNil(t, topology.Enclosing(binding.Package, mask), "%d ranks: %v", n, mask)
					}
					if n >= r.NUMANodes && n <= r.Cores && r != topotest.Offline {
						assert.NotNil(t, topology.Enclosing(binding.NUMANode, mask), "%d ranks: %v", n, mask)
					}
				}
			}
			capacity, err := Measure(topology, Policy{MapBy: "package", HWThreads: true})
			require.NoError(t, err)
			assert.Equal(t, Capacity{r.Threads, r.Packages}, capacity)
		})
	}
}

func TestDefaultUnderEveryCpuset(t *testing.T) {
	machine := topotest.Uniform(2, 1, 2, 2, 1)
	machine.Allowed, machine.Efficiency = "0", "2-4"
	root := machine.Write(t)
	for bits := 1; bits < 1<<8; bits++ {
		cpus := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5, 6, 7}, func(cpu int) bool { return bits>>cpu&1 == 0 })
		topotest.Write(t, root, "sys/fs/cgroup/job/cpuset.cpus.effective", binding.NewCPUSet(cpus...).String())
		topology := topotest.Load(t, root)
		for n := range len(cpus) + 1 {
			checkDefault(t, topology, n+1)
		}
	}
}

// Whatever the options, a plan is refused or keeps within the usable CPUs.
func FuzzPolicy(f *testing.F) {
	f.Add("ppr:2:socket:pe=2", "span", "core:overload-allowed", uint8(3))
	f.Add("l3:2,span", "numa", "hwthread:3", uint8(40))
	f.Add("pe-list=0-2", "fill", "user:1+2", uint8(1))
	topology := topotest.Machine{
		Cores: []string{"0-1", "2-3", "4", "5", "6"}, Packages: []string{"0-4", "5-6"}, Nodes: []string{"0-3", "", "4-5"},
		L3s: []string{"0-4"}, Efficiency: "4-5", Allowed: "1-6",
	}.Load(f)
	f.Fuzz(func(t *testing.T, mapBy, rankBy, bindTo string, n uint8) {
		var p Policy
		for i, set := range []func(*Policy, string) error{(*Policy).SetMapBy, (*Policy).SetRankBy, (*Policy).SetBindTo} {
			if next := p; set(&next, []string{mapBy, rankBy, bindTo}[i]) == nil {
				p = next
			}
		}
		bindings, _ := Bind(topology, p, nodeOf(int(n)))
		for _, b := range bindings {
			require.True(t, b.CPUs.SubsetOf(topology.CPUs()))
			require.True(t, p.BindTo == toNothing || !b.CPUs.IsEmpty())
		}
	})
}

func TestReportAndPlan(t *testing.T) {
	layout, err := Assign(newJob(t, "a slots=2,b slots=4", "", Program{Ranks: 1}, Program{Ranks: 2}))
	require.NoError(t, err)
	assert.Equal(t, 6, layout.Slots)
	bindings, err := Bind(topotest.Uniform(2, 1, 1, 2, 2).Load(t), Policy{}, layout.Nodes[0])
	require.NoError(t, err)
	assert.Equal(t, `3 ranks on 2 hosts
program 0: x
program 1: y
host a: 2 slots, 2 ranks
  rank 0 on a: program 0, CPUs 0-3 (package 0, NUMA node 0, cores 0-1)
  rank 1 on a: program 1, CPUs 4-7 (package 1, NUMA node 1, cores 2-3)
host b: 4 slots, 1 rank
  rank 2 on b: program 1, CPUs are chosen on the host
`, Plan(layout, [][]Binding{bindings, nil}, []string{"x", "y"}))
	assert.Equal(t, "rank 2 on b: not bound, oversubscribed\n", Report(layout.Nodes[1], []Binding{{Shared: true}}))
}
