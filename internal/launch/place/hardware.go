package place

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/tandem-mpi/tandem/binding"
)

// A Capacity is what the head needs to know of a host's hardware.
type Capacity struct {
	Cores   int // usable under the policy; hardware threads if it counts those. A CPU quota may lower it.
	Objects int // of the kind that the policy maps by
}

// Measure finds a host's capacity. The topology is nil if it could not be read.
func Measure(t *binding.Topology, p Policy) (Capacity, error) {
	if t == nil {
		c := Capacity{Cores: runtime.NumCPU(), Objects: 1}
		if kind, _ := p.MapBy.kind(); kind >= binding.Core {
			c.Objects = c.Cores
		}
		return c, nil
	}
	h, err := newHardware(t, p)
	if err != nil {
		return Capacity{}, err
	}
	c := Capacity{Cores: len(overlapping(t.Objects(p.countedKind()), h.cpus))}
	domains, err := h.groups(p.MapBy, p.MapWidth)
	c.Objects = len(domains)
	return c, err
}

// countedKind is what slots, PE and logical indexes count.
func (p Policy) countedKind() binding.Kind {
	if p.HWThreads || p.MapBy == "hwthread" || p.BindTo == "hwthread" && p.MapBy == "" {
		return binding.Thread
	}
	return binding.Core
}

// units are cores or threads, in the order of the tree unless stated.
type units = []*binding.Object

// hardware is the part of a host that a policy lets a job use.
type hardware struct {
	topology *binding.Topology
	units    units // what is handed out to ranks
	cpus     binding.CPUSet
}

func newHardware(t *binding.Topology, p Policy) (*hardware, error) {
	chosen, err := pick(t.Objects(p.countedKind()), p.Cores.All(), "the host")
	if err != nil {
		return nil, err
	}
	if p.CoreKind != 0 {
		if chosen = ofKind(chosen, p.CoreKind); len(chosen) == 0 {
			return nil, fmt.Errorf("no %v core is usable: drop --core-kind (see tandem topo)", p.CoreKind)
		}
	}
	h := &hardware{topology: t, units: chosen, cpus: cpusOf(chosen)}
	if p.BindTo == "hwthread" {
		h.units = overlapping(t.Objects(binding.Thread), h.cpus)
	}
	return h, nil
}

// groups divides the units by the objects that level names, width objects to a
// group, less a remainder. A level that names none gives one group.
func (h *hardware) groups(level Level, width int) ([]units, error) {
	kind, ok := level.kind()
	if !ok {
		return []units{h.units}, nil
	}
	if len(h.topology.Objects(kind)) == 0 && kind != binding.Die && kind != binding.NUMANode {
		return nil, fmt.Errorf("the host shows no %v: choose another object (see tandem topo)", kind)
	}
	var objects []units
	index := map[*binding.Object]int{}
	for _, unit := range h.units {
		// The package stands in where a CPU has no such object, as under a node
		// without usable memory.
		o := h.topology.Enclosing(kind, unit.CPUs)
		if o == nil {
			o = h.topology.Enclosing(binding.Package, unit.CPUs)
		}
		if _, seen := index[o]; !seen {
			index[o], objects = len(objects), append(objects, nil)
		}
		objects[index[o]] = append(objects[index[o]], unit)
	}
	if width = max(1, width); width > len(objects) {
		return nil, fmt.Errorf("%s:%d asks for more than the host's %s", level, width, plural(len(objects), "usable "+kind.String()))
	}
	groups := make([]units, len(objects)/width)
	for i := range groups {
		groups[i] = slices.Concat(objects[i*width : (i+1)*width]...)
	}
	return groups, nil
}

func overlapping(objects []*binding.Object, cpus binding.CPUSet) []*binding.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *binding.Object) bool { return !o.CPUs.Overlaps(cpus) })
}

func ofKind(all units, kind binding.CoreKind) units {
	return slices.DeleteFunc(slices.Clone(all), func(o *binding.Object) bool { return o.CoreKind != kind })
}

func byCoreKind(a, b *binding.Object) int { return cmp.Compare(a.CoreKind, b.CoreKind) }

func cpusOf(objects []*binding.Object) binding.CPUSet {
	var cpus binding.CPUSet
	for _, o := range objects {
		cpus = cpus.Union(o.CPUs)
	}
	return cpus
}
