package peers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/cacheline"
	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
)

const (
	samples    = 8 // in each launch, for each row
	leadInTime = 40 * time.Millisecond
	floorTime  = 2 * time.Millisecond

	// rowsInLaunch keeps the turns short, and a command line within what MPICH's launcher takes.
	rowsInLaunch = 200
)

// leadIn is no row. It runs first, because a job is slower in its first moments, and
// that would count against the first row.
var leadIn = kernel.Spec{Kernel: "pingpong", Bytes: 24}

// Config says what to compare.
type Config struct {
	Rows     []Row
	Peers    []string
	Rounds   int
	Time     time.Duration     // for one row in one launch; 0 for the row's own default
	Library  string            // a libmpi_abi.so.1 that gets a column of its own, or empty
	Baseline string            // another tandem command that does, or empty
	Listing  []string          // the arguments that make it list its rows
	Settings map[string]string // for our columns

	Executable string // the tandem command
	Twin       string // the twin's source
	Dir        string // where the peers are, or will be
	Cache      string // where the twins go
	Log        io.Writer

	all []contender // ours first
}

// A Comparison holds every figure that was taken.
type Comparison struct {
	result.Contest
	rows []Row // what each of the contest's rows measures
}

func newComparison(contenders []contender, rows []Row, rounds int) *Comparison {
	c := &Comparison{rows: rows}
	for _, contender := range contenders {
		c.Columns = append(c.Columns, contender.Column)
	}
	for _, row := range rows {
		figures := make([][]float64, len(contenders))
		for i := range figures {
			figures[i] = make([]float64, rounds)
		}
		c.Rows = append(c.Rows, result.ContestRow{Name: row.Name(), Unit: row.unit(), Targets: row.targets, Figures: figures})
	}
	return c
}

// Run measures the rows. A contender that fails on one goes on without it, and the
// error comes back beside the comparison. So does an interruption.
func (c Config) Run(ctx context.Context) (*Comparison, error) {
	cpus, err := twoCores()
	if err != nil {
		return nil, err
	}
	r := runner{config: c, Comparison: newComparison(c.all, c.Rows, c.Rounds), cpus: cpus, file: "-", answers: map[int]string{}, lost: map[cell]bool{}}
	if slices.ContainsFunc(c.Rows, func(row Row) bool { return row.Kernel == "file" }) {
		scratch, err := os.MkdirTemp("/dev/shm", "bench-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		r.file = filepath.Join(scratch, "array")
	}
	var failures error
	for round := range c.Rounds {
		fmt.Fprintf(c.Log, "round %d of %d\n", round+1, c.Rounds)
		for _, rows := range launches(c.Rows) {
			for turn := range c.all {
				// Each round begins with another contender, so that none always follows the same.
				failures = errors.Join(failures, r.measure(ctx, rows, (turn+round)%len(c.all), round))
				if ctx.Err() != nil {
					return r.Comparison, errors.Join(failures, context.Cause(ctx))
				}
			}
		}
	}
	return r.Comparison, failures
}

// launches returns the indexes of the rows, grouped by the launch that serves them.
func launches(rows []Row) (all [][]int) {
	open := map[shape]int{}
	for i, row := range rows {
		if at, ok := open[row.shape]; !ok || len(all[at]) == rowsInLaunch {
			open[row.shape], all = len(all), append(all, nil)
		}
		all[open[row.shape]] = append(all[open[row.shape]], i)
	}
	return all
}

// twoCores returns a CPU of each of the first two cores.
func twoCores() (cpus [2]int, err error) {
	topology, err := binding.Discover()
	if err != nil {
		return cpus, err
	}
	cores := topology.Objects(binding.Core)
	if len(cores) < 2 {
		return cpus, errors.New("the comparison needs two cores, and this process may use only one")
	}
	return [2]int{cores[0].CPUs.First(), cores[1].CPUs.First()}, nil
}

type runner struct {
	*Comparison
	config  Config
	cpus    [2]int
	file    string
	answers map[int]string // of examples/heat, by size
	lost    map[cell]bool  // those that have failed or are absent, and are not tried again
}

type cell struct{ row, column int }

// measure runs one contender on rows of one shape. The row on which a job fails is
// lost, and another job takes up the rest.
func (r runner) measure(ctx context.Context, rows []int, column, round int) (failures error) {
	c := r.config.all[column]
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return r.lost[cell{row, column}] || !c.runs(r.rows[row]) })
	for len(rows) > 0 {
		left, started, err := r.attempt(ctx, rows, column, round)
		switch {
		case ctx.Err() != nil, err == nil:
			return failures
		case len(left) == 0:
			return errors.Join(failures, fmt.Errorf("%s failed after its last row: %w", c.Name, err))
		}
		lost, what := left[:1], "on "+r.Rows[left[0]].Name
		if !started {
			lost, what = left, "before its first row"
		}
		for _, row := range lost {
			r.lost[cell{row, column}] = true
		}
		fmt.Fprintf(r.config.Log, "%s failed %s\n", c.Name, what)
		rows, failures = left[len(lost):], errors.Join(failures, fmt.Errorf("%s failed %s: %w", c.Name, what, err))
	}
	return failures
}

// attempt runs one job. It returns the rows that are still without an answer, and
// whether the job got as far as the first of them.
func (r runner) attempt(ctx context.Context, rows []int, column, round int) (left []int, started bool, err error) {
	c, s := r.config.all[column], r.rows[rows[0]].shape
	floor, err := cacheline.Latency(r.cpus[0], r.cpus[1], floorTime)
	if err != nil {
		return rows, false, err
	}
	each := cmp.Or(r.config.Time, s.defaultTime())
	start := time.Now()
	output, err := r.launch(ctx, c, s, r.args(rows, each), s.patience()+8*each)

	var timings []kernel.Timing
	if s.empty && err == nil {
		timings = []kernel.Timing{{Samples: []float64{float64(time.Since(start))}}}
	}
	if s.heat > 0 && err == nil {
		timings, err = r.heatTimings(c, s.heat, output)
	}
	pending := map[kernel.Spec]int{}
	for _, row := range rows {
		pending[r.rows[row].Spec] = row
	}
	for line := range strings.Lines(output) {
		if t, ok := kernel.ParseTiming(line); ok {
			timings = append(timings, t)
		} else if spec, ok := kernel.ParseAbsence(line); ok {
			r.lost[cell{pending[spec], column}] = true
			delete(pending, spec)
		}
	}
	for _, t := range timings {
		if i, ok := pending[t.Spec]; ok {
			delete(pending, t.Spec)
			row := &r.Rows[i]
			row.Figures[column][round], row.Floors = figure.Median(t.Samples), append(row.Floors, floor)
			if column == 0 && t.Loops() {
				row.Allocs = append(row.Allocs, t.Allocs)
			}
		}
	}
	left = slices.Sorted(maps.Values(pending))
	if err == nil && len(left) > 0 {
		err = fmt.Errorf("it gave no result:\n%.*s", maxComplaints, output)
	}
	return left, len(timings) > 0 || s.heat == 0 && !s.leadsIn(), err
}

// args returns what follows the program on the command line of a job for these rows.
func (r runner) args(rows []int, each time.Duration) []string {
	s := r.rows[rows[0]].shape
	if s.heat > 0 {
		return heatArgs(s.heat)
	}
	plan := kernel.Plan{Batch: each / samples, Samples: samples, File: r.file}
	if s.leadsIn() {
		plan.Specs = slices.Repeat([]kernel.Spec{leadIn}, int((leadInTime+each-1)/each))
	}
	for _, row := range rows {
		if !s.empty {
			plan.Specs = append(plan.Specs, r.rows[row].Spec)
		}
	}
	return plan.Args()
}
