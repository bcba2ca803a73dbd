package rma

// fence is a full barrier, which an atomic add need not be on this architecture.
func fence()
