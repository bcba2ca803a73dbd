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
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/remote"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// A command is a subcommand. Its file adds it to commands in an init function.
type command struct {
	summary string                  // one line for "tandem help"; empty hides the command
	run     func(args []string) int // gets the words after its name, and returns the exit status
}

var commands = map[string]command{}

func main() {
	args := os.Args[1:]
	if name, _, _ := strings.Cut(filepath.Base(os.Args[0]), "."); (name == "mpirun" || name == "mpiexec") && !slices.Equal(args, []string{remote.HelperCommand}) {
		args = append([]string{"run"}, args...)
	}
	os.Exit(dispatch(args))
}

func dispatch(args []string) int {
	if len(args) == 0 {
		usage(os.Stderr)
		return statusUsage
	}
	if word := strings.TrimLeft(args[0], "-"); word == "help" || word == "h" {
		if len(args) == 1 {
			usage(os.Stdout)
			return 0
		}
		args = []string{args[1], "--help"}
	}
	if strings.TrimLeft(args[0], "-") == "version" {
		args = []string{"run", "--version"}
	}
	c, known := commands[args[0]]
	if !known {
		fmt.Fprintf(os.Stderr, "tandem: unknown command %q%s\nRun \"tandem help\" for the list.\n", args[0], suggest.Hint(args[0], listedCommands()))
		return statusUsage
	}
	return c.run(args[1:])
}

func listedCommands() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(commands)), func(name string) bool { return commands[name].summary == "" })
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Tandem is MPI for Go.\n\nUsage: tandem COMMAND [ARGUMENTS]\n\nCommands:\n")
	for _, name := range listedCommands() {
		fmt.Fprintf(w, "  %-7s%s\n", name, commands[name].summary)
	}
	fmt.Fprint(w, "\nRun \"tandem help COMMAND\" for a command's flags and examples.\n")
}
