package result

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
)

// A Contest holds Tandem against other MPIs, in interleaved rounds.
type Contest struct {
	Columns List[Column]     `json:"columns"` // Tandem's first
	Rows    List[ContestRow] `json:"rows"`
}

// A Column is one MPI with one set of settings.
type Column struct {
	Name string `json:"name"`
	Peer bool   `json:"peer,omitempty"` // the others are held against these
}

// The columns that are not peers.
const (
	Tandem   = "tandem"
	Library  = "libmpi"   // the C twin on Tandem's C library
	Baseline = "baseline" // another build of Tandem
)

// Column returns the index of a column, or -1.
func (c *Contest) Column(name string) int {
	return slices.IndexFunc(c.Columns, func(column Column) bool { return column.Name == name })
}

// A Unit is that of a row's figures.
type Unit string

// The units.
const (
	Nanoseconds Unit = ""
	Bytes       Unit = "bytes"
	Percent     Unit = "percent"
)

// Format writes a figure.
func (u Unit) Format(x float64) string {
	switch u {
	case Bytes:
		return figure.Number(x/(1<<20)) + " MiB"
	case Percent:
		return figure.Number(x) + "%"
	}
	return figure.Time(x)
}

// Targets bound a row's medians. 0 stands for none.
type Targets struct {
	Ratio        float64 `json:"target,omitempty"`        // Tandem's figure over the fastest peer's
	LibraryRatio float64 `json:"libmpi_target,omitempty"` // the same from C
	Limit        float64 `json:"limit,omitempty"`         // Tandem's own figure
}

// A ContestRow is one measurement on every column.
type ContestRow struct {
	Name string `json:"name"`
	Unit Unit   `json:"unit,omitempty"`
	Targets
	Figures List[[]float64] `json:"figures"`             // by column and round; 0 where there is none
	Floors  []float64       `json:"floors_ns,omitempty"` // taken before the row's launches
	Allocs  []float64       `json:"allocs,omitempty"`    // Tandem's, by round
}

// Taken returns the figures that a column has.
func (r ContestRow) Taken(column int) []float64 {
	return slices.DeleteFunc(slices.Clone(r.Figures[column]), func(x float64) bool { return x == 0 })
}

// Quotients divides the figures of the rounds that have both.
func Quotients(over, under []float64) (quotients []float64) {
	for round := range min(len(over), len(under)) {
		if over[round] > 0 && under[round] > 0 {
			quotients = append(quotients, over[round]/under[round])
		}
	}
	return quotients
}

// Ratios returns, for each round, a column's figure over the fastest peer's. That is
// the peer against which it does worst over all rounds. The fastest of each round
// would be whichever the host had favoured just then.
func (c *Contest) Ratios(row ContestRow, column int) (worst []float64) {
	for other, theirs := range row.Figures {
		if !c.Columns[other].Peer {
			continue
		}
		if ratios := Quotients(row.Figures[column], theirs); ratios != nil && (worst == nil || figure.Median(ratios) > figure.Median(worst)) {
			worst = ratios
		}
	}
	return worst
}

// Missed reports whether Tandem is above one of a row's targets for Go.
func (c *Contest) Missed(row ContestRow) bool {
	return Above(c.Ratios(row, 0), row.Ratio) || Above(row.Taken(0), row.Limit)
}

// Above reports whether there is a target, and a median above it.
func Above(figures []float64, target float64) bool {
	return target > 0 && len(figures) > 0 && figure.Median(figures) > target
}

func (c *Contest) check() error {
	for _, row := range c.Rows {
		if len(c.Columns) == 0 || len(row.Figures) != len(c.Columns) || slices.ContainsFunc(row.Figures, damaged) || damaged(row.Floors) {
			return fmt.Errorf("the row %.40q is damaged: it needs figures for each column, and none negative", row.Name)
		}
	}
	return nil
}
