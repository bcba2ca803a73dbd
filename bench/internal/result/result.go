// Package result holds what a survey of a machine or a contest between MPIs found, and its saved form.
//
// The JSON is a promise: every release opens what an earlier one saved. Fields may be
// added within a version; any other change needs a new version, and a conversion in Read.
package result

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const (
	surveyFormat  = "tandem-bench"
	contestFormat = "tandem-bench-peers"
	version       = 1    // of both
	minNS         = 1e-3 // times outside these bounds are damage, and would wreck a plot
	maxNS         = 1e15
)

// A Result is one survey, with runs and grids, or one contest. All its times are in nanoseconds.
type Result struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	Date     time.Time         `json:"date"`
	Tandem   string            `json:"tandem"`
	Go       string            `json:"go"`
	Machine  Machine           `json:"machine"`
	Settings map[string]string `json:"settings,omitempty"` // those that are not the default
	Runs     List[Run]         `json:"runs,omitempty"`
	Grids    List[Grid]        `json:"grids,omitempty"`
	Contest  *Contest          `json:"contest,omitempty"`
	Notes    []string          `json:"notes,omitempty"` // what was left out, and why
}

// Machine describes where the command ran, as far as it was allowed to use it.
type Machine struct {
	Host      string `json:"host"`
	CPU       string `json:"cpu"`
	Arch      string `json:"arch"`
	Kernel    string `json:"kernel"`
	Packages  int    `json:"packages"`
	NUMANodes int    `json:"numa_nodes"`
	Cores     int    `json:"cores"`
	Threads   int    `json:"threads"`
}

// A Run is one job: the rows of one placement.
type Run struct {
	Placement   string    `json:"placement"`
	Ranks       int       `json:"ranks"`
	CPUs        []int     `json:"cpus,omitempty"`         // by rank
	Hosts       []string  `json:"hosts,omitempty"`        // by rank
	RemoteNodes []int     `json:"remote_nodes,omitempty"` // that hold each rank's memory; none if it is local
	Floor       float64   `json:"floor_ns,omitempty"`     // one cache line between two CPUs
	Rows        List[Row] `json:"rows"`
}

// Memory returns "local" or "remote".
func (r Run) Memory() string {
	if len(r.RemoteNodes) > 0 {
		return "remote"
	}
	return "local"
}

// Name tells a run from the others of its result.
func (r Run) Name() string {
	if len(r.RemoteNodes) > 0 {
		return r.Placement + ", remote memory"
	}
	return r.Placement
}

// A Row is one kernel at one size.
type Row struct {
	Kernel  string    `json:"kernel"`
	Bytes   int       `json:"bytes"`
	Samples []float64 `json:"ns"` // for one operation
	Allocs  float64   `json:"allocs"`
}

// Median returns the time that stands for the row.
func (r Row) Median() float64 { return figure.Median(r.Samples) }

// CacheLine is the kernel of the grid between cores. Other grids are between hosts.
const CacheLine = "cacheline"

// A Grid holds a median time for each pair of cores or hosts, or 0 where there is none.
type Grid struct {
	Kernel string          `json:"kernel"`
	Bytes  int             `json:"bytes"`
	Labels []string        `json:"labels"`
	Times  List[[]float64] `json:"ns"`
}

// NewGrid returns a grid without times.
func NewGrid(kernel string, bytes int, labels []string) Grid {
	g := Grid{Kernel: kernel, Bytes: bytes, Labels: labels}
	for range labels {
		g.Times = append(g.Times, make([]float64, len(labels)))
	}
	return g
}

// Set records the time of a pair.
func (g Grid) Set(a, b int, ns float64) { g.Times[a][b], g.Times[b][a] = ns, ns }

// A Pair is one time of a grid.
type Pair struct {
	A, B int // indexes into the labels
	Time float64
}

// Pairs lists each measured pair once.
func (g Grid) Pairs() (pairs []Pair) {
	for a, times := range g.Times {
		for b := a + 1; b < len(times); b++ {
			if times[b] > 0 {
				pairs = append(pairs, Pair{a, b, times[b]})
			}
		}
	}
	return pairs
}

// JSON returns the saved form.
func (r Result) JSON() ([]byte, error) {
	if r.Format, r.Version = surveyFormat, version; r.Contest != nil {
		r.Format = contestFormat
	}
	text, err := json.MarshalIndent(r, "", " ")
	return append(text, '\n'), err
}

// Read opens a saved result.
func Read(path string) (*Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	r, err := decode(bytes.TrimPrefix(text, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defaults, err := param.Load(nil, nil)
	if err != nil {
		return nil, err
	}
	r.dropPrivate(defaults.All()) // which an earlier release has saved
	return r, nil
}

func decode(text []byte) (*Result, error) {
	if err := checkText(text); err != nil {
		return nil, err
	}
	var head struct {
		Format  string
		Version int
	}
	r, err := new(Result), json.Unmarshal(text, &head)
	switch {
	case err != nil:
	case head.Format != surveyFormat && head.Format != contestFormat || head.Version < 1:
		err = errors.New("its format or version is missing")
	case head.Version > version:
		return nil, fmt.Errorf("the result has version %d, and this release reads up to %d; use a newer tandem", head.Version, version)
	default:
		err = json.Unmarshal(text, r)
	}
	if err != nil {
		return nil, fmt.Errorf(`not what "tandem bench --json" saves: %w`, err)
	}
	return r, cmp.Or(r.checkLimits(), r.check())
}

func absurd(ns float64) bool { return ns < minNS || ns > maxNS }

// damaged looks at figures in which 0 stands for none.
func damaged(figures []float64) bool {
	return slices.ContainsFunc(figures, func(x float64) bool { return x != 0 && absurd(x) })
}

func (r *Result) check() error {
	if r.Contest != nil {
		if err := r.Contest.check(); err != nil {
			return err
		}
	}
	for _, run := range r.Runs {
		for _, row := range run.Rows {
			if row.Kernel == "" || row.Bytes < 0 || len(row.Samples) == 0 || slices.ContainsFunc(row.Samples, absurd) {
				return fmt.Errorf("the row %.40q of %d bytes is damaged: it needs a kernel, a size and positive times", row.Kernel, row.Bytes)
			}
		}
	}
	for _, g := range r.Grids {
		bad := func(times []float64) bool {
			return len(times) != len(g.Labels) || damaged(times)
		}
		if len(g.Times) != len(g.Labels) || slices.ContainsFunc(g.Times, bad) {
			return fmt.Errorf("the grid %.40q is damaged: it needs a time for each pair of labels", g.Kernel)
		}
	}
	return nil
}
