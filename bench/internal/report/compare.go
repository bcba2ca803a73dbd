package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// mostHostsApart is the largest grid whose pairs are compared one by one.
const mostHostsApart = 64

// An entry is one thing that two results may have in common.
type entry struct {
	name    string
	samples []float64
	unit    result.Unit
}

func entries(r *result.Result) (all []entry) {
	for _, run := range r.Runs {
		for _, row := range run.Rows {
			all = append(all, entry{fmt.Sprintf("%s: %s/%s", run.Name(), row.Kernel, figure.Size(row.Bytes)), row.Samples, result.Nanoseconds})
		}
	}
	for _, g := range r.Grids {
		var times []float64
		together := g.Kernel == result.CacheLine || len(g.Labels) > mostHostsApart
		for _, p := range g.Pairs() {
			if times = append(times, p.Time); !together {
				all = append(all, entry{fmt.Sprintf("%s and %s: %s/%s", g.Labels[p.A], g.Labels[p.B], g.Kernel, figure.Size(g.Bytes)), []float64{p.Time}, result.Nanoseconds})
			}
		}
		if name := fmt.Sprintf("host to host: %s/%s", g.Kernel, figure.Size(g.Bytes)); together && len(times) > 0 {
			if g.Kernel == result.CacheLine {
				name = "core to core: " + g.Kernel
			}
			all = append(all, entry{name, times, result.Nanoseconds})
		}
	}
	for i := 0; r.Contest != nil && i < len(r.Contest.Rows); i++ {
		row := r.Contest.Rows[i]
		for at, column := range r.Contest.Columns {
			if taken := row.Taken(at); len(taken) > 0 && (column.Name == result.Tandem || column.Name == result.Library) {
				all = append(all, entry{column.Name + ": " + row.Name, taken, row.Unit})
			}
		}
	}
	return all
}

// A Comparison holds the rows that two results have in common. Its JSON is a promise, as a result's is.
type Comparison struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Rows     []Change `json:"rows"`
	Mean     float64  `json:"geometric_mean"` // of the rows' ratios
	OnlyOld  int      `json:"only_old"`
	OnlyNew  int      `json:"only_new"`
	Warnings []string `json:"warnings,omitempty"`

	about []string
}

// A Change is what became of one row's median.
type Change struct {
	Name        string      `json:"name"`
	Unit        result.Unit `json:"unit,omitempty"`
	Old         float64     `json:"old"`
	New         float64     `json:"new"`
	Ratio       float64     `json:"ratio"`
	Significant bool        `json:"significant"` // it is more than chance
}

// Compare holds the time of one operation after against that before.
func Compare(before, after *result.Result) (*Comparison, error) {
	old, now := map[string][]float64{}, entries(after)
	for _, e := range entries(before) {
		old[e.name] = e.samples
	}
	c := &Comparison{Format: "tandem-bench-compare", Version: 1}
	var ratios tally
	for _, e := range now {
		samples := old[e.name]
		if samples == nil {
			continue
		}
		delete(old, e.name)
		a, b := figure.Median(samples), figure.Median(e.samples)
		c.Rows = append(c.Rows, Change{e.name, e.unit, a, b, b / a, figure.Differ(samples, e.samples)})
		ratios.add([]float64{b / a}, 0)
	}
	if c.Rows == nil {
		return nil, errors.New("the two results have no row in common: they differ in placements, kernels or sizes")
	}
	c.Mean, c.OnlyOld, c.OnlyNew = ratios.mean(), len(old), len(now)-len(c.Rows)
	for i, r := range []*result.Result{before, after} {
		which := []string{"old: ", "new: "}[i]
		for _, line := range about(r) {
			c.about = append(c.about, which+line)
		}
		if warning := Noise(r); warning != "" {
			c.Warnings = append(c.Warnings, which+warning)
		}
	}
	return c, nil
}

// Slower returns the rows that have grown by more than so many percent, and not by chance.
func (c *Comparison) Slower(percent float64) []Change {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(row Change) bool { return !row.Significant || row.Ratio <= 1+percent/100 })
}

func (c Change) String() string { return plain(c.Name) + " " + percentChange(c.Ratio) }

func percentChange(ratio float64) string { return fmt.Sprintf("%+.1f%%", 100*(ratio-1)) }

// JSON returns the form for scripts.
func (c *Comparison) JSON() ([]byte, error) {
	text, err := json.MarshalIndent(c, "", " ")
	return append(text, '\n'), err
}

// Table returns the form for people.
func (c *Comparison) Table() []byte {
	lines := [][]string{{"# row", "old", "new", "change"}}
	for _, row := range c.Rows {
		change := "~"
		if row.Significant {
			change = percentChange(row.Ratio)
		}
		lines = append(lines, []string{row.Name, row.Unit.Format(row.Old), row.Unit.Format(row.New), change})
	}
	var text bytes.Buffer
	comment(&text, c.about...)
	comment(&text, "Times for one operation, so less is better. ~ means that the difference may be chance.")
	text.WriteByte('\n')
	columns(&text, append(lines, []string{"geometric mean", "", "", percentChange(c.Mean)}))
	if c.OnlyOld+c.OnlyNew > 0 {
		comment(&text, fmt.Sprintf("Left out: %d rows that only the old result has, and %d that only the new one has.", c.OnlyOld, c.OnlyNew))
	}
	return text.Bytes()
}
