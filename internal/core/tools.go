package core

import (
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// What MPI's tool interface reads. It may ask before Init and after Finalize.

// LatestJob returns the job, even if it has ended, or nil before the first.
func LatestJob() *Job { return current.Load() }

// Settings returns those that the job began with.
func (j *Job) Settings() *param.Values { return j.settings }

// TotalTraffic returns what this process has exchanged with all others.
func (j *Job) TotalTraffic() p2p.Traffic { return j.engine.TotalTraffic() }

// Queues counts the program's own receives and messages that wait for a match.
func (j *Job) Queues() p2p.Queues {
	return j.engine.Queues(func(context uint64) bool {
		_, use := comm.UseOf(context)
		return use == comm.PointToPoint
	})
}

// CacheCounters describes the registration cache, and is zero if there is none.
func (j *Job) CacheCounters() transport.CacheCounters {
	if j == nil || j.registrar == nil {
		return transport.CacheCounters{}
	}
	return j.registrar.CacheCounters()
}
