package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// An output is a format, and the file that was named for it: "-" for standard output.
type output[T any] struct {
	flag, what string
	render     func(T) ([]byte, error)
	path       string
}

type outputs[T any] []output[T]

func outputFlags(flags *pflag.FlagSet) outputs[*result.Result] {
	return outputs[*result.Result]{
		{flag: "json", what: "the result, which every later release opens", render: (*result.Result).JSON},
		{flag: "html", what: "a report with plots", render: report.HTML},
		{flag: "benchstat", what: "Go's benchmark format", render: func(r *result.Result) ([]byte, error) { return report.Benchstat(r), nil }},
	}.define(flags)
}

func (all outputs[T]) define(flags *pflag.FlagSet) outputs[T] {
	for i := range all {
		flags.StringVar(&all[i].path, all[i].flag, "", "write to this `FILE`, or - for standard output, "+all[i].what)
	}
	return all
}

// check refuses what would fail, or overwrite one of the inputs, before the time is spent.
func (all outputs[T]) check(inputs ...string) error {
	taken := map[string]bool{}
	claim := func(path string) bool {
		path, _ = filepath.Abs(path)
		defer func() { taken[path] = true }()
		return !taken[path]
	}
	for _, path := range inputs {
		claim(path)
	}
	for _, o := range all {
		switch {
		case o.path == "":
		case !claim(o.path):
			return usagef("%s is named twice; give --%s a file of its own", o.path, o.flag)
		case o.path == "-":
		case o.path[0] == '-':
			return usagef("--%s needs a file before %s, or - for standard output", o.flag, o.path)
		default:
			if err := writable(o.path); err != nil {
				return fmt.Errorf("cannot write %s: %w", o.path, err)
			}
		}
	}
	return nil
}

func writable(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return unix.Access(filepath.Dir(path)+"/.", unix.W_OK)
	case info.IsDir():
		return unix.EISDIR
	}
	return unix.Access(path, unix.W_OK)
}

// write writes every format that was asked for, and the table unless one of them has
// taken its place.
func (all outputs[T]) write(cmd *cobra.Command, r T, table []byte) (failures error) {
	shown := table
	for _, o := range all {
		if o.path == "" {
			continue
		}
		text, err := o.render(r)
		if err == nil && o.path == "-" {
			shown = text
		} else if err == nil {
			err = os.WriteFile(o.path, text, 0o666)
		}
		failures = errors.Join(failures, err)
	}
	_, err := cmd.OutOrStdout().Write(shown)
	return errors.Join(failures, err)
}

// writeResult also warns of noise, after the table, where it is seen.
func writeResult(cmd *cobra.Command, files outputs[*result.Result], r *result.Result) error {
	err := files.write(cmd, r, report.Table(r))
	if warning := report.Noise(r); warning != "" {
		warn(cmd, warning)
	}
	return err
}

func warn(cmd *cobra.Command, warning string) { cmd.PrintErrln("tandem bench: warning:", warning) }

// savedFiles accepts n operands.
func savedFiles(n int, words string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("%s needs %s that --json has saved", cmd.Name(), words)
		}
		return nil
	}
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show SAVED", Short: "Show a saved result, or convert it", Args: savedFiles(1, "a file")}
	files := outputFlags(cmd.Flags())
	var order report.Order
	sortFlag(cmd.Flags(), &order)
	cmd.RunE = reporting(func(cmd *cobra.Command, paths []string) error {
		if err := files.check(paths[0]); err != nil {
			return err
		}
		r, err := result.Read(paths[0])
		if err != nil {
			return err
		}
		order.Sort(r.Contest)
		return writeResult(cmd, files, r)
	})
	return cmd
}
