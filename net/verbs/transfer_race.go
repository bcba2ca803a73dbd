//go:build race

package verbs

// transfer copies as an adapter would, unseen by the race detector, which cannot
// know of an order that was agreed through other processes. It would see the
// built-in copy even here.
//
//go:norace
func transfer(dst, src []byte) int {
	n := min(len(dst), len(src))
	for i, b := range src[:n] {
		dst[i] = b
	}
	return n
}
