// Package launch runs a job: a Job goes in, and an exit status comes out.
//
// The job's head, in the calling process, takes every decision. It merges the
// ranks' output, counts them into PMI barriers, and ends them all when one
// fails. Package node does the work on each machine, and package remote
// carries it to other hosts.
//
// A job has one world at first, and its ranks may spawn more. A rank that has no
// such head runs one itself, as a Spawner.
package launch

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/profile"
)

// statusTimeout is the status of a job that ran out of time, as with Open MPI.
const statusTimeout = 110

// AllRanks as Job.StdinRank gives every rank a copy of the input.
const AllRanks = -1

// HelperOnPath is the Job.Helper of a program that is not the tandem command.
const HelperOnPath = "tandem"

// Job describes what to run. Only Programs is required.
type Job struct {
	Programs []Program
	// Settings override the TANDEM_ variables, by name, for the launcher and the ranks.
	Settings map[string]string
	Env      []string // NAME=VALUE for all programs; their own variables win
	Inherit  Inheritance

	Hosts    []place.Host // of a hostfile or an allocation; none means this machine
	Policy   place.Policy
	Universe int // MPI_UNIVERSE_SIZE; 0 for the number of slots

	ReportBindings, ReportAllocation, PrintExitCodes bool

	// Wrapper, if set, returns the words to put before a rank's command. For
	// spawned copies of the first program it is given AllRanks.
	Wrapper func(rank int) []string
	// PretendNodes, if set, holds the node that each rank is told it is on.
	PretendNodes []int

	Stdin     io.Reader // nil gives every rank an empty input
	StdinRank int
	Output    Output // nil writers stand for the process's own

	// Helper is the tandem command on other hosts; empty if this process runs it.
	Helper string

	Timeout time.Duration
	// Signals delivers what NotifySignals has caught.
	Signals <-chan os.Signal
	Verbose bool // log each step
}

// Program is a command, and the number of consecutive ranks that run it.
type Program struct {
	node.Program
	Count   int          // 0 means one for each free slot
	Hosts   []place.Host // as with --host
	Inherit Inheritance  // if set, it replaces the job's
}

// Command returns the Program in which count ranks run args.
func Command(count int, args ...string) Program {
	return Program{Program: node.Program{Args: args}, Count: count}
}

// Run runs a job to its end, and returns the status of the first rank to fail,
// or 0. It explains a failure on the job's standard error. When it returns, no
// process of the job is left and nothing more is written, unless a signal or the
// timeout ended the job while its output was stuck or a host unreachable.
func Run(job Job) (status int) {
	status, _ = Judge(job)
	return status
}

// Judge is Run, and also returns the line that has explained a failure.
func Judge(job Job) (status int, reason string) {
	if job.Output.Stdout == nil {
		job.Output.Stdout = os.Stdout
	}
	if job.Output.Stderr == nil {
		job.Output.Stderr = os.Stderr
	}
	settings, err := job.loadSettings()
	var recording profile.Files
	if err == nil {
		recording, err = job.claimRecording(settings)
	}
	if err != nil {
		fmt.Fprintf(job.Output.Stderr, "tandem: %v\n", err)
		return 1, err.Error()
	}
	h := newHead(job, settings, new(names.Table))
	h.recording, h.first = recording, h.begin(job, nil)
	status = h.run()
	return status, h.verdict.Text
}
