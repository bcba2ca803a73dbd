package mpi

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/launch"
)

// Launch is [Main] for a program that is its own launcher. It starts n copies of
// the program, or one for each core if n is 0, with this process's arguments and
// environment. They are bound, watched and cleaned up as by "tandem run", and rank 0
// gets the standard input. Launch returns once all have ended: nil, or a [*JobError].
//
// Each copy runs main from its start. There, and under any launcher, Launch runs
// rank and exits. So code before Launch runs in every process, and code after it
// only in the first. If a program calls Launch again, its copies pass over the
// earlier calls, which return the same status as they did in the first process.
func Launch(n int, rank func(world *Comm) error) error {
	launches.Lock()
	defer launches.Unlock()
	program, err := os.Executable()
	if !core.Launched() {
		if err != nil {
			fmt.Fprintln(os.Stderr, "tandem:", err)
			return noteLaunch(1, err.Error())
		}
		return launchCopies(program, n)
	}
	// The path keeps the list from another program that a copy has spawned.
	statuses, path, _ := strings.Cut(os.Getenv(launchVariable), ";")
	if earlier := strings.Fields(statuses); path == program && len(launches.statuses) < len(earlier) {
		status, _ := strconv.Atoi(earlier[len(launches.statuses)])
		return noteLaunch(status, "")
	}
	Main(rank)
	os.Exit(0)
	return nil
}

// launchVariable tells the copies how the earlier calls of Launch have ended.
const launchVariable = "TANDEM_INTERNAL_LAUNCHES"

// launches holds the status of each call that has returned.
var launches struct {
	sync.Mutex
	statuses []string
}

func noteLaunch(status int, reason string) error {
	if launches.statuses = append(launches.statuses, strconv.Itoa(status)); status != 0 {
		return &JobError{status, reason}
	}
	return nil
}

func launchCopies(program string, n int) error {
	signals := launch.NotifySignals()
	defer signal.Stop(signals)
	job := launch.Job{
		Programs: []launch.Program{launch.Command(n, append([]string{program}, os.Args[1:]...)...)},
		Env:      []string{launchVariable + "=" + strings.Join(launches.statuses, " ") + ";" + program},
		Helper:   launch.HelperOnPath,
		Signals:  signals,
	}
	defer job.UseStandardFiles()()
	return noteLaunch(launch.Judge(job))
}

// A JobError is how a job of [Launch] has failed.
type JobError struct {
	Status int    // what "tandem run" would exit with
	Reason string // what the launcher has printed as its last line
}

func (e *JobError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("mpi: the job failed with status %d: %s", e.Status, e.Reason), ": ")
}

// ExitStatus returns 0 for nil, the Status of a [*JobError], and otherwise 1:
//
//	os.Exit(mpi.ExitStatus(mpi.Launch(0, rank)))
func ExitStatus(err error) int {
	if failure, ok := errors.AsType[*JobError](err); ok {
		return failure.Status
	} else if err != nil {
		return 1
	}
	return 0
}
