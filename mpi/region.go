package mpi

import "github.com/tandem-mpi/tandem/internal/sys/recorder"

// A Region is a named stretch of the program, for "tandem run --trace" and "--profile".
type Region struct{ s recorder.Stretch }

// StartRegion begins a region. It costs next to nothing unless the job is recorded.
//
//	defer mpi.StartRegion("assemble").End()
//
// A goroutine's regions should nest. Names are cut to 256 bytes.
func StartRegion(name string) Region { return Region{recorder.BeginRegion(name)} }

// End ends the region. Call it once.
func (r Region) End() { r.s.End() }
