package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench/internal/peers"
	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

const maxRounds = 1000

// A contest is a command that runs rows on several MPIs in turns.
type contest struct {
	peers.Config
	rows    func() []peers.Row
	source  string                         // of the twin
	summary func(*peers.Comparison) string // follows the table, if not nil

	pattern *regexp.Regexp
	list    bool
	plots   string
	order   report.Order
	files   outputs[*result.Result]
}

func contestCommands() []*cobra.Command {
	sizes := peers.CallSizes()
	table := &contest{Config: peers.Config{Peers: peers.Names()}, rows: func() []peers.Row { return peers.Table(sizes) }, source: "twin.c"}
	heat := &contest{Config: peers.Config{Peers: peers.Names()}, rows: peers.Heat, source: "heat.c"}
	sweep := &contest{Config: peers.Config{Time: 8 * time.Millisecond}, rows: peers.Sweep, source: "twin.c", summary: (*peers.Comparison).Inversions}
	growth := &contest{rows: peers.Growth, source: "twin.c", summary: (*peers.Comparison).Factors}

	cmd := table.command("peers", "Hold Tandem against other MPIs")
	cmd.Long = cmd.Short + ". It takes a C compiler, and micromamba to install them."
	cmd.Example = `  tandem bench peers --rows '^pingpong' --peers openmpi,impi_rt
  tandem bench peers --rows '^calls/coll/.*/8B/tight' --time 2ms --rounds 3 --sort worst
  tandem bench peers --rows '^calls/rma' --peers none --baseline old/tandem --json new.json`
	cmd.Flags().Func("sizes", "run the calls at this `LIST` of sizes, and not at 8,8K,512K", func(list string) (err error) {
		if sizes, err = parseSizes(list); slices.ContainsFunc(sizes, func(size int) bool { return size%8 != 0 }) {
			return errors.New("the calls move float64, so want multiples of 8")
		}
		return err
	})
	return []*cobra.Command{
		cmd,
		heat.command("heat", "Hold examples/heat against its C twin, from a checkout"),
		sweep.command("sweep", "Look for sizes that are slower than larger ones"),
		growth.command("growth", "Show how costs grow with ten times the work"),
	}
}

func (c *contest) command(name, short string) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: measuring(c.run)}
	flags := cmd.Flags()
	c.pattern, c.Settings, c.files, c.Listing = rowsFlag(flags), settingFlags(flags), outputFlags(flags), []string{"bench", name, "--list"}
	timeFlag(flags, &c.Time)
	sortFlag(flags, &c.order)
	flags.BoolVar(&c.list, "list", false, "print the rows' names, and measure nothing")
	flags.StringVar(&c.plots, "plots", "", "write SVG plots of the ratios and times into this `DIR`")
	flags.IntVar(&c.Rounds, "rounds", 5, "each MPI takes `N` turns")
	flags.Func("peers", "a `LIST` of openmpi, mpich and impi_rt, or none (default "+cmp.Or(strings.Join(c.Peers, ","), "none")+")",
		func(names string) (err error) { c.Peers, err = parsePeers(names); return err })
	flags.Func("dir", "the `DIR` where the peers are or will be installed; by default in the user's cache",
		func(dir string) (err error) { c.Dir, err = filepath.Abs(dir); return err })
	flags.Func("libmpi", "one more column: the C twin, linked with this `FILE`, a libmpi_abi.so.1",
		func(path string) (err error) { c.Library, err = filepath.Abs(path); return err })
	if name != "heat" { // which is built from the checkout, whichever command starts it
		flags.Func("baseline", "one more column: the tandem command at this `PATH`, on the rows that it has",
			func(path string) (err error) { c.Baseline, err = exec.LookPath(path); return err })
	}
	return cmd
}

func (c *contest) run(ctx context.Context, cmd *cobra.Command, executable string) error {
	settings, err := loadSettings(c.Settings)
	if err != nil {
		return err
	}
	c.Rows = slices.DeleteFunc(c.rows(), func(r peers.Row) bool { return !c.pattern.MatchString(r.Name()) })
	switch {
	case len(c.Rows) == 0:
		return usagef("no row matches %q; --list shows them", c.pattern)
	case c.Rounds < 1 || c.Rounds > maxRounds:
		return usagef("--rounds takes 1 to %d", maxRounds)
	case c.list:
		for _, row := range c.Rows {
			fmt.Fprintln(cmd.OutOrStdout(), row.Name())
		}
		return nil
	}
	c.Executable, c.Log = executable, cmd.ErrOrStderr()
	if err := c.prepare(ctx); err != nil {
		return err
	}
	if len(c.Peers) > 0 {
		if done, err := isolate(ctx, cmd, executable); done {
			return err
		}
	}
	topology, err := binding.Discover()
	if err != nil {
		return err
	}
	comparison, err := c.Run(ctx)
	if comparison == nil {
		return err
	}
	r := result.New(topology, settings)
	if err != nil {
		r.Notes = append(r.Notes, "incomplete: a job failed or was interrupted")
	}
	return errors.Join(err, c.write(cmd, &r, comparison))
}

// prepare does what may fail before the time is spent.
func (c *contest) prepare(ctx context.Context) (err error) {
	if err := c.files.check(); err != nil {
		return err
	}
	if c.plots != "" {
		if err := os.MkdirAll(c.plots, 0o777); err != nil {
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
	c.Dir, c.Twin = cmp.Or(c.Dir, c.Cache), twinSource(c.source)
	return c.Prepare(ctx)
}

func (c *contest) write(cmd *cobra.Command, r *result.Result, comparison *peers.Comparison) error {
	r.Contest = &result.Contest{Columns: comparison.Columns, Rows: slices.Clone(comparison.Rows)}
	c.order.Sort(r.Contest)
	err := writeResult(cmd, c.files, r)
	if c.summary != nil && !slices.ContainsFunc(c.files, func(o output[*result.Result]) bool { return o.path == "-" }) {
		fmt.Fprint(cmd.OutOrStdout(), c.summary(comparison))
	}
	if c.plots != "" {
		for name, svg := range comparison.Plots() {
			err = errors.Join(err, os.WriteFile(filepath.Join(c.plots, name), svg, 0o666))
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
