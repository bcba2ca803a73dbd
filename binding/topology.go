package binding

import (
	"fmt"
	"slices"
)

// A Kind says what an [Object] is.
type Kind uint8

// The kinds, in the order in which they nest when they hold the same CPUs.
const (
	Machine Kind = iota
	Package
	Die // only where a package has several
	NUMANode
	L3Cache
	Cluster // only where it groups cores otherwise than the L2 cache does
	L2Cache
	L1Cache // the data cache
	Core
	Thread // a hardware thread, which the kernel calls a CPU
	numKinds
)

// String returns the kind's name as it would stand in a sentence.
func (k Kind) String() string {
	if k >= numKinds {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return [numKinds]string{"machine", "package", "die", "NUMA node", "L3 cache", "cluster", "L2 cache", "L1 cache", "core", "thread"}[k]
}

// A CoreKind tells the fast cores of a hybrid processor from the slow ones.
type CoreKind uint8

// Where all cores are alike, they are performance cores.
const (
	Performance CoreKind = iota + 1
	Efficiency
)

// String returns "performance" or "efficiency".
func (k CoreKind) String() string {
	switch k {
	case Performance:
		return "performance"
	case Efficiency:
		return "efficiency"
	}
	return fmt.Sprintf("CoreKind(%d)", uint8(k))
}

// An Object is one part of a machine. Callers must not change it.
type Object struct {
	Kind Kind
	// Index numbers the usable objects of one kind from 0, in the order of the
	// tree. It is hwloc's logical index, and depends on the process's mask.
	Index int
	// ID is the same in every process of the machine, whatever its mask. It is
	// the kernel's number for a thread, a NUMA node or a package. For other
	// objects, and packages without a number, it is their lowest CPU, usable
	// or not.
	ID int
	// CPUs are the usable CPUs within the object. Only a NUMA node may have
	// none: then its memory alone is usable.
	CPUs CPUSet
	// Size is the bytes of a cache or of a NUMA node's memory; 0 if unknown.
	Size int64
	// CoreKind is set for cores and threads.
	CoreKind CoreKind

	Parent   *Object
	Children []*Object

	lowestCPU int // usable or not; it orders siblings as hwloc does
}

// A Topology is the tree of the parts of a machine that a process may use.
// It never changes, and is safe for concurrent use.
//
// An object's CPUs lie within its parent's. A NUMA node without usable CPUs is
// a leaf below the machine. So is a node that cuts across packages or cores,
// as careless virtual machines have; a cache that does is left out.
type Topology struct {
	objects   [numKinds][]*Object
	distances map[[2]int]int // by the IDs of two NUMA nodes
}

// Root returns the object for the whole machine.
func (t *Topology) Root() *Object { return t.objects[Machine][0] }

// CPUs returns all usable CPUs.
func (t *Topology) CPUs() CPUSet { return t.Root().CPUs }

// Objects returns the objects of one kind, in the order of their Index.
// There is always at least one package, core and thread.
func (t *Topology) Objects(kind Kind) []*Object {
	if kind >= numKinds {
		return nil
	}
	return slices.Clone(t.objects[kind])
}

// Enclosing returns the object of a kind that holds all of cpus. It returns
// nil if cpus is empty or spans several, or if the machine has none there.
func (t *Topology) Enclosing(kind Kind, cpus CPUSet) *Object {
	if kind >= numKinds || cpus.IsEmpty() {
		return nil
	}
	for _, o := range t.objects[kind] {
		if cpus.SubsetOf(o.CPUs) {
			return o
		}
	}
	return nil
}

// Distance returns the firmware's relative cost of reaching one NUMA node's
// memory from another node, both given by ID. A node's own memory costs 10.
// The result is 0 if it is unknown.
func (t *Topology) Distance(from, to int) int { return t.distances[[2]int{from, to}] }

// newTopology arranges objects into a tree. Where two of them overlap without
// one holding the other, the earlier one wins.
func newTopology(cpus CPUSet, objects []*Object, distances map[[2]int]int, groups groups) *Topology {
	root := &Object{Kind: Machine, CPUs: cpus}
	var leaves []*Object
	for _, o := range objects {
		if (o.CPUs.IsEmpty() || !root.insert(o)) && o.Kind == NUMANode {
			leaves = append(leaves, o)
		}
	}
	for _, o := range leaves {
		o.lowestCPU = maxCPUs
		root.Children = append(root.Children, o)
	}
	t := &Topology{distances: distances}
	t.number(root, groups)
	return t
}

// insert puts o below parent, whose CPUs hold o's, and reports whether it fits.
func (parent *Object) insert(o *Object) bool {
	var inside, outside []*Object
	for _, child := range parent.Children {
		if o.CPUs.SubsetOf(child.CPUs) && (o.CPUs != child.CPUs || child.Kind < o.Kind) {
			return child.insert(o)
		}
	}
	for _, child := range parent.Children {
		switch {
		case child.CPUs.SubsetOf(o.CPUs):
			inside = append(inside, child)
		case child.CPUs.Overlaps(o.CPUs):
			return false
		default:
			outside = append(outside, child)
		}
	}
	o.Children, parent.Children = inside, append(outside, o)
	return true
}

// number sorts the subtree of o, links it to its parents and gives out indexes.
func (t *Topology) number(o *Object, groups groups) {
	o.Index = len(t.objects[o.Kind])
	t.objects[o.Kind] = append(t.objects[o.Kind], o)
	slices.SortStableFunc(o.Children, groups.compare)
	for _, child := range o.Children {
		child.Parent = o
		t.number(child, groups)
	}
}
