//go:build !amd64 && !arm64

package goroutine

// ID takes all goroutines for one on this architecture.
func ID() uintptr { return 0 }
