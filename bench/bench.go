// Package bench is the "tandem bench" command: it measures a machine, and holds
// Tandem against other MPIs. Programs have no need to import it; docs/bench.md
// describes the command, its method and its formats.
package bench

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A session is one run of the command.
type session struct {
	ctx            context.Context
	stdout, stderr io.Writer
	executable     string
	args           []string
}

// Main runs the command with the words that follow "bench", and returns its exit
// status. It starts the running executable again for the ranks, so that must be tandem.
func Main(args []string, stdout, stderr io.Writer) int {
	if len(args) > 0 && args[0] == kernel.Word {
		kernel.Main(args[1:])
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	executable, err := os.Executable()
	if err == nil {
		err = session{ctx, stdout, stderr, executable, args}.dispatch(args)
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, help)
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "tandem bench: %v\nRun \"tandem bench --help\" for the flags.\n", err)
		return 2
	case err != nil:
		fmt.Fprintf(stderr, "tandem bench: %v\n", err)
		return 1
	}
	return 0
}

func (s session) dispatch(args []string) error {
	if len(args) > 0 && args[0] == "sweep" {
		return s.sweep(args[1:])
	}
	if len(args) > 0 && args[0] == "peers" {
		return s.peers(args[1:])
	}
	return flag.ErrHelp
}

// parse reads flags, which may stand on either side of the given number of operands.
func parse(flags *flag.FlagSet, args []string, operands int) (found []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, usageError{err}
		}
		if flags.NArg() == 0 {
			break
		}
		if found, args = append(found, flags.Arg(0)), flags.Args()[1:]; len(found) > operands {
			return nil, usagef("unexpected argument %q", flags.Arg(0))
		}
	}
	if len(found) < operands {
		return nil, usagef("%s needs the names of saved results: %d of them", flags.Name(), operands)
	}
	return found, nil
}

// rowsFlag defines --rows, and returns its pattern, which by default matches all.
func rowsFlag(flags *flag.FlagSet) *regexp.Regexp {
	pattern := new(regexp.Regexp)
	flags.TextVar(pattern, "rows", regexp.MustCompile(""), "")
	return pattern
}

const help = `Usage: tandem bench peers|sweep [--rows PATTERN] [--peers LIST] [--rounds N] [--time D] [--dir DIR] [--libmpi FILE] [--list]
`
