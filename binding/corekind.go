package binding

import (
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// classify sets each core's kind. It returns a figure for each core that is
// equal for cores of one design.
func (s *scanner) classify(cores []*Object) (speeds []int) {
	for _, core := range cores {
		core.CoreKind = Performance
	}
	speeds = make([]int, len(cores))
	if p := s.processor; p != nil && p.VendorID == cpuid.Intel && !p.Has(cpuid.HYBRID_CPU) {
		return speeds
	}
	// Intel's hybrid processors have a performance counter unit for each kind.
	if fast, _ := s.list("sys/devices/cpu_core/cpus"); !fast.IsEmpty() {
		for i, core := range cores {
			if !core.CPUs.Overlaps(fast) {
				core.CoreKind, speeds[i] = Efficiency, -1
			}
		}
		return speeds
	}
	// x86 gives all cores the same capacity, so clock rates come next.
	if capacities := s.perCore(cores, "cpu_capacity"); markSlow(cores, capacities) {
		return capacities
	}
	for _, name := range []string{"cpufreq/cpuinfo_max_freq", "cpufreq/base_frequency"} {
		if rates := s.perCore(cores, name); rates != nil {
			markSlow(cores, rates)
			return rates
		}
	}
	return speeds
}

// perCore reads a positive number for each core, or nil unless all have one.
func (s *scanner) perCore(cores []*Object, name string) []int {
	values := make([]int, len(cores))
	for i, core := range cores {
		if values[i], _ = s.number(cpuPath(core.CPUs.First(), name)); values[i] <= 0 {
			return nil
		}
	}
	return values
}

// markSlow calls the cores below the first wide gap in speed efficiency cores,
// and reports whether there is such a gap.
func markSlow(cores []*Object, speeds []int) bool {
	// Favoured cores boost a few percent above their twins; another design is
	// a fifth slower or more.
	const gap = 0.85
	sorted := slices.Sorted(slices.Values(speeds))
	for i := len(sorted) - 1; i > 0; i-- {
		if float64(sorted[i-1]) < gap*float64(sorted[i]) {
			for c, core := range cores {
				if speeds[c] < sorted[i] {
					core.CoreKind = Efficiency
				}
			}
			return true
		}
	}
	return false
}
