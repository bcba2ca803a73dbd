package fileio

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Uses lists the contexts of a file's messages.
var Uses = []comm.Use{useExchange, useRequest, useAnswer}

// tornAnswer refuses a lock on bytes that a rank was writing when it died.
const tornAnswer = -2

var errTorn = mpierr.ProcFailed.Errorf("a rank died in an atomic write to these bytes, which may be half written; open the file again to use them")

// Mourn follows the burial of a member. An exchange that is under way cannot end,
// since that rank has yet to join the agreement after it.
func (f *File) Mourn(rank int) {
	f.comm.Engine.Bar(f.comm.Engine.ErrDied(int(f.comm.Peers[rank])), f.comm.Context+uint64(useExchange))
	if f.server != nil {
		f.server.mourn(rank)
	}
}

// mourn drops a dead rank's locks, and keeps those that it wrote under as torn.
func (s *server) mourn(rank int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.locks = slices.DeleteFunc(s.locks, func(c rangeLock) bool {
		if c.rank == rank && c.granted && c.opcode == lockToWrite {
			s.torn = append(s.torn, c)
		}
		return c.rank == rank
	})
	s.locks = slices.DeleteFunc(s.locks, s.refuses)
	s.grant(0)
}

// refuses reports whether a lock is not to be had, and says so to its rank.
func (s *server) refuses(c rangeLock) bool {
	if slices.ContainsFunc(s.torn, c.excludes) {
		s.answer(c.rank, c.tag, tornAnswer)
		return true
	}
	return !c.granted && s.comm.Engine.Dead(int(s.comm.Peers[c.rank]))
}
