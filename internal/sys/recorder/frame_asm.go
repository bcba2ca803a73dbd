//go:build amd64 || arm64

package recorder

// Supported says whether this architecture can tell goroutines apart and walk their stacks quickly.
const Supported = true

// here returns goroutine.ID, and its caller's frame.
func here() (goroutine uintptr, own *frame)

// readCounter reads the CPU's own clock, in a third of the time that the system's takes.
func readCounter() int64
