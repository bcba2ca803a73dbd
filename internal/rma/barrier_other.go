//go:build !arm64

package rma

// fullBarrier adds nothing where an atomic add is a full barrier already.
func fullBarrier() {}
