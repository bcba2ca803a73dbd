package mpi

import (
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Main runs one rank: it calls [Init], rank and, unless rank has, [Finalize]. If any
// of them fails or rank panics, it prints why and aborts the job, with status 1 or 2.
// With the setting on_failure=continue, a panic ends only this rank. If the job
// fails elsewhere, the process exits at once.
func Main(rank func(world *Comm) error) {
	core.ExitWithJob(func() bool { return true })
	defer core.ExitWithJob(func() bool { return false })
	world, err := Init()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		core.Abort(1)
	}
	defer func() {
		if v := recover(); v != nil {
			fmt.Fprintf(os.Stderr, "rank %d: panic: %v\n\n%s", world.Rank(), v, debug.Stack())
			core.Crash(2)
		}
	}()
	if err = rank(world); err == nil && !Finalized() {
		err = Finalize()
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "rank %d: %v\n", world.Rank(), err)
		core.Abort(1)
	}
}

// An Option adjusts [Init]. The zero Option changes nothing.
type Option struct{ name, value string }

// WithSetting gives a setting a value, which wins over the environment's.
// "tandem info" lists the settings.
func WithSetting(name, value string) Option { return Option{name, value} }

// Init joins the job and returns the communicator of all its ranks. Without a
// launcher that is a world of one. After [Finalize], all ranks may call it again.
//
// A program that calls Init is never ended by this package. If it loses its job,
// calls fail with [ErrProcFailed]. A launcher may still end it.
//
// Unless the user has chosen GOMAXPROCS, Init raises a value of 1 to 2, so that
// messages move while the program computes. In a job of several ranks it gives the
// runtime's monitor thread the policy SCHED_BATCH, so that it interrupts the rank less.
func Init(opts ...Option) (*Comm, error) {
	overrides := make(map[string]string, len(opts))
	for _, o := range opts {
		if o != (Option{}) {
			overrides[o.name] = o.value
		}
	}
	job, err := core.Init(overrides)
	if err != nil {
		return nil, err
	}
	if job.World().Size() > 1 {
		core.CalmMonitor()
	}
	return wrapComm(job.World()), nil
}

// Finalize waits for every rank to call it, and leaves the job. It first completes
// and syncs this rank's writes to files that are still open. Other operations that
// are still pending, and all later ones, fail with [ErrOther]. A process
// that has spawned others without a launcher also waits until they have ended.
func Finalize() error {
	job, err := core.Current()
	if err != nil {
		return err
	}
	return job.Finalize()
}

// Initialized reports whether [Init] has succeeded, even if [Finalize] has too.
func Initialized() bool { return core.Initialized() }

// Finalized reports whether [Finalize] has returned, with no [Init] since.
func Finalized() bool { return core.Finalized() }

// World returns the communicator that [Init] returned, or nil outside a job.
func World() *Comm { return predefined((*core.Job).World) }

// Self returns the communicator of this rank alone, or nil outside a job.
func Self() *Comm { return predefined((*core.Job).Self) }

func predefined(of func(*core.Job) *core.Comm) *Comm {
	job, err := core.Current()
	if err != nil {
		return nil
	}
	return wrapComm(of(job))
}

// Abort ends the whole job, which exits with code. It never returns. With the
// setting on_failure=continue, Self().Abort ends only this rank.
func (c *Comm) Abort(code int) { c.core().Abort(code) }

// Wtime returns the seconds since a fixed moment. The clock never jumps, and is
// the same for all ranks of a node.
func Wtime() float64 { return core.Wtime() }

// Wtick returns the resolution of [Wtime] in seconds.
func Wtick() float64 { return time.Nanosecond.Seconds() }

// ProcessorName returns the name of the node that this rank runs on.
func ProcessorName() (string, error) {
	name, err := os.Hostname()
	if err != nil {
		return "", mpierr.Other.Errorf("%w", err)
	}
	return name, nil
}
