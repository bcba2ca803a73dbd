package place

import (
	"sync"

	"github.com/tandem-mpi/tandem/binding"
)

// A Locality names the parts of a machine that hold all of a rank's CPUs. Each
// id is the same in every process of the machine, whatever its mask. It is -1
// if the CPUs span several such parts, or if the machine does not tell.
//
// The parts need not nest in this order: an L3 cache may hold several NUMA nodes.
type Locality struct{ L3, NUMANode, Package int }

// LocalityOf locates cpus in a topology, which is nil if it could not be read.
func LocalityOf(t *binding.Topology, cpus binding.CPUSet) Locality {
	id := func(kind binding.Kind) int {
		if t != nil {
			if o := t.Enclosing(kind, cpus); o != nil {
				return o.ID
			}
		}
		return -1
	}
	return Locality{L3: id(binding.L3Cache), NUMANode: id(binding.NUMANode), Package: id(binding.Package)}
}

// OwnLocality locates the CPUs that this process has at the first call, which
// must follow its binding. That call reads a few small files for each usable core.
func OwnLocality() Locality { return ownLocality() }

var ownLocality = sync.OnceValue(func() Locality {
	t, err := binding.Discover()
	if err != nil {
		return LocalityOf(nil, binding.CPUSet{})
	}
	return LocalityOf(t, t.CPUs())
})
