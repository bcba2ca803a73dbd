package rma

// fullBarrier is a full barrier, which an atomic add need not be on this architecture.
func fullBarrier()
