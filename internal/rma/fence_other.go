//go:build !arm64

package rma

// fence adds nothing where an atomic add is a full barrier already.
func fence() {}
