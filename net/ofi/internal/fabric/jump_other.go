//go:build (!amd64 && !arm64) || go1.27

package fabric

// callRaw needs the runtime's asmcgocall, which the linker of Go 1.27 keeps from other packages.
func (c *caller) callRaw(f function, args ...uintptr) int { return c.call(f, args...) }
