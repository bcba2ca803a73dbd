// Package report shows results: as a table, in benchstat's format, as a web page, and
// two of them side by side. Text in a result may be anybody's, and stays text in each.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// A metric says how a kernel's times are shown.
type metric struct {
	title string
	unit  unit
}

type unit string

const (
	nanoseconds  unit = "ns"
	microseconds unit = "µs"
	megabytes    unit = "MB/s"
	messages     unit = "million messages/s"
)

var metrics = map[string]metric{
	"pingpong":       {"One-way latency", microseconds},
	"fresh":          {"One-way latency, data freshly written and then read", microseconds},
	"allocmem":       {"One-way latency, AllocMem buffers", microseconds},
	"strided":        {"One-way latency, every 8th float64", microseconds},
	"stream":         {"Streaming bandwidth", megabytes},
	"twoway":         {"Two-way bandwidth", megabytes},
	"rate":           {"Message rate", messages},
	"shuffled":       {"Receive, out of 10,000 waiting messages", microseconds},
	"put":            {"Put with flush", microseconds},
	"get":            {"Get with flush", microseconds},
	"fetchadd":       {"Fetch-and-add with flush, all ranks on one word", microseconds},
	"barrier":        {"Barrier", microseconds},
	"bcast":          {"Broadcast", microseconds},
	"allreduce":      {"Allreduce", microseconds},
	"alltoall":       {"Alltoall", microseconds},
	"sparse":         {"Alltoallv with two neighbours", microseconds},
	result.CacheLine: {"Core-to-core latency of one cache line", nanoseconds},
}

// metricOf also serves a kernel that only a later release knows.
func metricOf(kernel string) metric { return cmp.Or(metrics[kernel], metric{"Time", microseconds}) }

func (m metric) value(bytes int, ns float64) float64 {
	switch m.unit {
	case megabytes:
		return float64(bytes) / ns * 1e3
	case messages:
		return 1e3 / ns
	case microseconds:
		return ns / 1e3
	}
	return ns
}

// A section is one kernel in all the runs that have it.
type section struct {
	metric
	kernel string
	sizes  []int // rising
	series []series
}

type series struct {
	run  int // an index into the result's runs
	rows map[int]result.Row
}

func sections(r *result.Result) (all []*section) {
	byKernel := map[string]*section{}
	for i, run := range r.Runs {
		for _, row := range run.Rows {
			s := byKernel[row.Kernel]
			if s == nil {
				s = &section{metric: metricOf(row.Kernel), kernel: row.Kernel}
				byKernel[row.Kernel], all = s, append(all, s)
			}
			if len(s.series) == 0 || s.series[len(s.series)-1].run != i {
				s.series = append(s.series, series{i, map[int]result.Row{}})
			}
			s.series[len(s.series)-1].rows[row.Bytes] = row
			s.sizes = append(s.sizes, row.Bytes)
		}
	}
	for _, s := range all {
		slices.Sort(s.sizes)
		s.sizes = slices.Compact(s.sizes)
	}
	return all
}

// cell writes a row's median and any confidence interval, or dashes for a row that was not measured.
func (s *section) cell(row result.Row) (median, spread string) {
	if len(row.Samples) == 0 {
		return "-", ""
	}
	summary := figure.Summary(row.Samples)
	if summary.Warnings == nil {
		spread = "±" + summary.PctRangeString()
	}
	return figure.Number(s.value(row.Bytes, summary.Center)), spread
}

// about says in a few lines where, when and how a result was taken.
func about(r *result.Result) []string {
	m := r.Machine
	lines := []string{
		fmt.Sprintf("Tandem %s, %s, %s", r.Tandem, r.Go, r.Date.Format(time.RFC3339)),
		fmt.Sprintf("%s: %s, %s, Linux %s", m.Host, m.CPU, m.Arch, m.Kernel),
		fmt.Sprintf("packages: %d, NUMA nodes: %d, cores: %d, hardware threads: %d", m.Packages, m.NUMANodes, m.Cores, m.Threads),
	}
	for _, name := range slices.Sorted(maps.Keys(r.Settings)) {
		lines = append(lines, "setting: "+name+"="+r.Settings[name])
	}
	return append(lines, r.Notes...)
}

// describe says where a run's ranks and memory were.
func describe(run result.Run) string {
	text := fmt.Sprintf("%s: %d ranks", run.Name(), run.Ranks)
	if len(run.CPUs) == 2 {
		text += fmt.Sprintf(" on CPUs %d and %d", run.CPUs[0], run.CPUs[1])
	}
	if len(run.Hosts) == 2 {
		text += fmt.Sprintf(" on %s and %s", run.Hosts[0], run.Hosts[1])
	}
	if len(run.RemoteNodes) == 2 {
		text += fmt.Sprintf(", with memory on nodes %d and %d", run.RemoteNodes[0], run.RemoteNodes[1])
	}
	if run.Floor > 0 {
		text += "; one cache line takes " + figure.Time(run.Floor)
	}
	return text
}

func gridTitle(g result.Grid) string {
	m := metricOf(g.Kernel)
	if g.Kernel == result.CacheLine {
		return fmt.Sprintf("%s (%s), by CPU", m.title, m.unit)
	}
	return fmt.Sprintf("%s (%s) at %s, by pair of hosts", m.title, m.unit, figure.Size(g.Bytes))
}

const (
	slowFactor    = 1.5  // how much slower than is typical a link must be to be named
	mostSlowLinks = 1024 // that are named: all of one bad host's
)

// slowLinks names the pairs of hosts that stand out, the worst first. Typical is the
// lower quartile, because one bad host among three spoils two links of the three.
func slowLinks(g result.Grid) (lines []string) {
	pairs := g.Pairs()
	if g.Kernel == result.CacheLine || len(pairs) == 0 {
		return nil
	}
	slices.SortStableFunc(pairs, func(p, q result.Pair) int { return cmp.Compare(q.Time, p.Time) })
	typical := pairs[len(pairs)*3/4].Time
	slow := slices.IndexFunc(pairs, func(p result.Pair) bool { return p.Time <= slowFactor*typical })
	for _, p := range pairs[:min(slow, mostSlowLinks)] {
		lines = append(lines, fmt.Sprintf("SLOW: %s and %s take %.1f times as long as a typical pair", g.Labels[p.A], g.Labels[p.B], p.Time/typical))
	}
	if slow > mostSlowLinks {
		lines = append(lines, fmt.Sprintf("SLOW: and %d more pairs", slow-mostSlowLinks))
	}
	return lines
}

// plain keeps text from steering a terminal or starting a line.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}
