package report

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// A standing is a contest, with the indexes of its optional columns or -1.
type standing struct {
	*result.Contest
	library, baseline int
}

// contestTable shows each row's median figures and ours over the fastest peer's, and sums them up.
func contestTable(c *result.Contest) []byte {
	s := standing{c, c.Column(result.Library), c.Column(result.Baseline)}
	head := []string{"row"}
	for _, column := range c.Columns {
		head = append(head, column.Name)
	}
	head = append(head, "ratio", "range", "calm", "target")
	lines := [][]string{append(s.optional(head, "libmpi ratio", "over baseline"), "allocs/op", "floor", "")}
	var floors []float64
	for _, row := range c.Rows {
		lines, floors = append(lines, s.line(row)), append(floors, row.Floors...)
	}
	var text bytes.Buffer
	if columns(&text, lines); len(floors) > 0 {
		fmt.Fprintf(&text, "\nThe floor, one cache line between the two CPUs, took %s to %s.\n", figure.Time(slices.Min(floors)), figure.Time(slices.Max(floors)))
	}
	if summary := s.summary(); len(summary) > 1 {
		text.WriteByte('\n')
		columns(&text, summary)
	}
	return text.Bytes()
}

// optional appends the cells of the columns that the contest has.
func (s standing) optional(cells []string, library, baseline string) []string {
	if s.library >= 0 {
		cells = append(cells, library)
	}
	if s.baseline >= 0 {
		cells = append(cells, baseline)
	}
	return cells
}

func (s standing) libraryRatios(row result.ContestRow) []float64 {
	if s.library < 0 {
		return nil
	}
	return s.Ratios(row, s.library)
}

func (s standing) overBaseline(row result.ContestRow) []float64 {
	if s.baseline < 0 {
		return nil
	}
	return result.Quotients(row.Figures[0], row.Figures[s.baseline])
}

func (s standing) line(row result.ContestRow) []string {
	cells := []string{row.Name}
	for column := range s.Columns {
		cells = append(cells, middle(row.Taken(column), row.Unit.Format))
	}
	ratios, extremes, target := s.Ratios(row, 0), "-", ratio(row.Ratio)
	if ratios != nil {
		extremes = figure.Ratio(slices.Min(ratios)) + "-" + figure.Ratio(slices.Max(ratios))
	}
	if row.Limit > 0 {
		target = row.Unit.Format(row.Limit)
	}
	var misses []string
	if s.Missed(row) {
		misses = append(misses, "missed")
	}
	if result.Above(s.libraryRatios(row), row.LibraryRatio) {
		misses = append(misses, "libmpi missed")
	}
	cells = append(cells, middle(ratios, figure.Ratio), extremes, ratio(s.calm(row)), target)
	cells = s.optional(cells, middle(s.libraryRatios(row), figure.Ratio), middle(s.overBaseline(row), figure.Ratio))
	return append(cells, middle(row.Allocs, figure.Ratio), middle(row.Floors, figure.Time), strings.Join(misses, ", "))
}

// calm compares the lower quartiles of the figures, ours over the least of the peers'.
// Where a host moves virtual CPUs, these are rounds in which they were close.
func (s standing) calm(row result.ContestRow) (worst float64) {
	ours := row.Taken(0)
	for other, column := range s.Columns {
		if theirs := row.Taken(other); column.Peer && len(ours) > 0 && len(theirs) > 0 {
			worst = max(worst, figure.LowerQuartile(ours)/figure.LowerQuartile(theirs))
		}
	}
	return worst
}

// A tally sums up one kind of ratio over some rows.
type tally struct {
	logSum      float64
	rows, above int
}

func (t *tally) add(ratios []float64, target float64) {
	if len(ratios) > 0 {
		t.logSum, t.rows = t.logSum+math.Log(figure.Median(ratios)), t.rows+1
	}
	if result.Above(ratios, target) {
		t.above++
	}
}

// mean returns the geometric mean, or 0 if there is no row.
func (t tally) mean() float64 {
	if t.rows == 0 {
		return 0
	}
	return math.Exp(t.logSum / float64(t.rows))
}

// meanTargets holds the targets for the geometric means of whole groups.
var meanTargets = map[string]result.Targets{"calls": {Ratio: 0.6, LibraryRatio: 0.85}, "programs": {Ratio: 0.9}}

// groupsOf returns the lines of the summary in which a row counts.
func groupsOf(name string) []string {
	switch words := strings.SplitN(name, "/", 3); {
	case words[0] == "calls" && len(words) == 3:
		return []string{"calls/" + words[1], "calls", "all"}
	case words[0] == "programs":
		return []string{"programs", "all"}
	}
	return []string{"others", "all"}
}

// summary returns a head, and a line for each group that has a ratio.
func (s standing) summary() [][]string {
	type sums struct{ tandem, library, baseline tally }
	var names []string
	groups := map[string]*sums{}
	for _, row := range s.Rows {
		for _, name := range groupsOf(row.Name) {
			if groups[name] == nil {
				groups[name], names = new(sums), append(names, name)
			}
			groups[name].tandem.add(s.Ratios(row, 0), row.Ratio)
			groups[name].library.add(s.libraryRatios(row), row.LibraryRatio)
			groups[name].baseline.add(s.overBaseline(row), 0)
		}
	}
	slices.SortFunc(names, func(a, b string) int { // a group after its parts, and all last
		key := func(name string) string { return strings.TrimPrefix(name+"~", "all") }
		return cmp.Compare(key(a), key(b))
	})
	lines := [][]string{s.optional([]string{"group", "rows", "geometric mean", "above target"}, "libmpi mean, above", "over baseline")}
	for _, name := range names {
		g, targets := groups[name], meanTargets[name]
		if rows := max(g.tandem.rows, g.baseline.rows); rows > 0 {
			cells := []string{name, strconv.Itoa(rows), withTarget(g.tandem.mean(), targets.Ratio), strconv.Itoa(g.tandem.above)}
			lines = append(lines, s.optional(cells, fmt.Sprint(withTarget(g.library.mean(), targets.LibraryRatio), ", ", g.library.above), ratio(g.baseline.mean())))
		}
	}
	return lines
}

func withTarget(mean, target float64) string {
	if target == 0 {
		return ratio(mean)
	}
	return fmt.Sprintf("(target %s) %s", ratio(target), ratio(mean))
}

// An Order is a way to sort a contest's rows, the worst first.
type Order string

// The orders. The zero Order is that of measurement.
const (
	ByRatio    Order = "worst"
	ByLibrary  Order = result.Library
	ByBaseline Order = result.Baseline
)

// Sort sorts a contest's rows. Those without the figure come last.
func (o Order) Sort(c *result.Contest) {
	if o == "" || c == nil {
		return
	}
	s, keys := standing{c, c.Column(result.Library), c.Column(result.Baseline)}, map[string]float64{}
	for _, row := range c.Rows {
		ratios := c.Ratios(row, 0)
		switch o {
		case ByLibrary:
			ratios = s.libraryRatios(row)
		case ByBaseline:
			ratios = s.overBaseline(row)
		}
		if ratios != nil {
			keys[row.Name] = figure.Median(ratios)
		}
	}
	slices.SortStableFunc(c.Rows, func(a, b result.ContestRow) int { return cmp.Compare(keys[b.Name], keys[a.Name]) })
}

func middle(samples []float64, format func(float64) string) string {
	if len(samples) == 0 {
		return "-"
	}
	return format(figure.Median(samples))
}

// ratio writes a ratio, or a dash for 0.
func ratio(x float64) string {
	if x == 0 {
		return "-"
	}
	return figure.Ratio(x)
}
