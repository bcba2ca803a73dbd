// Tandem starts MPI jobs, and measures and looks after the machines they run on.
//
// Usage:
//
//	tandem COMMAND [ARGUMENTS]
//
// "tandem help" lists the commands. Through a link named mpirun or mpiexec it
// acts as "tandem run".
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
	_ "github.com/tandem-mpi/tandem/internal/sys/callsite/symbols" // for the lines of C and Fortran programs
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// statusUsage is the exit status for a mistake on the command line.
const statusUsage = 2

func main() {
	args := os.Args[1:]
	if name, _, _ := strings.Cut(filepath.Base(os.Args[0]), "."); (name == "mpirun" || name == "mpiexec") && !slices.Equal(args, []string{remote.HelperCommand}) {
		args = append([]string{"run"}, args...)
	}
	bench.RunRank(args)
	os.Exit(execute(args, os.Stdout, os.Stderr))
}

// execute runs a command line, and returns the exit status. An error with an
// ExitCode method has been reported already. Any other is a mistake in the line.
func execute(args []string, stdout, stderr io.Writer) int {
	root := rootCommand(stdout, stderr, commandsFor(args))
	root.SetArgs(doubleDashes(root, args))
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if status, ok := err.(interface{ ExitCode() int }); ok {
		return status.ExitCode()
	}
	if cmd.Name() == "help" {
		cmd = root
	}
	fmt.Fprintf(stderr, "%s: %v\nRun \"%[1]s --help\" for usage.\n", cmd.CommandPath(), err)
	return statusUsage
}

// commandsFor spares the start of a job the making of the other commands and their flags.
func commandsFor(args []string) []*cobra.Command {
	if len(args) > 0 && args[0] == "run" {
		return []*cobra.Command{runCommand()}
	}
	return append(probeCommands(), runCommand(), profileCommand(), bench.Command(), infoCommand(), topoCommand(), cleanCommand(), manCommand(), versionCommand(), helperCommand())
}

func rootCommand(stdout, stderr io.Writer, commands []*cobra.Command) *cobra.Command {
	root := &cobra.Command{
		Use:           "tandem",
		Short:         "MPI for Go",
		Long:          "Tandem is MPI for Go.",
		Version:       version(),
		Args:          knownCommand,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErr(cmd.UsageString())
			return exit(statusUsage)
		},
	}
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetVersionTemplate(versionLine())
	root.AddCommand(commands...)
	root.InitDefaultHelpFlag()
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it was just added
	help.Args = func(_ *cobra.Command, args []string) error { return knownCommand(root, args) }
	return root
}

// knownCommand refuses a first word that names no command of parent.
func knownCommand(parent *cobra.Command, args []string) error {
	var listed []string
	for _, cmd := range parent.Commands() {
		if len(args) == 0 || cmd.Name() == args[0] {
			return nil
		}
		if !cmd.Hidden {
			listed = append(listed, cmd.Name())
		}
	}
	return fmt.Errorf("unknown command %q%s", args[0], suggest.Hint(args[0], listed))
}

// doubleDashes lets every long flag take one dash too, as those of mpirun do.
func doubleDashes(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...) // never nil, for which cobra would read os.Args
	cmd, _, err := root.Find(args)
	if err != nil || cmd.DisableFlagParsing {
		return args
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, _, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if !strings.HasPrefix(args[i], "-") || name == "" {
			continue
		}
		f := cmd.Flag(name)
		if len(name) == 1 && f == nil {
			f = cmd.Flags().ShorthandLookup(name)
		} else {
			args[i] = "--" + strings.TrimLeft(args[i], "-")
		}
		if f != nil && f.NoOptDefVal == "" && !joined {
			i++ // its value
		}
	}
	return args
}

// An exitError ends a command that has said what went wrong.
type exitError int

func (e exitError) Error() string { return "exit status " + strconv.Itoa(int(e)) }
func (e exitError) ExitCode() int { return int(e) }

// exit returns what makes a command end with status.
func exit(status int) error {
	if status == 0 {
		return nil
	}
	return exitError(status)
}

// fail reports err, if there is one, and makes the command end with status 1.
func fail(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	cmd.PrintErrln("tandem:", err)
	return exit(1)
}

// hiddenCommand is a process that tandem itself starts.
func hiddenCommand(name string, run func() error) *cobra.Command {
	return &cobra.Command{Use: name, Hidden: true, RunE: func(cmd *cobra.Command, _ []string) error { return fail(cmd, run()) }}
}

// helperCommand is what "tandem run" starts on other hosts.
func helperCommand() *cobra.Command {
	return hiddenCommand(remote.HelperCommand, func() error { return remote.Serve(os.Stdin, os.Stdout) })
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { cmd.Print(versionLine()) },
	}
}

func versionLine() string { return "Tandem " + version() + "\n" }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
