package binding

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/cpuid/v2"
)

// CacheLineSize returns the bytes in a line of this machine's L1 data cache,
// or 64 if neither the kernel nor the processor tells.
func CacheLineSize() int { return cacheLineSize() }

var cacheLineSize = sync.OnceValue(func() int {
	// The kernel comes first, since on Arm cpuid only guesses.
	f := files{root: "/"}
	fromKernel, _ := f.number(cpuPath(0, "cache/index0/coherency_line_size"))
	for _, size := range []int{fromKernel, cpuid.CPU.CacheLine} {
		if size > 0 {
			return size
		}
	}
	return 64
})

// A sharing is one thing that cores may share: a level of cache, or a cluster.
// Cores of one design have the same sharings, which are read from the first.
type sharing struct {
	kind    Kind
	dir     string // within the CPU's folder
	file    setFile
	size    int64
	private bool // each core has its own, so there is nothing to read
}

// shared reads the caches and clusters, outermost first.
func (s *scanner) shared(cores, packages []*Object, speeds []int) []*Object {
	var objects []*Object
	var covered [numKinds]CPUSet
	designs := map[int][]sharing{}
	for i, core := range cores {
		cpu := core.CPUs.First()
		if !isComplete(designs[speeds[i]]) {
			designs[speeds[i]] = s.sharings(core)
		}
		for _, sh := range designs[speeds[i]] {
			if covered[sh.kind].Contains(cpu) {
				continue
			}
			o := &Object{Kind: sh.kind, ID: core.ID, CPUs: core.CPUs, lowestCPU: core.lowestCPU}
			if !sh.private {
				all, ok := sh.file.read(&s.files, cpuPath(cpu, sh.dir))
				// After a set that cannot be true, the next core may tell better.
				if o = s.object(sh.kind, all.Union(core.CPUs)); !ok || cutsAny(o.CPUs, packages) {
					continue
				}
			}
			o.CPUs = o.CPUs.Without(covered[sh.kind])
			o.Size = sh.size
			if sh.kind == L3Cache { // stacked cache makes dies of one design differ
				o.Size = s.cacheSize(cpu, sh)
			}
			objects, covered[sh.kind] = append(objects, o), covered[sh.kind].Union(o.CPUs)
		}
	}
	slices.SortStableFunc(objects, func(a, b *Object) int { return int(a.Kind) - int(b.Kind) })
	return objects
}

// isComplete reports whether one core's sharings may stand for others. Firmware
// sometimes omits a cache of some cores only.
func isComplete(design []sharing) bool {
	has := func(kind Kind) bool {
		return slices.ContainsFunc(design, func(sh sharing) bool { return sh.kind == kind })
	}
	return has(L1Cache) && has(L2Cache)
}

func (s *scanner) sharings(core *Object) []sharing {
	cpu := core.CPUs.First()
	var found []sharing
	inner := core.CPUs // what the L1 and L2 caches join
	for index := range s.numbered(cpuPath(cpu, "cache"), "index").All() {
		sh := sharing{dir: "cache/index" + strconv.Itoa(index) + "/", file: setFile{"shared_cpu_map", "shared_cpu_list"}} // hwloc reads the mask
		level, _ := s.number(cpuPath(cpu, sh.dir+"level"))
		if use, _ := s.text(cpuPath(cpu, sh.dir+"type")); use == "Instruction" || level < 1 || level > 3 {
			continue
		}
		sh.kind = [...]Kind{L1Cache, L2Cache, L3Cache}[level-1]
		if sh.kind != L3Cache {
			all, _ := sh.file.read(&s.files, cpuPath(cpu, sh.dir))
			inner = inner.Union(all)
			// One private L2 says nothing of the next: POWER pairs only some cores.
			sh.private = sh.kind == L1Cache && all.Intersect(s.cpus).SubsetOf(core.CPUs)
			sh.size = s.cacheSize(cpu, sh)
		}
		found = append(found, sh)
	}
	if len(found) == 0 && s.processor != nil {
		// Some hypervisors and sandboxes hide the folder. The processor knows the
		// sizes, though not which cores share its last level.
		for _, kind := range []Kind{L1Cache, L2Cache} {
			if size := s.processorCacheSize(kind); size > 0 {
				found = append(found, sharing{kind: kind, size: size, private: true})
			}
		}
	}
	cluster := sharing{kind: Cluster, dir: "topology/", file: setFile{"cluster_cpus_list", "cluster_cpus"}}
	if all, _ := cluster.file.read(&s.files, cpuPath(cpu, cluster.dir)); !all.SubsetOf(inner) {
		found = append(found, cluster)
	}
	return found
}

// cacheSize reads a size such as "512K".
func (s *scanner) cacheSize(cpu int, sh sharing) int64 {
	text, _ := s.text(cpuPath(cpu, sh.dir+"size"))
	if kib, err := strconv.ParseUint(strings.TrimSuffix(text, "K"), 10, 32); err == nil && kib > 0 {
		return int64(kib) << 10
	}
	return s.processorCacheSize(sh.kind)
}

func (s *scanner) processorCacheSize(kind Kind) int64 {
	if s.processor == nil {
		return 0
	}
	caches := s.processor.Cache
	return int64(max(0, map[Kind]int{L1Cache: caches.L1D, L2Cache: caches.L2, L3Cache: caches.L3}[kind]))
}
