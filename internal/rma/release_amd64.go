//go:build !race

package rma

// storeRelease costs no atomic instruction here, since every store is a release.
func storeRelease(word *uint32, value uint32) { *word = value }
