package binding

import (
	"fmt"
	"iter"
)

// A Relation says how close two CPUs are. Each pair has exactly one.
type Relation uint8

// The relations, from near to far.
const (
	SameCore        Relation = iota // two threads of one core
	SameL3                          // two cores with one L3 cache and one NUMA node
	SameNUMANode                    // one package and node, but no L3 cache in common
	AcrossNUMANodes                 // two nodes of one package, even if they share an L3 cache
	AcrossPackages                  // two packages, even if they share a node
)

// String returns a few words, such as "same L3".
func (r Relation) String() string {
	if r > AcrossPackages {
		return fmt.Sprintf("Relation(%d)", uint8(r))
	}
	return [...]string{"same core", "same L3", "same NUMA node", "across NUMA nodes", "across packages"}[r]
}

// Relation returns how CPUs a and b are related, or false if either is not usable.
func (t *Topology) Relation(a, b int) (Relation, bool) {
	return relate(t.locate(a), t.locate(b)), t.CPUs().Contains(a) && t.CPUs().Contains(b)
}

// Pairs yields every pair of different CPUs that has the relation, once, in
// the order of the tree. It yields nothing if the machine has no such pair.
func (t *Topology) Pairs(r Relation) iter.Seq2[int, int] {
	return func(yield func(a, b int) bool) {
		threads := t.objects[Thread]
		places := make([]location, len(threads))
		for i, thread := range threads {
			places[i] = t.locate(thread.ID)
		}
		for i, a := range threads {
			for j := i + 1; j < len(threads); j++ {
				if relate(places[i], places[j]) == r && !yield(a.ID, threads[j].ID) {
					return
				}
			}
		}
	}
}

// location is what holds a CPU; node and l3 may be nil.
type location struct{ pkg, node, l3, core *Object }

func (t *Topology) locate(cpu int) location {
	s := NewCPUSet(cpu)
	return location{t.Enclosing(Package, s), t.Enclosing(NUMANode, s), t.Enclosing(L3Cache, s), t.Enclosing(Core, s)}
}

func relate(a, b location) Relation {
	switch {
	case a.core == b.core:
		return SameCore
	case a.pkg != b.pkg:
		return AcrossPackages
	case a.node != b.node:
		return AcrossNUMANodes
	case a.l3 != nil && a.l3 == b.l3:
		return SameL3
	}
	return SameNUMANode
}
