package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
)

// statusUsage is the exit status for a mistake on the command line.
const statusUsage = 2

// newFlags returns a set that leaves all printing to helpOrMistake.
func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parseAll reads arguments that must all be flags.
func parseAll(flags *flag.FlagSet, args []string) error {
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	return err
}

// helpOrMistake answers the error from reading a command's flags, and returns the exit status.
func helpOrMistake(command, help string, err error, stdout, stderr io.Writer) int {
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, help)
		return 0
	}
	fmt.Fprintf(stderr, "tandem %s: %v\nRun \"tandem %[1]s --help\" for the flags and examples.\n", command, err)
	return statusUsage
}
