package place

import (
	"slices"

	"github.com/tandem-mpi/tandem/binding"
)

// maxSkew is how many times larger than another a rank's share may be, for the
// sake of keeping shares within caches and NUMA nodes. Three ranks on two
// equal packages need 2.
const maxSkew = 2

// share divides all of the units among n ranks, which are no more than they.
func share(all units, n int) []units {
	if n == 1 {
		return []units{all}
	}
	if fast := ofKind(all, binding.Performance); len(fast) > 0 && len(fast) < len(all) && !spansNodes(all) {
		return shareHybrid(fast, ofKind(all, binding.Efficiency), n)
	}
	// Give up one level of borders after another until the shares are even
	// enough. Single units always are.
	for groups := branches(all); ; {
		shares := shareGroups(groups, n)
		smallest, largest := len(all), 0
		for _, s := range shares {
			smallest, largest = min(smallest, len(s)), max(largest, len(s))
		}
		if largest <= maxSkew*smallest {
			return shares
		}
		var finer []units
		for _, group := range groups {
			finer = append(finer, branches(group)...)
		}
		groups = finer
	}
}

// shareGroups gives each rank either whole groups or a part of one.
func shareGroups(groups []units, n int) []units {
	if n <= len(groups) {
		return joinGroups(groups, n)
	}
	// Each further rank goes where it leaves the largest shares.
	ranks := slices.Repeat([]int{1}, len(groups))
	for range n - len(groups) {
		best := 0
		for i, group := range groups {
			if len(group)*(ranks[best]+1) > len(groups[best])*(ranks[i]+1) {
				best = i
			}
		}
		ranks[best]++
	}
	var shares []units
	for i, group := range groups {
		shares = append(shares, share(group, ranks[i])...)
	}
	return shares
}

// joinGroups makes n runs of neighbouring groups, of about equal size.
func joinGroups(groups []units, n int) []units {
	left := 0
	for _, group := range groups {
		left += len(group)
	}
	shares := make([]units, n)
	for i := range shares {
		ranks := n - i
		// Take a group if its middle lies within an even share of what is left.
		for len(groups) >= ranks && (len(shares[i]) == 0 || (2*len(shares[i])+len(groups[0]))*ranks <= 2*left) {
			shares[i], groups = append(shares[i], groups[0]...), groups[1:]
		}
		left -= len(shares[i])
	}
	return shares
}

// shareHybrid gives a fast core to as many ranks as it can, since the slowest
// rank sets a job's pace, and evens out the counts with the slow cores.
func shareHybrid(fast, slow units, n int) []units {
	shares := make([]units, n)
	copy(shares, share(fast, min(n, len(fast))))
	extra := make([]int, n)
	for range slow {
		poorest := 0
		for i := range shares {
			if len(shares[i])+extra[i] <= len(shares[poorest])+extra[poorest] {
				poorest = i
			}
		}
		extra[poorest]++
	}
	for i := range shares {
		shares[i], slow = slices.Concat(shares[i], slow[:extra[i]]), slow[extra[i]:]
	}
	return shares
}

// branches splits units at the outermost border that runs between them.
func branches(all units) []units {
	if len(all) == 1 {
		return []units{all}
	}
	top, cpus := all[0], cpusOf(all)
	for !cpus.SubsetOf(top.CPUs) {
		top = top.Parent
	}
	var groups []units
	var last *binding.Object
	for _, unit := range all {
		branch := unit
		for branch.Parent != top {
			branch = branch.Parent
		}
		if branch != last {
			groups, last = append(groups, nil), branch
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], unit)
	}
	return groups
}

// spansNodes reports whether units lie in several packages or NUMA nodes.
func spansNodes(all units) bool {
	cpus := cpusOf(all)
	for _, unit := range all {
		for o := unit; o != nil; o = o.Parent {
			if (o.Kind == binding.Package || o.Kind == binding.NUMANode) && !cpus.SubsetOf(o.CPUs) {
				return true
			}
		}
	}
	return false
}
