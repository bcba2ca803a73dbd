package abi

import "github.com/tandem-mpi/tandem/internal/core"

func mpiInit(_, _ Addr) {
	job := must(core.Init(nil))
	comms.define(MPI_COMM_WORLD, &Comm{Comm: job.World()}).publish()
	comms.define(MPI_COMM_SELF, &Comm{Comm: job.Self()}).publish()
}

func mpiFinalize() error { return must(core.Current()).Finalize() }
