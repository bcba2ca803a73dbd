//go:build !race

package verbs

// transfer copies to or from registered memory.
func transfer(dst, src []byte) int { return copy(dst, src) }
