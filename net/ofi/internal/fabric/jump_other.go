//go:build !amd64 && !arm64

package fabric

func (c *caller) callRaw(f function, args ...uintptr) int { return c.call(f, args...) }
