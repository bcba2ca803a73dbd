package memcopy

import "testing"

// Every amd64 CPU can run this kernel, whether or not it would be chosen.
func TestStringKernelAgreesWithCopy(t *testing.T) {
	holdToCopy(t, func(dst, src []byte) { inBlocks(moveString, dst, src) })
}
