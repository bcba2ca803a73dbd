//go:build amd64 || arm64

package goroutine

// ID returns a number that no other live goroutine has.
func ID() uintptr
