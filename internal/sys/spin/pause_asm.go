//go:build amd64 || arm64

package spin

// Pause tells the CPU that this is a polling loop. It spares the pipeline a
// flush when the polled line changes, and leaves the core to its other thread.
func Pause()
