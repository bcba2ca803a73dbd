//go:build !amd64

package memcopy

import "unsafe"

// stridedPrefetching leaves every copy to the portable loops.
func stridedPrefetching(_, _ unsafe.Pointer, _, _, _, _ int) bool { return false }
