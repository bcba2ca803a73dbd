package half

import "github.com/klauspost/cpuid/v2"

func init() {
	if cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2, cpuid.F16C) {
		widenLoops[IEEE], widenLoops[Brain] = widenIEEE, widenBrain
		narrowLoops[IEEE], narrowLoops[Brain] = narrowIEEE, narrowBrain
	}
}

func widenIEEE(dst *float32, src *uint16, n int)
func widenBrain(dst *float32, src *uint16, n int)
func narrowIEEE(dst *uint16, src *float32, n int)
func narrowBrain(dst *uint16, src *float32, n int)
