package report

import (
	"bytes"
	"errors"
	"fmt"
	"math"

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

// Compare shows the time of one operation in each row that both results have.
func Compare(before, after *result.Result) ([]byte, error) {
	old, now := map[string][]float64{}, entries(after)
	for _, e := range entries(before) {
		old[e.name] = e.samples
	}
	lines := [][]string{{"# row", "old", "new", "change"}}
	var logSum float64
	for _, e := range now {
		samples := old[e.name]
		if samples == nil {
			continue
		}
		delete(old, e.name)
		a, b := figure.Median(samples), figure.Median(e.samples)
		change := fmt.Sprintf("%+.1f%%", 100*(b/a-1))
		if !figure.Differ(samples, e.samples) {
			change = "~"
		}
		lines, logSum = append(lines, []string{e.name, e.unit.Format(a), e.unit.Format(b), change}), logSum+math.Log(b/a)
	}
	common := len(lines) - 1
	if common == 0 {
		return nil, errors.New("the two results have no row in common: they differ in placements, kernels or sizes")
	}
	lines = append(lines, []string{"geometric mean", "", "", fmt.Sprintf("%+.1f%%", 100*math.Expm1(logSum/float64(common)))})
	var text bytes.Buffer
	for i, r := range []*result.Result{before, after} {
		for _, line := range about(r) {
			comment(&text, []string{"old: ", "new: "}[i]+line)
		}
	}
	comment(&text, "Times for one operation, so less is better. ~ means that the difference may be chance.")
	text.WriteByte('\n')
	columns(&text, lines)
	if len(old) > 0 || len(now) > common {
		comment(&text, fmt.Sprintf("Left out: %d rows that only the old result has, and %d that only the new one has.", len(old), len(now)-common))
	}
	return text.Bytes(), nil
}
