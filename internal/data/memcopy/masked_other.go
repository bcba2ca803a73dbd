//go:build !amd64

package memcopy

// Masked leaves all rows to Strided.
func Masked(_, _ []byte, _ uint64, _, _ int) (done int) { return 0 }
