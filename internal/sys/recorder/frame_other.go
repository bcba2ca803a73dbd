//go:build !amd64 && !arm64

package recorder

// Supported says whether this architecture can tell goroutines apart and walk their stacks quickly.
const Supported = false

func here() (uintptr, *frame) { return 0, nil }
func readCounter() int64      { return 0 }
