//go:build !amd64

package memcopy

import "unsafe"

// scatterPrefetching leaves every copy to the portable loops.
func scatterPrefetching(_, _ unsafe.Pointer, _, _, _, _ int) bool { return false }
