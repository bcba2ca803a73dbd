package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/cpuid/v2"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/tools/tandem/internal/topoview"
)

func init() {
	commands["topo"] = command{
		summary: "draw the machine's packages, NUMA nodes, caches and cores",
		run:     func(args []string) int { return topo(args, os.Stdout, os.Stderr) },
	}
}

const topoHelp = `Usage: tandem topo [--root DIR] [--json | --svg [FILE]]

Draws the packages, NUMA nodes, caches, cores and hardware threads that this
process may use. Packages and cores have the numbers that rankfiles take; CPUs
and NUMA nodes have the kernel's.

  --root DIR     read a machine whose /sys and /proc were recorded below DIR
  --json         print counts, distances and the tree as JSON
  --svg [FILE]   write a picture to FILE, or to standard output

Examples:
  tandem topo                             this machine
  taskset -c 0-3 tandem topo              what a job on CPUs 0-3 would see
  tandem topo --svg machine.svg           a picture for a browser
  tandem topo --json | jq .counts.cores   the number of usable cores
  tandem topo --root snapshots/node17     a recorded machine
`

type topoOptions struct {
	root, file string
	json, svg  bool
}

func topo(args []string, stdout, stderr io.Writer) int {
	options, err := parseTopo(args)
	if err != nil {
		return helpOrMistake("topo", topoHelp, err, stdout, stderr)
	}
	text, err := options.render()
	if err == nil && options.file != "" {
		err = os.WriteFile(options.file, []byte(text), 0o666)
	} else if err == nil {
		_, err = io.WriteString(stdout, text)
	}
	if err != nil {
		fmt.Fprintf(stderr, "tandem topo: %v\n", err)
		return 1
	}
	return 0
}

func parseTopo(args []string) (o topoOptions, err error) {
	flags := newFlags()
	flags.Func("root", "", func(dir string) error {
		if o.root = dir; dir == "" {
			return errors.New("name a folder")
		}
		return nil
	})
	flags.BoolVar(&o.json, "json", false, "")
	flags.BoolVar(&o.svg, "svg", false, "")
	if err = flags.Parse(args); err == nil && o.svg && flags.NArg() > 0 {
		if flags.Arg(0) != "-" {
			o.file = flags.Arg(0)
		}
		err = flags.Parse(flags.Args()[1:])
	}
	switch {
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case o.json && o.svg:
		err = errors.New("choose one of --json and --svg")
	}
	return o, err
}

func (o topoOptions) render() (string, error) {
	read, title := binding.Discover, cmp.Or(cpuid.CPU.BrandName, "machine")
	if o.root != "" {
		read, title = func() (*binding.Topology, error) { return binding.Load(o.root) }, filepath.Base(o.root)
	}
	t, err := read()
	switch {
	case err != nil:
		return "", err
	case o.json:
		return topoview.JSON(t)
	case o.svg:
		return topoview.SVG(t, title), nil
	}
	return topoview.Text(t, title), nil
}
