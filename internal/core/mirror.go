package core

import "github.com/tandem-mpi/tandem/internal/p2p"

// Engine is for the C library's quick paths, which work on a mirror of it.
func (j *Job) Engine() *p2p.Engine { return j.engine }
