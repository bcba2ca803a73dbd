package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/tools/tandem/internal/topoview"
)

type topoOptions struct {
	root, file string
	json, svg  bool
}

func topoCommand() *cobra.Command {
	var o topoOptions
	cmd := &cobra.Command{
		Use:   "topo [--root DIR] [--json | --svg [FILE]]",
		Short: "Draw the machine's packages, NUMA nodes, caches and cores",
		Long: `Draws the packages, NUMA nodes, caches, cores and hardware threads that this
process may use. Packages and cores have the numbers that rankfiles take; CPUs
and NUMA nodes have the kernel's.`,
		Example: `  tandem topo                             this machine
  taskset -c 0-3 tandem topo              what a job on CPUs 0-3 would see
  tandem topo --svg machine.svg           a picture for a browser
  tandem topo --json | jq .counts.cores   the number of usable cores
  tandem topo --root snapshots/node17     a recorded machine`,
		DisableFlagsInUseLine: true,
		Args:                  o.readArgs,
		RunE:                  func(cmd *cobra.Command, _ []string) error { return fail(cmd, o.write(cmd.OutOrStdout())) },
	}
	cmd.Flags().Func("root", "read a machine whose /sys and /proc were recorded below `DIR`", func(dir string) error {
		if o.root = dir; dir == "" {
			return errors.New("name a folder")
		}
		return nil
	})
	cmd.Flags().BoolVar(&o.json, "json", false, "print counts, distances and the tree as JSON")
	cmd.Flags().BoolVar(&o.svg, "svg", false, "write a picture to FILE, or to standard output")
	return cmd
}

func (o *topoOptions) readArgs(_ *cobra.Command, args []string) error {
	if o.svg && len(args) > 0 {
		o.file, args = args[0], args[1:]
	}
	switch {
	case len(args) > 0:
		return fmt.Errorf("unexpected argument %q", args[0])
	case o.json && o.svg:
		return errors.New("choose one of --json and --svg")
	}
	return nil
}

func (o topoOptions) write(stdout io.Writer) error {
	text, err := o.render()
	switch {
	case err != nil:
	case o.file == "" || o.file == "-":
		_, err = io.WriteString(stdout, text)
	default:
		err = os.WriteFile(o.file, []byte(text), 0o666)
	}
	return err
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
