package abi

import (
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Status is MPI_Status, which is aligned only as an int is.
type Status struct {
	source, tag, code   int32
	cancelled           int32
	bytesLow, bytesHigh uint32
	_                   [2]int32
}

// set leaves the error code alone, as MPI asks. s may be nil.
func (s *Status) set(from p2p.Status) {
	if s != nil {
		s.source, s.tag, s.cancelled = int32(from.Source), int32(from.Tag), flag(from.Cancelled)
		s.setBytes(from.Bytes)
	}
}

func (s *Status) setBytes(n int) { s.bytesLow, s.bytesHigh = uint32(n), uint32(n>>32) }
func (s *Status) bytes() int     { return int(s.bytesHigh)<<32 | int(s.bytesLow) }

// setEmpty is for a null or inactive request. s may be nil.
func (s *Status) setEmpty() {
	if s != nil {
		*s = Status{source: MPI_ANY_SOURCE, tag: MPI_ANY_TAG}
	}
}

func (s *Status) given() *Status {
	if s == nil {
		failNull("status")
	}
	return s
}

func mpiStatusGetSource(s *Status) int { return int(s.given().source) }
func mpiStatusGetTag(s *Status) int    { return int(s.given().tag) }
func mpiStatusGetError(s *Status) int  { return int(s.given().code) }
func mpiTestCancelled(s *Status) bool  { return s.given().cancelled != 0 }

func mpiStatusSetSource(s *Status, source int32)      { s.given().source = source }
func mpiStatusSetTag(s *Status, tag int32)            { s.given().tag = tag }
func mpiStatusSetError(s *Status, result int32)       { s.given().code = result }
func mpiStatusSetCancelled(s *Status, cancelled bool) { s.given().cancelled = flag(cancelled) }

func mpiStatusSetElements(s *Status, t *Datatype, n int) {
	if n < 0 {
		fail(mpierr.Count, "a status cannot count %d elements", n)
	}
	s.given().setBytes(t.ElementBytes(n))
}

func wholeOrUndefined(n int, whole bool) int {
	if !whole {
		return MPI_UNDEFINED
	}
	return n
}

func mpiGetCount(s *Status, t *Datatype) int { return wholeOrUndefined(t.Count(s.given().bytes())) }
func mpiGetElements(s *Status, t *Datatype) int {
	return wholeOrUndefined(t.Elements(s.given().bytes()))
}
