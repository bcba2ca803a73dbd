package bench

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// An output is a format, and the file that was named for it: "-" for standard output.
type output struct {
	flag   string
	render func(*result.Result) ([]byte, error)
	path   string
}

type outputs []output

func outputFlags(flags *flag.FlagSet) outputs {
	all := outputs{
		{flag: "json", render: (*result.Result).JSON},
		{flag: "html", render: report.HTML},
		{flag: "benchstat", render: func(r *result.Result) ([]byte, error) { return report.Benchstat(r), nil }},
	}
	for i := range all {
		flags.StringVar(&all[i].path, all[i].flag, "", "")
	}
	return all
}

// check refuses what would fail, or overwrite one of the inputs, before the time is spent.
func (all outputs) check(inputs ...string) error {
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
func (all outputs) write(r *result.Result, stdout io.Writer) (failures error) {
	shown := report.Table(r)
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
	_, err := stdout.Write(shown)
	return errors.Join(failures, err)
}

func (s session) show(args []string) error {
	flags := flag.NewFlagSet("show", flag.ContinueOnError)
	files := outputFlags(flags)
	paths, err := parse(flags, args, 1)
	if err != nil {
		return err
	}
	if err := files.check(paths[0]); err != nil {
		return err
	}
	r, err := result.Read(paths[0])
	if err != nil {
		return err
	}
	return files.write(r, s.stdout)
}

func (s session) compare(args []string) error {
	paths, err := parse(flag.NewFlagSet("compare", flag.ContinueOnError), args, 2)
	if err != nil {
		return err
	}
	before, err := result.Read(paths[0])
	if err != nil {
		return err
	}
	after, err := result.Read(paths[1])
	if err != nil {
		return err
	}
	text, err := report.Compare(before, after)
	if err == nil {
		_, err = s.stdout.Write(text)
	}
	return err
}
