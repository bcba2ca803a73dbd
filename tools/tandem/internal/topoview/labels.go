package topoview

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// label names an object under the number that placement options take.
func label(o *binding.Object) string {
	var name string
	switch o.Kind {
	case binding.L1Cache, binding.L2Cache, binding.L3Cache:
		name = strings.TrimSuffix(o.Kind.String(), " cache")
	case binding.NUMANode:
		name = fmt.Sprint("NUMA node ", o.ID)
	case binding.Thread:
		name = fmt.Sprint("CPU ", o.ID)
	default:
		name = fmt.Sprint(o.Kind, " ", o.Index)
	}
	if o.Size > 0 {
		name += " (" + size(o.Size) + ")"
	}
	return name
}

// size keeps three digits or so: "48 KiB", "1.25 MiB", "187 GiB".
func size(bytes int64) string {
	value, units := float64(bytes)/1024, "KMGTPE"
	for ; value >= 1024; value /= 1024 {
		units = units[1:]
	}
	if value >= 100 {
		return fmt.Sprintf("%.0f %ciB", math.Round(value), units[0])
	}
	return fmt.Sprintf("%.3g %ciB", value, units[0])
}

func cpuList(cpus binding.CPUSet) string {
	switch cpus.Len() {
	case 0:
		return "no usable CPUs"
	case 1:
		return "CPU " + cpus.String()
	}
	return "CPUs " + cpus.String()
}

func summary(t *binding.Topology) string {
	var parts []string
	for _, kind := range []binding.Kind{binding.Package, binding.NUMANode, binding.Core, binding.Thread} {
		part := fmt.Sprint(len(t.Objects(kind)), " ", kind)
		if len(t.Objects(kind)) != 1 {
			part += "s"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func isHybrid(t *binding.Topology) bool {
	return slices.ContainsFunc(t.Objects(binding.Core), func(o *binding.Object) bool { return o.CoreKind == binding.Efficiency })
}

// distances returns the numbers of the NUMA nodes, rising, and a row for each.
func distances(t *binding.Topology) (nodes []int, rows [][]int) {
	nodes, rows = []int{}, [][]int{} // never null in JSON
	for _, node := range t.Objects(binding.NUMANode) {
		nodes = append(nodes, node.ID)
	}
	slices.Sort(nodes)
	for _, from := range nodes {
		row := make([]int, len(nodes))
		for i, to := range nodes {
			row[i] = t.Distance(from, to)
		}
		rows = append(rows, row)
	}
	return nodes, rows
}
