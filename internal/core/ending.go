package core

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// This file holds every way in which the library ends its process.

var (
	// exitsWithJob is nil for a program that decides for itself.
	exitsWithJob atomic.Pointer[func() bool]
	// exiting is locked for good by the first reason to exit.
	exiting sync.Mutex
)

// ExitWithJob has this process exit when its job fails, if fatal then agrees. It
// is for mpi.Main and C's fatal handlers. Otherwise calls return errors.
func ExitWithJob(fatal func() bool) { exitsWithJob.Store(&fatal) }

// heed acts on the end of the job, or of the worlds that a world of one has spawned.
func heed(rank int, n notice.Notice) {
	if fatal := exitsWithJob.Load(); fatal != nil && (*fatal)() {
		exiting.Lock()
		if n.Kind == notice.Ended { // Otherwise the launcher within has explained it.
			fmt.Fprintf(os.Stderr, "tandem: rank %d exits because %s\n", rank, n.Reason)
		}
		os.Exit(n.Status)
	}
}

// heedFailedStart lets the job's end, with its status, come before the error that it has caused.
func heedFailedStart(launcher *boot.Job) {
	if end, over := launcher.Notices().First(notice.Ended); over {
		heed(launcher.Rank(), end)
	}
}

// followEnd returns what stops it. That first heeds a failure which Finalize has waited for.
func (j *Job) followEnd() (stop func()) {
	rank, notices := j.launcher.Rank(), j.launcher.Notices()
	unfollow := notices.Follow(func(n notice.Notice) {
		if n.Kind == notice.Ended || n.Kind == notice.SpawnsEnded {
			heed(rank, n)
		}
		if n.Kind == notice.Ended {
			j.engine.Break(j.lost())
		}
	})
	return func() {
		unfollow()
		for _, kind := range []notice.Kind{notice.Ended, notice.SpawnsEnded} {
			if n, found := notices.First(kind); found {
				heed(rank, n)
			}
		}
	}
}

// lost returns the error of every call in a job that has ended, and nil before.
func (j *Job) lost() error {
	if end, over := j.launcher.Notices().First(notice.Ended); over {
		return mpierr.ProcFailed.Errorf("rank %d has no job any more, because %s", j.launcher.Rank(), end.Reason)
	}
	return nil
}

// giveUp ends the job, which cannot go on without a peer. It must not be called inside the engine.
func (j *Job) giveUp(peer int, cause error) {
	if j.finalized.Load() || j.engine.IsClosed() || j.givenUp.Swap(true) {
		return
	}
	reason := fmt.Sprintf("rank %d cannot go on with rank %d: %v", j.procs.Self(), peer, cause)
	fmt.Fprintln(os.Stderr, "tandem:", reason) // The launcher may kill this process before it has the error.
	j.launcher.End(1, reason)
}

// Abort ends the whole job with a status. It never returns.
func Abort(code int) {
	exiting.Lock()
	if client := launcher.Load(); client != nil {
		client.Abort(code)
	}
	refusal.Load().Send()
	os.Exit(pmiwire.AbortStatus(code))
}

// Continues reports whether this process is in a job that would outlive it.
func Continues() bool {
	j, err := Current()
	return err == nil && param.Continues(j.settings)
}

// Crash is Abort for a fault of this process alone, which a job that continues outlives.
func Crash(code int) {
	if Continues() {
		os.Exit(max(pmiwire.AbortStatus(code), 1))
	}
	Abort(code)
}

// Abort ends the job. If that continues after a death, and c is made of this
// process alone without being the world, it ends only this process.
func (c *Comm) Abort(code int) {
	if c != nil && c != c.job.world && c.Size() == 1 && !c.IsInter() {
		Crash(code)
	}
	Abort(code)
}
