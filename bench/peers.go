package bench

import (
	"cmp"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/peers"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

//go:embed twin/twin.c
var twinMain string

//go:embed twin/kernels.h
var twinKernels string

// twinSource is the twin as one text, since the compiler reads it from a pipe.
func twinSource() string { return strings.Replace(twinMain, `#include "kernels.h"`, twinKernels, 1) }

//go:embed twin/heat.c
var heatSource string

const maxRounds = 1000

func (s session) peers(args []string) error {
	return s.contest(args, peers.Config{Rows: peers.Table(), Twin: twinSource(), Peers: peers.Names(), Time: 40 * time.Millisecond}, nil)
}

func (s session) heat(args []string) error {
	return s.contest(args, peers.Config{Rows: peers.Heat(), Twin: heatSource, Peers: peers.Names()}, nil)
}

func (s session) sweep(args []string) error {
	return s.contest(args, peers.Config{Rows: peers.Sweep(), Twin: twinSource(), Time: 8 * time.Millisecond}, (*peers.Comparison).Inversions)
}

func (s session) growth(args []string) error {
	return s.contest(args, peers.Config{Rows: peers.Growth(), Twin: twinSource(), Time: 40 * time.Millisecond}, (*peers.Comparison).Factors)
}

// contest changes c as the flags say, runs it, and prints the table and then any summary.
func (s session) contest(args []string, c peers.Config, summary func(*peers.Comparison) string) error {
	flags := flag.NewFlagSet("peers", flag.ContinueOnError)
	pattern := rowsFlag(flags)
	list := flags.Bool("list", false, "")
	plots := flags.String("plots", "", "")
	flags.IntVar(&c.Rounds, "rounds", 5, "")
	timeFlag(flags, &c.Time)
	c.Settings = settingFlags(flags)
	flags.Func("peers", "", func(names string) (err error) { c.Peers, err = parsePeers(names); return err })
	flags.Func("dir", "", func(dir string) (err error) { c.Dir, err = filepath.Abs(dir); return err })
	flags.Func("libmpi", "", func(path string) (err error) { c.Library, err = filepath.Abs(path); return err })
	if _, err := parse(flags, args, 0); err != nil {
		return err
	}
	if _, err := param.Load(os.Environ(), c.Settings); err != nil {
		return usageError{err}
	}
	c.Rows = slices.DeleteFunc(c.Rows, func(r peers.Row) bool { return !pattern.MatchString(r.Name()) })
	switch {
	case len(c.Rows) == 0:
		return usagef("no row matches %q; --list shows them", pattern)
	case c.Rounds < 1 || c.Rounds > maxRounds:
		return usagef("--rounds takes 1 to %d", maxRounds)
	case *list:
		for _, row := range c.Rows {
			fmt.Fprintln(s.stdout, row.Name())
		}
		return nil
	}
	if *plots != "" {
		if err := os.MkdirAll(*plots, 0o777); err != nil {
			return err
		}
	}
	if len(c.Peers) > 0 || c.Library != "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		c.Cache = filepath.Join(cache, "tandem", "peers")
	}
	c.Dir, c.Executable, c.Log = cmp.Or(c.Dir, c.Cache), s.executable, s.stderr
	if err := c.Prepare(s.ctx); err != nil {
		return err
	}
	if len(c.Peers) > 0 {
		if done, err := s.isolate(); done {
			return err
		}
	}
	comparison, err := c.Run(s.ctx)
	if comparison == nil {
		return err
	}
	if fmt.Fprint(s.stdout, comparison.Table()); summary != nil {
		fmt.Fprint(s.stdout, summary(comparison))
	}
	if *plots != "" {
		for name, svg := range comparison.Plots() {
			err = errors.Join(err, os.WriteFile(filepath.Join(*plots, name), svg, 0o666))
		}
	}
	return err
}

func parsePeers(list string) (names []string, err error) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch name = strings.TrimSpace(name); {
		case name == "none" || slices.Contains(names, name):
		case slices.Contains(peers.Names(), name):
			names = append(names, name)
		default:
			return nil, fmt.Errorf("choose from %s, or none%s", strings.Join(peers.Names(), ", "), suggest.Hint(name, peers.Names()))
		}
	}
	return names, nil
}
