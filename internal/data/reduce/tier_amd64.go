package reduce

import "github.com/klauspost/cpuid/v2"

// vectorTiers relies on cpuid to leave out what the kernel does not save.
func vectorTiers() []tier {
	if !cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2, cpuid.F16C) {
		return nil
	}
	found := []tier{{"AVX2", 32, findAVX2}}
	if cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512DQ) {
		found = append(found, tier{"AVX-512", 64, findAVX512})
	}
	return found
}
