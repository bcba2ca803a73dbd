package spin

import "sync/atomic"

// A Simulator stands in for the kernel where thousands of ranks are goroutines of one
// process, and cannot have a thread each to sleep in. Its Sleep has no timeout.
type Simulator interface {
	Sleep(word *atomic.Uint32, value uint32)
	Wake(word *atomic.Uint32)
}

var simulator Simulator

// Simulate has all later waits of the process go to s at once, without yielding first.
// It comes before any rank starts.
func Simulate(s Simulator) { simulator = s }
