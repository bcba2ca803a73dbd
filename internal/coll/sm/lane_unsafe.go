package sm

import "unsafe"

// laneAt views the start of a member's part.
func laneAt(mem []byte) *lane { return (*lane)(unsafe.Pointer(unsafe.SliceData(mem[:HeaderSize]))) }

var _ = [1]struct{}{}[unsafe.Sizeof(lane{})-HeaderSize]
