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
	"strings"
	"syscall"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/survey"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// A session is one run of the command.
type session struct {
	ctx            context.Context // ends on an interrupt
	args           []string
	stdout, stderr io.Writer
	executable     string
}

// Main runs the command with the words that follow "bench", and returns its exit
// status. It starts the running executable again for the ranks, so that must be tandem.
func Main(args []string, stdout, stderr io.Writer) int {
	err := session{args: args, stdout: stdout, stderr: stderr}.dispatch()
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

func (s session) dispatch() (err error) {
	word, args := "", s.args
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		word, args = args[0], args[1:]
	}
	switch word {
	case kernel.Word:
		kernel.Main(args)
		return nil
	case survey.MemoryWord:
		return survey.OnNode(args)
	case "show":
		return s.show(args)
	case "compare":
		return s.compare(args)
	}
	if s.executable, err = os.Executable(); err != nil {
		return err
	}
	var stop func()
	s.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch word {
	case "":
		return s.survey(args)
	case "peers":
		return s.peers(args)
	case "sweep":
		return s.sweep(args)
	case "growth":
		return s.growth(args)
	case "heat":
		return s.heat(args)
	}
	return usagef("unknown command %q%s", word, suggest.Hint(word, []string{"show", "compare", "peers", "heat", "sweep", "growth"}))
}
