//go:build !amd64 && !arm64

package spin

// Pause does nothing where no hint for polling loops is known.
func Pause() {}
