package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/cmdline"
)

func init() {
	commands["run"] = command{"start a job, as mpirun does", runJob}
}

const runUsage = `Usage: tandem run [FLAGS] PROGRAM [ARGUMENTS] [: [FLAGS] PROGRAM [ARGUMENTS]]...

Starts the ranks of a job, and exits with the status of the first to fail.
PROGRAM is an executable, or a folder of Go code that is built first.
Every flag takes one dash or two.

Examples:
  tandem run -n 4 ./examples/heat
  tandem run -n 2 --set btl=tcp --tag-output ./solver input.dat
  tandem run -n 1 ./manager : -n 7 ./worker
  tandem run -n 4 --timeout 30 ./solver      # says why if it hangs
  tandem run --map-by ppr:2:numa --dry-run ./solver
  tandem run --hostfile hosts -x LD_LIBRARY_PATH ./solver
`

func runJob(args []string) int {
	request, err := cmdline.Parse(args)
	switch {
	case err != nil:
		fmt.Fprintf(os.Stderr, "tandem: %v\nRun \"tandem help run\" for the flags and examples.\n", err)
		return statusUsage
	case request.Help:
		fmt.Print(runUsage, cmdline.Flags())
		return 0
	case request.Version:
		if info, ok := debug.ReadBuildInfo(); ok {
			fmt.Println("Tandem", info.Main.Version)
		}
		return 0
	}
	for _, warning := range request.Warnings {
		fmt.Fprintln(os.Stderr, "tandem: warning:", warning)
	}
	job := request.Job
	if request.DryRun {
		plan, err := launch.Plan(job)
		if err != nil {
			fmt.Fprintln(os.Stderr, "tandem:", err)
			return 1
		}
		fmt.Print(plan)
		return 0
	}
	for i := range job.Programs {
		if err := job.Programs[i].Build(os.Stderr); err != nil {
			fmt.Fprintln(os.Stderr, "tandem:", err)
			return 1
		}
	}
	job.UseStandardFiles()
	if request.NoStdin {
		job.Stdin = nil
	}
	signals, stop := launch.NotifySignals()
	defer stop()
	job.Signals = signals
	return launch.Run(job)
}
