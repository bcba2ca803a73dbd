package peers

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
)

// Table shows each row's median times, and ours over the fastest peer's.
func (c *Comparison) Table() string {
	var text strings.Builder
	width := 0
	for _, row := range c.rows {
		width = max(width, len(row.Name()))
	}
	w := tabwriter.NewWriter(&text, 0, 0, 0, ' ', tabwriter.AlignRight)
	line := func(name, note string, cells []string) {
		fmt.Fprintf(w, "%-*s\t  %s\t%s\n", width, name, strings.Join(cells, "\t  "), note)
	}
	var ours []int
	var head []string
	for who, contender := range c.contenders {
		if head = append(head, contender.name); contender.ours() {
			ours = append(ours, who)
		}
	}
	head = append(head, "ratio", "range", "calm", "target")
	for _, who := range ours[1:] {
		head = append(head, c.contenders[who].name+" ratio")
	}
	line("row", "", append(head, "allocs/op", "floor"))
	for _, row := range c.rows {
		var cells []string
		for _, times := range row.times {
			cells = append(cells, middle(taken(times), row.format))
		}
		ratios := c.ratios(row, 0)
		extremes, target, note := "-", "-", ""
		if len(ratios) > 0 {
			extremes = twoPlaces(slices.Min(ratios)) + "-" + twoPlaces(slices.Max(ratios))
		}
		if row.target > 0 {
			target = twoPlaces(row.target)
		} else if row.limit > 0 {
			target = row.format(row.limit)
		}
		if c.missed(row) {
			note = "  missed"
		}
		cells = append(cells, middle(ratios, twoPlaces), extremes, c.calm(row), target)
		for _, who := range ours[1:] {
			cells = append(cells, middle(c.ratios(row, who), twoPlaces))
		}
		line(row.Name(), note, append(cells, middle(row.allocs, twoPlaces), middle(row.floors, figure.Time)))
	}
	_ = w.Flush() // into memory
	if len(c.floors) > 0 {
		fmt.Fprintf(&text, "\nThe floor, one cache line between the two CPUs, took %s to %s.\n", figure.Time(slices.Min(c.floors)), figure.Time(slices.Max(c.floors)))
	}
	return text.String()
}

func (c *Comparison) missed(row measured) bool {
	over := func(figures []float64, bound float64) bool {
		return bound > 0 && len(figures) > 0 && figure.Median(figures) > bound
	}
	return over(c.ratios(row, 0), row.target) || over(taken(row.times[0]), row.limit)
}

// ratios returns, for each round, a contender's time over the fastest peer's. That is
// the peer against which it does worst over all rounds. The fastest of each round
// would be whichever the host had favoured just then.
func (c *Comparison) ratios(row measured, who int) (worst []float64) {
	for other, contender := range c.contenders {
		var ratios []float64
		for round, time := range row.times[who] {
			if theirs := row.times[other][round]; !contender.ours() && time > 0 && theirs > 0 {
				ratios = append(ratios, time/theirs)
			}
		}
		if len(ratios) > 0 && (worst == nil || figure.Median(ratios) > figure.Median(worst)) {
			worst = ratios
		}
	}
	return worst
}

// calm compares the lower quartiles of the times, ours over the least of the peers'.
// Where a host moves virtual CPUs, these are rounds in which they were close.
func (c *Comparison) calm(row measured) string {
	var ratios []float64
	ours := taken(row.times[0])
	for other, contender := range c.contenders {
		if theirs := taken(row.times[other]); !contender.ours() && len(ours) > 0 && len(theirs) > 0 {
			ratios = append(ratios, figure.Quantile(ours, 0.25)/figure.Quantile(theirs, 0.25))
		}
	}
	if len(ratios) == 0 {
		return "-"
	}
	return twoPlaces(slices.Max(ratios))
}

// noise is the factor by which a size may be slower than a larger one unremarked.
const noise = 1.1

// Inversions names each row in which Tandem is slower than in the next larger one
// of its kernel: beyond the noise, and in at least three rounds of four.
func (c *Comparison) Inversions() string {
	var text strings.Builder
	for i := 1; i < len(c.rows); i++ {
		small, large := c.rows[i-1], c.rows[i]
		if ratios := small.over(large); len(ratios) > 0 && figure.Quantile(ratios, 0.25) > noise {
			fmt.Fprintf(&text, "%s is %.0f%% slower than %s.\n", small.Name(), 100*(figure.Median(ratios)-1), large.Name())
		}
	}
	if text.Len() == 0 {
		return "No size is slower than the next larger one.\n"
	}
	return text.String()
}

// Factors says how Tandem's figure in each row grows in the next, which is ten times as large.
func (c *Comparison) Factors() string {
	var text strings.Builder
	for i := 1; i < len(c.rows); i++ {
		small, large := c.rows[i-1], c.rows[i]
		if ratios := large.over(small); len(ratios) > 0 && small.tcp == large.tcp {
			fmt.Fprintf(&text, "%s is %.2f times %s.\n", large.Name(), figure.Median(ratios), small.Name())
		}
	}
	return text.String()
}

// over returns Tandem's figure over that in another row of the same kernel, for each round.
func (m measured) over(other measured) (ratios []float64) {
	for round, time := range m.times[0] {
		if base := other.times[0][round]; m.Kernel == other.Kernel && time > 0 && base > 0 {
			ratios = append(ratios, time/base)
		}
	}
	return ratios
}

func taken(times []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(times), func(time float64) bool { return time == 0 })
}

func middle(samples []float64, format func(float64) string) string {
	if len(samples) == 0 {
		return "-"
	}
	return format(figure.Median(samples))
}

func twoPlaces(x float64) string { return fmt.Sprintf("%.2f", x) }
