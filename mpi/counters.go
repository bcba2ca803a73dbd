package mpi

import "github.com/tandem-mpi/tandem/internal/core"

// Traffic counts what has passed between this process and one other since Init.
//
// The messages are the transport's: they include those of collectives and the
// library's own, and one large send is several. Bytes that either process copied
// directly from or to the other's memory count at the one that copied. What
// collectives and windows do in shared memory is not counted.
type Traffic struct {
	// Transport is "sm", "tcp", "rdma" or "ofi". It is empty for the process itself,
	// and until the two have first communicated.
	Transport string

	SentMessages, SentBytes         uint64
	ReceivedMessages, ReceivedBytes uint64
}

// Traffic returns the counts for the process that is this rank of c. They cover
// all communicators.
func (c *Comm) Traffic(rank int) (Traffic, error) {
	t, err := c.core().Traffic(rank)
	return Traffic(t), err
}

// CacheCounters describe how the rdma or ofi transport has registered this process's
// buffers since Init.
type CacheCounters struct {
	Registrations   uint64 // that were made
	Hits            uint64 // buffers that an earlier registration covered
	Evictions       uint64 // idle registrations that ended to make room
	Refusals        uint64 // buffers that did not fit the limit, and were copied instead
	RegisteredBytes int    // now
}

// RegistrationCache returns the counters of the registration cache. Without the
// rdma or ofi transport they are zero.
func RegistrationCache() CacheCounters { return CacheCounters(core.LatestJob().CacheCounters()) }
