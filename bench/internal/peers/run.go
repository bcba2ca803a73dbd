package peers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/cacheline"
	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/binding"
)

const (
	samples     = 8               // in each launch, for each row
	launchLimit = 2 * time.Minute // beyond the time that the rows ask for
	leadInTime  = 40 * time.Millisecond
	floorTime   = 2 * time.Millisecond
)

// leadIn is no row. It runs first, because a job is slower in its first moments, and
// that would count against the first row.
var leadIn = kernel.Spec{Kernel: "pingpong", Bytes: 24}

// Config says what to compare.
type Config struct {
	Rows     []Row
	Peers    []string
	Rounds   int
	Time     time.Duration     // for one row in one launch
	Library  string            // a libmpi_abi.so.1 that gets a column of its own, or empty
	Settings map[string]string // for our columns

	Executable string // the tandem command
	Twin       string // the twin's source
	Dir        string // where the peers are, or will be
	Cache      string // where the twins go
	Log        io.Writer

	all []contender // ours first
}

// A Comparison holds every time that was taken, in nanoseconds.
type Comparison struct {
	contenders []contender
	rows       []measured
	floors     []float64 // all that were taken
}

type measured struct {
	Row
	times  [][]float64 // by contender and round; 0 where there is none
	floors []float64   // taken before the row's launches
	allocs []float64   // Tandem's, by round
}

// Run measures the rows. If a launch fails, the rest goes on without it, and the
// error comes back beside the comparison.
func (c Config) Run(ctx context.Context) (*Comparison, error) {
	cpus, err := twoCores()
	if err != nil {
		return nil, err
	}
	result := &Comparison{contenders: c.all}
	r := runner{Config: c, Comparison: result, cpus: cpus, file: "-", answers: map[int]string{}}
	if slices.ContainsFunc(c.Rows, func(row Row) bool { return row.Kernel == "file" }) {
		scratch, err := os.MkdirTemp("/dev/shm", "bench-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		r.file = filepath.Join(scratch, "array")
	}
	var shapes []shape
	for _, row := range c.Rows {
		m := measured{Row: row}
		for range result.contenders {
			m.times = append(m.times, make([]float64, c.Rounds))
		}
		if result.rows = append(result.rows, m); !slices.Contains(shapes, row.shape) {
			shapes = append(shapes, row.shape)
		}
	}
	type launch struct {
		shape
		who int
	}
	failed := map[launch]bool{}
	var failures error
	for round := range c.Rounds {
		fmt.Fprintf(c.Log, "round %d of %d\n", round+1, c.Rounds)
		for _, s := range shapes {
			for turn := range result.contenders {
				// Each round begins with another contender, so that none always follows the same.
				l := launch{s, (turn + round) % len(result.contenders)}
				if failed[l] {
					continue
				}
				if err := r.measure(ctx, s, l.who, round); ctx.Err() != nil {
					return nil, context.Cause(ctx)
				} else if err != nil {
					failed[l], failures = true, errors.Join(failures, err)
				}
			}
		}
	}
	return result, failures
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
	Config
	*Comparison
	cpus    [2]int
	file    string
	answers map[int]string // of examples/heat, by size
}

// measure runs one contender once, on all its rows of a shape.
func (r runner) measure(ctx context.Context, s shape, who, round int) error {
	c := r.contenders[who]
	plan := kernel.Plan{Batch: r.Time / samples, Samples: samples, File: r.file}
	if s == pair {
		plan.Specs = slices.Repeat([]kernel.Spec{leadIn}, int((leadInTime+r.Time-1)/r.Time))
	}
	rows := map[kernel.Spec]*measured{}
	for i, row := range r.rows {
		if row.shape == s && c.runs(row.Row) {
			if rows[row.Spec] = &r.rows[i]; !s.empty {
				plan.Specs = append(plan.Specs, row.Spec)
			}
		}
	}
	if len(rows) == 0 {
		return nil
	}
	floor, err := cacheline.Latency(r.cpus[0], r.cpus[1], floorTime)
	if err != nil {
		return err
	}
	r.floors = append(r.floors, floor)
	record := func(t kernel.Timing) {
		if row := rows[t.Spec]; row != nil {
			delete(rows, t.Spec)
			row.times[who][round], row.floors = figure.Median(t.Samples), append(row.floors, floor)
			if who == 0 && t.Loops() {
				row.allocs = append(row.allocs, t.Allocs)
			}
		}
	}
	start := time.Now()
	output, err := r.launch(ctx, c, s, plan)
	if s.empty && err == nil {
		record(kernel.Timing{Samples: []float64{float64(time.Since(start))}})
	}
	if s.heat > 0 && err == nil {
		var timings []kernel.Timing
		timings, err = r.heatTimings(c, s.heat, output)
		for _, t := range timings {
			record(t)
		}
	}
	for line := range strings.Lines(output) {
		if t, ok := kernel.ParseTiming(line); ok {
			record(t)
		}
	}
	if err == nil && len(rows) > 0 {
		err = fmt.Errorf("%s gave no result for %d rows:\n%s", c.name, len(rows), output)
	}
	return err
}

// launch runs a job and returns its output.
func (r runner) launch(ctx context.Context, c contender, s shape, plan kernel.Plan) (string, error) {
	words, env := c.launch(s, r.cpus)
	if s.crowded { // the launcher so that it knows, and a peer's ranks in case it sets them free
		confine := []string{"taskset", "-c", list(r.cpus)}
		if words = slices.Concat(confine, words); !c.ours() {
			words = append(words, confine...)
		}
	}
	args := plan.Args()
	if s.heat > 0 {
		args = heatArgs(s.heat)
	}
	words = slices.Concat(words, c.program, args)
	ctx, cancel := context.WithTimeout(ctx, launchLimit+4*r.Time*time.Duration(len(plan.Specs)))
	defer cancel()
	job := exec.CommandContext(ctx, words[0], words[1:]...)
	job.Env = append(os.Environ(), env...)
	job.Cancel = func() error { return job.Process.Signal(syscall.SIGTERM) } // so that it ends its ranks
	job.WaitDelay = 5 * time.Second
	var stdout, stderr bytes.Buffer
	job.Stdout, job.Stderr = &stdout, &stderr
	if err := job.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s failed: %w\n  %s\n%s", c.name, errors.Join(err, ctx.Err()), strings.Join(slices.Concat(env, words), " "), &stderr)
	}
	return stdout.String(), nil
}
