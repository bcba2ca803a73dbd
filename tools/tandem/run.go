package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/cmdline"
)

// runCommand leaves its words to cmdline, for mpirun's grammar is not cobra's.
func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:                "run",
		Short:              "Start a job, as mpirun does",
		DisableFlagParsing: true,
		RunE:               runJob,
		ValidArgsFunction:  completeRun,
	}
	cmd.SetHelpFunc(func(cmd *cobra.Command, _ []string) { cmd.Print(runUsage, cmdline.Flags()) })
	return cmd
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
  tandem run -n 4 --profile p.json ./solver  # says why it is slow
  tandem run --map-by ppr:2:numa --dry-run ./solver
  tandem run --hostfile hosts -x LD_LIBRARY_PATH ./solver
`

func runJob(cmd *cobra.Command, args []string) error {
	request, err := cmdline.Parse(args)
	switch {
	case err != nil:
		cmd.PrintErrf("tandem: %v\nRun \"tandem help run\" for the flags and examples.\n", err)
		return exit(statusUsage)
	case request.Help:
		return cmd.Help()
	case request.Version:
		cmd.Print(versionLine())
		return nil
	}
	for _, warning := range request.Warnings {
		cmd.PrintErrln("tandem: warning:", warning)
	}
	job := request.Job
	if request.DryRun {
		plan, err := launch.Plan(job)
		if err == nil {
			cmd.Print(plan)
		}
		return fail(cmd, err)
	}
	remove, err := job.Build(os.Stderr)
	if err != nil {
		return fail(cmd, err)
	}
	defer remove()
	job.UseStandardFiles()
	if request.NoStdin {
		job.Stdin = nil
	}
	job.Signals = launch.NotifySignals()
	return exit(launch.Run(job))
}
