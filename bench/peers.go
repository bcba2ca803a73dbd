package bench

import (
	"cmp"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/peers"
	"github.com/tandem-mpi/tandem/internal/param"
	"github.com/tandem-mpi/tandem/internal/suggest"
)

//go:embed twin/twin.c
var twinSource string

const maxRounds = 1000

func (s session) peers(args []string) error {
	_, err := s.contest(args, peers.Config{Rows: peers.Table(), Peers: peers.Names(), Time: 40 * time.Millisecond})
	return err
}

func (s session) sweep(args []string) error {
	comparison, err := s.contest(args, peers.Config{Rows: peers.Sweep(), Time: 8 * time.Millisecond})
	if comparison != nil {
		fmt.Fprint(s.stdout, comparison.Inversions())
	}
	return err
}

// contest changes c as the flags say, runs it and prints the table.
func (s session) contest(args []string, c peers.Config) (*peers.Comparison, error) {
	flags := flag.NewFlagSet("peers", flag.ContinueOnError)
	pattern := rowsFlag(flags)
	list := flags.Bool("list", false, "")
	flags.IntVar(&c.Rounds, "rounds", 5, "")
	timeFlag(flags, &c.Time)
	c.Settings = settingFlags(flags)
	flags.Func("peers", "", func(names string) (err error) { c.Peers, err = parsePeers(names); return err })
	flags.Func("dir", "", func(dir string) (err error) { c.Dir, err = filepath.Abs(dir); return err })
	flags.Func("libmpi", "", func(path string) (err error) { c.Library, err = filepath.Abs(path); return err })
	if _, err := parse(flags, args, 0); err != nil {
		return nil, err
	}
	if _, err := param.Load(os.Environ(), c.Settings); err != nil {
		return nil, usageError{err}
	}
	c.Rows = slices.DeleteFunc(c.Rows, func(r peers.Row) bool { return !pattern.MatchString(r.Name()) })
	switch {
	case len(c.Rows) == 0:
		return nil, usagef("no row matches %q; --list shows them", pattern)
	case c.Rounds < 1 || c.Rounds > maxRounds:
		return nil, usagef("--rounds takes 1 to %d", maxRounds)
	case *list:
		for _, row := range c.Rows {
			fmt.Fprintln(s.stdout, row.Name())
		}
		return nil, nil
	}
	if len(c.Peers) > 0 || c.Library != "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		c.Cache = filepath.Join(cache, "tandem", "peers")
	}
	c.Dir, c.Executable, c.Twin, c.Log = cmp.Or(c.Dir, c.Cache), s.executable, twinSource, s.stderr
	if err := c.Prepare(s.ctx); err != nil {
		return nil, err
	}
	if len(c.Peers) > 0 {
		if done, err := s.isolate(); done {
			return nil, err
		}
	}
	comparison, err := c.Run(s.ctx)
	if comparison != nil {
		fmt.Fprint(s.stdout, comparison.Table())
	}
	return comparison, err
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
