package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/cacheline"
	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// ErrNoRows means that the pattern and the sizes leave nothing to measure.
var ErrNoRows = errors.New("no row is chosen")

// Config says what to measure.
type Config struct {
	Rows        *regexp.Regexp
	Sizes       []int
	Time        time.Duration // for one row; 0 keeps the whole within a minute
	MatrixCores int           // the most cores in the core-to-core matrix
	Hosts       []place.Host  // if there are any, measure between them instead
	Settings    map[string]string

	Executable string // the tandem command
	Progress   *Progress
}

// A survey is a result in the making.
type survey struct {
	*Config
	result.Result
	sample time.Duration // how long one should take
}

// Run measures. After a failure or an interruption it returns what it has, if that
// is anything, beside the error.
func (c Config) Run(ctx context.Context) (*result.Result, error) {
	settings, err := param.Load(os.Environ(), c.Settings)
	if err != nil {
		return nil, err
	}
	topology, err := binding.Discover()
	if err != nil {
		return nil, err
	}
	s := &survey{Config: &c, Result: result.New(topology, settings)}
	if c.Hosts != nil {
		c.Executable = cmp.Or(param.LaunchHelper.Get(settings), c.Executable)
		err = s.hosts(ctx)
	} else {
		err = s.machine(ctx, topology)
	}
	c.Progress.end()
	if s.Runs == nil && s.Grids == nil {
		return nil, cmp.Or(err, ErrNoRows)
	}
	if err != nil {
		s.Notes = append(s.Notes, "incomplete: "+err.Error())
	}
	return &s.Result, err
}

// machine measures every placement of this machine, and then the matrix.
func (s *survey) machine(ctx context.Context, t *binding.Topology) error {
	numa := binding.ProbeNUMA()
	if numa != nil && len(t.Objects(binding.NUMANode)) > 1 {
		s.Notes = append(s.Notes, "remote memory was not measured: "+numa.Error())
	}
	runs := placements(t, numa == nil)
	var cpus []int
	if s.Rows.MatchString(result.CacheLine) {
		cpus = spreadCPUs(t, s.MatrixCores)
	}
	rows := s.countRows(runs)
	s.sample, s.Progress.total = s.batch(rows), rows+max(len(cpus)-1, 0)
	if err := s.measureAll(ctx, runs); err != nil || len(cpus) < 2 {
		return err
	}
	if cores := len(t.Objects(binding.Core)); len(cpus) < cores {
		s.Notes = append(s.Notes, fmt.Sprintf("the matrix shows %d of %d cores; --matrix %[2]d shows all", len(cpus), cores))
	}
	return s.matrix(ctx, cpus)
}

func (c *Config) countRows(runs []result.Run) (rows int) {
	for _, run := range runs {
		rows += len(c.specs(run))
	}
	return rows
}

func (s *survey) measureAll(ctx context.Context, runs []result.Run) (err error) {
	for _, run := range runs {
		plan := kernel.Plan{Batch: s.sample, Samples: samples, Specs: s.specs(run)}
		if plan.Specs == nil {
			continue
		}
		s.Progress.begin(run.Name())
		if len(run.CPUs) == 2 && run.CPUs[0] != run.CPUs[1] {
			if run.Floor, err = cacheline.Latency(run.CPUs[0], run.CPUs[1], pairLimit); err != nil {
				return err
			}
		}
		err = s.launch(ctx, run, plan, func(t kernel.Timing) {
			run.Rows = append(run.Rows, result.Row{Kernel: t.Kernel, Bytes: t.Bytes, Samples: t.Samples, Allocs: t.Allocs})
		})
		if run.Rows != nil {
			s.Runs = append(s.Runs, run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// matrix times one pair of CPUs after another, so that none disturbs the next.
func (s *survey) matrix(ctx context.Context, cpus []int) error {
	var labels []string
	for _, cpu := range cpus {
		labels = append(labels, strconv.Itoa(cpu))
	}
	grid := result.NewGrid(result.CacheLine, 0, labels)
	s.Grids = append(s.Grids, grid)
	s.Progress.begin("core to core")
	each := min(pairLimit, matrixBudget/time.Duration(len(cpus)*(len(cpus)-1)/2))
	for a := 1; a < len(cpus); a++ {
		for b := range a {
			ns, err := cacheline.Latency(cpus[a], cpus[b], each)
			if err = cmp.Or(context.Cause(ctx), err); err != nil {
				return err
			}
			grid.Set(a, b, ns)
		}
		s.Progress.step("CPU " + labels[a])
	}
	return nil
}

// hosts measures every pair of hosts, and then all rows on the first two.
func (s *survey) hosts(ctx context.Context) error {
	var names []string
	for _, host := range s.Hosts {
		names = append(names, host.Name)
	}
	n := len(names)
	all := result.Run{Placement: "all hosts", Ranks: n, Hosts: names}
	runs := []result.Run{{Placement: "across hosts", Ranks: 2, Hosts: names[:2]}}
	if n > 2 {
		runs = append(runs, all)
	}
	links := []kernel.Spec{{Kernel: "pingpong", Bytes: 8}, {Kernel: "stream", Bytes: 256 << 10}}
	rows := s.countRows(runs)
	s.sample, s.Progress.total = s.batch(rows+n*len(links)), rows+n*(n-1)/2*len(links)

	grids := map[kernel.Spec]result.Grid{}
	s.Progress.begin("each pair of hosts")
	err := s.launch(ctx, all, kernel.Plan{Batch: s.sample, Samples: samples, Specs: links, EachPair: true}, func(t kernel.Timing) {
		if grids[t.Spec].Times == nil {
			grids[t.Spec] = result.NewGrid(t.Kernel, t.Bytes, names)
			s.Grids = append(s.Grids, grids[t.Spec])
		}
		if max(t.Pair[0], t.Pair[1]) < uint(n) {
			grids[t.Spec].Set(int(t.Pair[0]), int(t.Pair[1]), result.Row{Samples: t.Samples}.Median())
		}
	})
	if err != nil {
		return err
	}
	return s.measureAll(ctx, runs)
}
