// Package bench is the "tandem bench" command: it measures a machine, and holds
// Tandem against other MPIs. Programs have no need to import it; docs/bench.md
// describes the command, its method and its formats.
package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/survey"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// Command is for the tandem command alone. It is no part of Tandem's API.
func Command() *cobra.Command {
	cmd := surveyCommand()
	cmd.AddCommand(showCommand(), compareCommand())
	cmd.AddCommand(contestCommands()...)
	var listed []string
	for _, sub := range cmd.Commands() {
		listed = append(listed, sub.Name())
	}
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("unknown command %q%s", args[0], suggest.Hint(args[0], listed))
		}
		return nil
	}
	cmd.AddCommand(&cobra.Command{Use: survey.MemoryWord, Hidden: true, DisableFlagParsing: true,
		RunE: reporting(func(_ *cobra.Command, args []string) error { return survey.OnNode(args) })})
	return cmd
}

// RunRank returns unless args, the tandem command's, are those of a rank of the benchmark.
// A rank's start is measured, so it builds no tree of commands. It is no part of Tandem's API.
func RunRank(args []string) {
	if len(args) > 1 && args[0] == "bench" && args[1] == kernel.Word {
		kernel.Main(args[2:])
		os.Exit(0)
	}
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus is an error that has been explained already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }
func (s exitStatus) ExitCode() int { return int(s) }

type action = func(*cobra.Command, []string) error

// reporting explains the failures of run. The tandem command explains mistakes in the line.
func reporting(run action) action {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if err == nil || errors.As(err, new(usageError)) || errors.As(err, new(exitStatus)) {
			return err
		}
		cmd.PrintErrln("tandem bench:", err)
		return exitStatus(1)
	}
}

// measuring gives run a context that ends on an interrupt, and the path that starts ranks.
func measuring(run func(ctx context.Context, cmd *cobra.Command, executable string) error) action {
	return reporting(func(cmd *cobra.Command, _ []string) error {
		executable, err := os.Executable()
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return run(ctx, cmd, executable)
	})
}
