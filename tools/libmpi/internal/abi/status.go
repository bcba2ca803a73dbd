package abi

import "github.com/tandem-mpi/tandem/internal/pml"

// Status is MPI_Status, which is aligned only as an int is.
type Status struct {
	source, tag, code   int32
	cancelled           int32
	bytesLow, bytesHigh uint32
	_                   [2]int32
}

// set leaves the error code alone, as MPI asks. s may be nil.
func (s *Status) set(from pml.Status) {
	if s != nil {
		s.source, s.tag, s.cancelled = int32(from.Source), int32(from.Tag), flag(from.Cancelled)
		s.setBytes(from.Bytes)
	}
}

func (s *Status) setBytes(n int) { s.bytesLow, s.bytesHigh = uint32(n), uint32(n>>32) }
func (s *Status) bytes() int     { return int(s.bytesHigh)<<32 | int(s.bytesLow) }
