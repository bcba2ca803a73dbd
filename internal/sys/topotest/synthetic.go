package topotest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
)

// A Machine describes a synthetic machine by lists of CPUs, such as "0-3,8".
type Machine struct {
	Cores      []string
	Packages   []string // one package if nil
	Nodes      []string // numbered from 0; no node folder if nil
	L3s        []string // no cache folders if nil
	Efficiency string   // the CPUs of slow cores
	Allowed    string   // the cpuset; none if empty
}

// Uniform returns a machine whose CPUs are numbered along the tree. Each
// argument counts the parts within one of the level before it.
func Uniform(packages, nodes, l3s, cores, threads int) Machine {
	total := packages * nodes * l3s * cores * threads
	runs := func(length int) (lists []string) {
		for first := 0; first < total; first += length {
			lists = append(lists, fmt.Sprintf("%d-%d", first, first+length-1))
		}
		return lists
	}
	return Machine{Cores: runs(threads), L3s: runs(cores * threads), Nodes: runs(l3s * cores * threads), Packages: runs(total / packages)}
}

// CPUs parses a list of CPUs.
func CPUs(t testing.TB, list string) binding.CPUSet {
	t.Helper()
	cpus, err := binding.ParseCPUSet(list)
	require.NoError(t, err)
	return cpus
}

// Load writes the machine's files and reads its topology.
func (m Machine) Load(t testing.TB) *binding.Topology {
	t.Helper()
	return Load(t, m.Write(t))
}

// Write makes the machine's /sys and /proc in a temporary folder, and returns it.
func (m Machine) Write(t testing.TB) string {
	t.Helper()
	root := t.TempDir()
	system := func(name string, value any) { Write(t, root, "sys/devices/system/"+name, fmt.Sprintln(value)) }
	each := func(lists []string, visit func(dir string, index int, cpus binding.CPUSet)) {
		for index, list := range lists {
			cpus := CPUs(t, list)
			for cpu := range cpus.All() {
				visit(fmt.Sprintf("cpu/cpu%d/", cpu), index, cpus)
			}
		}
	}
	cache := func(dir string, level int, size string, cpus binding.CPUSet) {
		dir += fmt.Sprintf("cache/index%d/", level-1)
		system(dir+"level", level)
		system(dir+"size", size)
		system(dir+"shared_cpu_list", cpus)
	}

	all := CPUs(t, strings.Join(m.Cores, ","))
	system("cpu/online", all)
	each(m.Cores, func(dir string, _ int, cpus binding.CPUSet) {
		system(dir+"topology/core_cpus_list", cpus)
		if m.L3s != nil {
			cache(dir, 2, "1024K", cpus)
		}
		if m.Efficiency != "" {
			system(dir+"cpu_capacity", 1024)
		}
	})
	each([]string{m.Efficiency}, func(dir string, _ int, _ binding.CPUSet) { system(dir+"cpu_capacity", 446) })
	if m.Packages == nil {
		m.Packages = []string{all.String()}
	}
	each(m.Packages, func(dir string, index int, cpus binding.CPUSet) {
		system(dir+"topology/package_cpus_list", cpus)
		system(dir+"topology/physical_package_id", index)
	})
	each(m.L3s, func(dir string, _ int, cpus binding.CPUSet) { cache(dir, 3, "32768K", cpus) })
	for node, list := range m.Nodes {
		dir := fmt.Sprintf("node/node%d/", node)
		system(dir+"cpulist", list)
		system(dir+"meminfo", fmt.Sprintf("Node %d MemTotal: 16777216 kB", node))
		system(dir+"distance", strings.Repeat("20 ", node)+"10"+strings.Repeat(" 20", len(m.Nodes)-node-1))
	}
	if m.Allowed != "" {
		Write(t, root, "proc/mounts", "cgroup2 /sys/fs/cgroup cgroup2 rw 0 0\n")
		Write(t, root, "proc/self/cgroup", "0::/job\n")
		Write(t, root, "sys/fs/cgroup/job/cpuset.cpus.effective", m.Allowed+"\n")
	}
	return root
}
