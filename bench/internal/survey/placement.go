// Package survey measures a machine, or the links between hosts: it chooses
// placements, starts a job for each, and gathers a result.
package survey

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
)

// placements returns the runs for a machine, without rows: a pair of CPUs for each
// relation that it has, the same with remote memory if wanted, and all cores.
func placements(t *binding.Topology, remote bool) (runs []result.Run) {
	for r := binding.SameCore; r <= binding.AcrossPackages; r++ {
		if cpus := choosePair(t, r); cpus != nil {
			runs = append(runs, result.Run{Placement: r.String(), Ranks: 2, CPUs: cpus})
		}
	}
	if runs == nil {
		runs = []result.Run{{Placement: "one CPU", Ranks: 2, CPUs: []int{t.CPUs().First(), t.CPUs().First()}}}
	}
	for _, run := range slices.Clone(runs) {
		a, b := remoteNode(t, run.CPUs[0], run.CPUs[1]), remoteNode(t, run.CPUs[1], run.CPUs[0])
		if remote && a != nil && b != nil {
			run.RemoteNodes = []int{a.ID, b.ID}
			runs = append(runs, run)
		}
	}
	if cores := len(t.Objects(binding.Core)); cores > 2 {
		runs = append(runs, result.Run{Placement: "all cores", Ranks: cores, CPUs: spreadCPUs(t, cores)})
	}
	return runs
}

// choosePair returns the first pair with the relation and the fewest slow cores, or nil.
func choosePair(t *binding.Topology, r binding.Relation) (best []int) {
	slow := map[int]int{}
	for _, thread := range t.Objects(binding.Thread) {
		if thread.CoreKind == binding.Efficiency {
			slow[thread.ID] = 1
		}
	}
	for a, b := range t.Pairs(r) {
		if best == nil || slow[a]+slow[b] < slow[best[0]]+slow[best[1]] {
			if best = []int{a, b}; slow[a]+slow[b] == 0 {
				break
			}
		}
	}
	return best
}

// remoteNode returns the NUMA node farthest from a CPU, or nil if there is no other.
// A node without CPUs may be an accelerator's memory, and is the last resort. Of two
// equally far, the one that is not the partner's wins.
func remoteNode(t *binding.Topology, cpu, partner int) *binding.Object {
	own := t.Enclosing(binding.NUMANode, binding.NewCPUSet(cpu))
	others := slices.DeleteFunc(slices.Clone(t.Objects(binding.NUMANode)), func(node *binding.Object) bool {
		return node == own || node.Size == 0
	})
	if own == nil || len(others) == 0 {
		return nil
	}
	partners := func(node *binding.Object) int { return node.CPUs.Intersect(binding.NewCPUSet(partner)).Len() }
	return slices.MaxFunc(others, func(a, b *binding.Object) int {
		return cmp.Or(
			cmp.Compare(min(a.CPUs.Len(), 1), min(b.CPUs.Len(), 1)),
			cmp.Compare(t.Distance(own.ID, a.ID), t.Distance(own.ID, b.ID)),
			cmp.Compare(partners(b), partners(a)),
		)
	})
}

// spreadCPUs returns a CPU of each core, or of at most limit cores that are evenly
// spaced along the tree, so that every part of the machine shows.
func spreadCPUs(t *binding.Topology, limit int) []int {
	cores := t.Objects(binding.Core)
	cpus := make([]int, min(limit, len(cores)))
	for i := range cpus {
		cpus[i] = cores[i*len(cores)/len(cpus)].CPUs.First()
	}
	return cpus
}
