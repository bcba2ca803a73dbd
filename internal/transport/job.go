package transport

import (
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// Job is what a transport's constructor knows of the job.
type Job struct {
	Rank int
	// Nodes gives each rank's node; its Len is the job's size.
	Nodes    nodemap.Map
	Exchange Exchange
	Settings *param.Values
	// Heap is where this rank's shareable memory comes from.
	Heap *heap.Heap
	// Secret returns the job's random secret. It may use the Exchange's
	// barrier, so all ranks call it at the same point, or none does.
	Secret func() ([]byte, error)
	// Launcher is the process that all of this node's ranks descend from, or 0.
	Launcher int
}

// Exchange is the job's key-value store, for start-up data.
type Exchange interface {
	// Put stores a value under a key that no rank has used.
	Put(key string, value []byte) error
	// Barrier waits for all ranks, and makes their earlier puts visible.
	Barrier() error
	// Get may also be called later, from any goroutine.
	Get(key string) ([]byte, error)
}
