//go:build !amd64

package memcopy

import "unsafe"

// stridedSparse leaves every copy to the portable loops.
func stridedSparse(_, _ unsafe.Pointer, _, _, _, _ int) bool { return false }
