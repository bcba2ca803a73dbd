package binding

import (
	"math"
	"slices"
)

// groups are sets of CPUs, usable or not, that hwloc keeps together when it numbers
// objects, although they are no objects here. They nest.
type groups []CPUSet

// compare orders siblings by their lowest CPUs. Where a group holds only one of the
// two, the outermost such group's lowest CPU stands for it.
func (all groups) compare(a, b *Object) int {
	key := func(own, other int) int {
		first := own
		for _, g := range all {
			if g.Contains(own) && !g.Contains(other) {
				first = min(first, g.First())
			}
		}
		return first
	}
	return key(a.lowestCPU, b.lowestCPU) - key(b.lowestCPU, a.lowestCPU)
}

// groups finds the books and drawers of a mainframe, the CPUs of each NUMA node or
// those nearest to it, and the nodes that are close to each other.
func (s *scanner) groups(nodes CPUSet, packages []*Object) (found groups) {
	add := func(g CPUSet) bool {
		if slices.ContainsFunc(found, g.cuts) || cutsAny(g.Intersect(s.cpus), packages) {
			return false
		}
		if !slices.Contains(found, g) {
			found = append(found, g)
		}
		return true
	}
	for _, p := range packages {
		for _, name := range []string{"topology/book_siblings_list", "topology/drawer_siblings_list"} {
			if g, ok := s.list(cpuPath(p.CPUs.First(), name)); ok {
				add(g)
			}
		}
	}
	if nodes.Len() <= 2 { // Too few to change an order.
		return found
	}
	var level groups
	var matrix [][]int
	file := setFile{"cpulist", "cpumap"}
	for node := range nodes.All() {
		cpus, _ := file.read(&s.files, nodePath(node, ""))
		level, matrix = append(level, cpus), append(matrix, s.distanceRow(node, nodes))
	}
	for i, cpus := range level {
		if cpus.IsEmpty() {
			cpus = nearestCPUs(level, matrix[i])
		}
		add(cpus)
	}
	for sound := isSound(matrix); sound && len(level) > 2; {
		level, matrix = merge(level, matrix, nearest(matrix))
		for _, g := range level {
			sound = add(g) && sound
		}
	}
	return found
}

// cuts reports whether two sets overlap without one holding the other.
func (s CPUSet) cuts(other CPUSet) bool {
	return s.Overlaps(other) && !s.SubsetOf(other) && !other.SubsetOf(s)
}

func cutsAny(cpus CPUSet, objects []*Object) bool {
	return slices.ContainsFunc(objects, func(o *Object) bool { return cpus.cuts(o.CPUs) })
}

// nearestCPUs returns those of the nodes that have CPUs and the least distance in row.
func nearestCPUs(nodes groups, row []int) (cpus CPUSet) {
	least := math.MaxInt
	for node, distance := range row {
		switch {
		case nodes[node].IsEmpty():
		case distance < least:
			least, cpus = distance, nodes[node]
		case distance == least:
			cpus = cpus.Union(nodes[node])
		}
	}
	return cpus
}

// isSound reports whether distances are complete, symmetric, and least from a node to itself.
func isSound(matrix [][]int) bool {
	for i, row := range matrix {
		if row == nil {
			return false
		}
		for j := range i {
			if row[j] != matrix[j][i] || row[j] <= matrix[j][j] {
				return false
			}
		}
	}
	return true
}

// nearest returns the sets of two or more indexes that the least distance connects.
func nearest(matrix [][]int) (sets [][]int) {
	least := math.MaxInt
	for i, row := range matrix {
		for _, distance := range row[:i] {
			least = min(least, distance)
		}
	}
	reached := make([]bool, len(matrix))
	for start := range matrix {
		if reached[start] {
			continue
		}
		set := []int{start}
		reached[start] = true
		for next := 0; next < len(set); next++ {
			for other, distance := range matrix[set[next]] {
				if distance == least && !reached[other] {
					set, reached[other] = append(set, other), true
				}
			}
		}
		if len(set) > 1 {
			sets = append(sets, set)
		}
	}
	return sets
}

// merge makes one group of each set, and returns them with their mean distances.
func merge(level groups, matrix [][]int, sets [][]int) (groups, [][]int) {
	merged, means := make(groups, len(sets)), make([][]int, len(sets))
	for n, from := range sets {
		for _, i := range from {
			merged[n] = merged[n].Union(level[i])
		}
		for _, to := range sets {
			sum := 0
			for _, i := range from {
				for _, j := range to {
					sum += matrix[i][j]
				}
			}
			means[n] = append(means[n], sum/(len(from)*len(to)))
		}
	}
	return merged, means
}
