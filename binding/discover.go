package binding

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// Discover reads the topology of this machine, as far as the calling thread's
// affinity mask and cpuset allow its use. Each call reads it anew, at a cost of
// about four small files for each usable core.
func Discover() (*Topology, error) {
	cpus, err := Affinity()
	if err != nil {
		return nil, err
	}
	s := scanner{files: files{root: "/"}, processor: &cpuid.CPU}
	return s.scan(limits{cpus, s.statusLimits().nodes})
}

// Load reads the topology of a machine whose /sys and /proc were recorded
// below root. The recorded cpuset and affinity mask apply, and nothing of the
// calling process or its processor does.
func Load(root string) (*Topology, error) {
	s := scanner{files: files{root: root}}
	return s.scan(s.cpusetLimits(), s.statusLimits())
}

// A scanner reads one topology. It reads what CPUs share from the first of
// them alone, and nothing of the CPUs that are not usable.
type scanner struct {
	files
	processor *cpuid.CPUInfo // nil for a recorded machine
	cpus      CPUSet         // the usable ones
}

func (s *scanner) scan(all ...limits) (*Topology, error) {
	s.cpus = s.onlineCPUs()
	nodeIDs := s.onlineNodes()
	usableNodes := nodeIDs
	for _, l := range all {
		s.cpus, usableNodes = within(s.cpus, l.cpus), within(usableNodes, l.nodes)
	}
	cores := s.cores()
	if len(cores) == 0 && s.err == nil {
		s.err = fmt.Errorf("%s describes no usable CPU: sysfs must be mounted or recorded there", filepath.Join(s.root, cpuDir))
	}
	if s.err != nil {
		return nil, fmt.Errorf("read the topology: %w", s.err)
	}
	packages := s.packages(cores)
	nodes := s.nodes(nodeIDs, usableNodes)
	speeds := s.classify(cores)
	objects := slices.Concat(packages, cores, nodes, s.dies(packages), s.shared(cores, packages, speeds), threadsOf(cores))
	distances := s.distances(nodeIDs, nodes)
	groups := s.groups(nodeIDs, packages)
	if s.err != nil {
		return nil, fmt.Errorf("read the topology: %w", s.err)
	}
	return newTopology(s.cpus, objects, distances, groups), nil
}

// object makes an object from all of its CPUs, usable or not.
func (s *scanner) object(kind Kind, all CPUSet) *Object {
	return &Object{Kind: kind, ID: all.First(), CPUs: all.Intersect(s.cpus), lowestCPU: all.First()}
}

func (s *scanner) onlineCPUs() CPUSet {
	if online, ok := s.list(cpuDir + "online"); ok {
		return online
	}
	var online []int
	for cpu := range s.numbered(cpuDir, "cpu").All() {
		// A CPU that cannot be unplugged has no such file.
		if state, _ := s.text(cpuPath(cpu, "online")); state != "0" {
			online = append(online, cpu)
		}
	}
	return NewCPUSet(online...)
}

// partition divides cpus into objects, asking siblings about the first CPU of
// each. CPUs for which it has no answer are in none.
func (s *scanner) partition(kind Kind, cpus CPUSet, siblings func(cpu int) (CPUSet, bool)) []*Object {
	var objects []*Object
	left := cpus
	for cpu := range cpus.All() {
		if !left.Contains(cpu) {
			continue
		}
		if all, ok := siblings(cpu); ok {
			o := s.object(kind, all.Union(NewCPUSet(cpu)))
			o.CPUs = o.CPUs.Intersect(left)
			objects, left = append(objects, o), left.Without(o.CPUs)
		}
	}
	return objects
}

// cores reads the cores, and drops from s.cpus those CPUs that have no
// topology folder: the kernel removes it when a CPU goes offline.
func (s *scanner) cores() []*Object {
	file := setFile{"thread_siblings_list", "core_cpus_list", "thread_siblings", "core_cpus"}
	alone := func(cpu int) (CPUSet, bool) { return CPUSet{}, len(s.names(cpuPath(cpu, "topology"))) > 0 }
	cores := s.partition(Core, s.cpus, func(cpu int) (CPUSet, bool) {
		if all, ok := file.read(&s.files, cpuPath(cpu, "topology/")); ok {
			return all, true
		}
		return alone(cpu)
	})
	if s.siblingsAreCores(cores) {
		cores = s.partition(Core, s.cpus, alone)
	}
	s.cpus = CPUSet{}
	for _, core := range cores {
		s.cpus = s.cpus.Union(core.CPUs)
	}
	return cores
}

// siblingsAreCores reports whether thread siblings have core IDs of their own,
// as the two cores of an AMD compute unit do. One pair tells for the machine.
func (s *scanner) siblingsAreCores(cores []*Object) bool {
	for _, core := range cores {
		if cpus := slices.Collect(core.CPUs.All()); len(cpus) > 1 {
			first, _ := s.text(cpuPath(cpus[0], "topology/core_id"))
			second, _ := s.text(cpuPath(cpus[1], "topology/core_id"))
			return first != second
		}
	}
	return false
}

func (s *scanner) packages(cores []*Object) []*Object {
	packageID := func(cpu int) int {
		if id, ok := s.number(cpuPath(cpu, "topology/physical_package_id")); ok {
			return id
		}
		return -1
	}
	file := setFile{"core_siblings_list", "package_cpus_list", "core_siblings", "package_cpus"}
	packages := s.partition(Package, s.cpus, func(cpu int) (CPUSet, bool) {
		all, ok := file.read(&s.files, cpuPath(cpu, "topology/"))
		if !ok {
			id := packageID(cpu)
			all = NewCPUSet(slices.DeleteFunc(slices.Collect(s.cpus.All()), func(other int) bool { return packageID(other) != id })...)
		}
		// Keep cores whole, whatever the firmware claims.
		all = all.Union(NewCPUSet(cpu))
		for _, core := range cores {
			if core.CPUs.Overlaps(all) && !core.CPUs.SubsetOf(all) {
				all = all.Union(core.CPUs)
			}
		}
		return all, true
	})
	for _, p := range packages {
		if id := packageID(p.CPUs.First()); id >= 0 {
			p.ID = id
		}
	}
	return packages
}

func (s *scanner) dies(packages []*Object) []*Object {
	var dies []*Object
	file := setFile{"die_cpus_list", "die_cpus"}
	for _, p := range packages {
		// Without a die number, the kernel calls each CPU a die of its own.
		if id, ok := s.number(cpuPath(p.CPUs.First(), "topology/die_id")); !ok || id < 0 {
			continue
		}
		found := s.partition(Die, p.CPUs, func(cpu int) (CPUSet, bool) { return file.read(&s.files, cpuPath(cpu, "topology/")) })
		if len(found) > 1 {
			dies = append(dies, found...)
		}
	}
	return dies
}

func threadsOf(cores []*Object) []*Object {
	var threads []*Object
	for _, core := range cores {
		for cpu := range core.CPUs.All() {
			threads = append(threads, &Object{Kind: Thread, ID: cpu, CPUs: NewCPUSet(cpu), CoreKind: core.CoreKind, lowestCPU: cpu})
		}
	}
	return threads
}
