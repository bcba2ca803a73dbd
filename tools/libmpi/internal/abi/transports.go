package abi

// These are the transports between nodes that every program has.
import (
	_ "github.com/tandem-mpi/tandem/net/ofi"
	_ "github.com/tandem-mpi/tandem/net/rdma"
	_ "github.com/tandem-mpi/tandem/net/tcp"
)
