// Package launch runs a job: a Job goes in, and an exit status comes out.
//
// The job's head, in the calling process, takes every decision. It merges the
// ranks' output, counts them into PMI barriers, and ends them all when one
// fails. Package node does the work on each machine, and package remote
// carries it to other hosts.
package launch

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// statusTimeout is the status of a job that ran out of time, as with Open MPI.
const statusTimeout = 110

// AllRanks as Job.StdinRank gives every rank a copy of the input.
const AllRanks = -1

// Job describes what to run. Only Programs is required.
type Job struct {
	Programs []Program
	// Settings override the TANDEM_ variables, by name, for the launcher and the ranks.
	Settings map[string]string

	Hosts          []place.Host // of a hostfile or an allocation; none means this machine
	Policy         place.Policy
	ReportBindings bool

	// Wrapper, if set, returns the words to put before a rank's command.
	Wrapper func(rank int) []string
	// PretendNodes, if set, holds the node that each rank is told it is on.
	PretendNodes []int

	Stdin     io.Reader // nil gives every rank an empty input
	StdinRank int
	Output    Output // nil writers stand for the process's own

	Timeout time.Duration
	// Signals delivers what NotifySignals has caught.
	Signals <-chan os.Signal
	Verbose bool // log each step
}

// Program is a command, and the number of consecutive ranks that run it.
type Program struct {
	node.Program
	Count int          // 0 means one for each free slot
	Hosts []place.Host // as with --host
}

// Command returns the Program in which count ranks run args.
func Command(count int, args ...string) Program {
	return Program{Program: node.Program{Args: args}, Count: count}
}

// Run runs a job to its end, and returns the status of the first rank to fail,
// or 0. It explains a failure on the job's standard error. When it returns, no
// process of the job is left and nothing more is written, unless a signal ended
// the job while its output was stuck or a host unreachable.
func Run(job Job) (status int) {
	if job.Output.Stdout == nil {
		job.Output.Stdout = os.Stdout
	}
	if job.Output.Stderr == nil {
		job.Output.Stderr = os.Stderr
	}
	h, err := newHead(job)
	if err != nil {
		fmt.Fprintf(job.Output.Stderr, "tandem: %v\n", err)
		return 1
	}
	return h.run()
}

// resolve returns the programs with the job's settings in their environments,
// and the settings of the first, which the launcher follows too.
func (job Job) resolve() ([]node.Program, *param.Values, error) {
	var overrides []string
	for _, name := range slices.Sorted(maps.Keys(job.Settings)) {
		overrides = append(overrides, param.Variable(name)+"="+job.Settings[name])
	}
	programs := make([]node.Program, len(job.Programs))
	var settings *param.Values
	for i, p := range slices.Backward(job.Programs) {
		var err error
		if settings, err = param.Load(slices.Concat(os.Environ(), p.Env), job.Settings); err != nil {
			return nil, nil, err
		}
		programs[i] = p.Program
		programs[i].Env = slices.Concat(p.Env, overrides)
	}
	return programs, settings, nil
}
