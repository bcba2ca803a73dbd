package peers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// Plots returns SVG pictures by file name: the ratios, and the times of each kernel
// that has three sizes or more. All their text is our own.
func (c *Comparison) Plots() map[string][]byte {
	plots := map[string][]byte{}
	if rated := slices.DeleteFunc(slices.Clone(c.Rows), func(row result.ContestRow) bool { return c.Ratios(row, 0) == nil }); len(rated) > 0 {
		plots["ratios.svg"] = c.ratioPlot(rated)
	}
	byKernel := map[string][]measured{}
	for i, row := range c.rows {
		if row.shape == pair && row.Bytes > 0 && len(c.Rows[i].Taken(0)) > 0 {
			byKernel[row.Kernel] = append(byKernel[row.Kernel], measured{row.Spec, c.Rows[i]})
		}
	}
	for name, rows := range byKernel {
		if len(rows) >= 3 {
			plots[name+".svg"] = c.timePlot(rows)
		}
	}
	return plots
}

type measured struct {
	kernel.Spec
	result.ContestRow
}

const (
	plotWidth = 640
	ink       = "#1c2430"
	faint     = "#dde1e7"
)

type drawing struct{ strings.Builder }

func newDrawing(height float64, title string) *drawing {
	d := new(drawing)
	fmt.Fprintf(d, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%g" viewBox="0 0 %[1]d %[2]g" font-family="sans-serif" font-size="11">`+"\n", plotWidth, height)
	d.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	d.text(plotWidth/2, 14, "middle", title)
	return d
}

func (d *drawing) text(x, y float64, anchor, text string) {
	fmt.Fprintf(d, `<text x="%.0f" y="%.0f" text-anchor="%s">%s</text>`+"\n", x, y+4, anchor, text)
}

// line joins points, each an x and a y.
func (d *drawing) line(colour string, width int, points ...float64) {
	fmt.Fprintf(d, `<path fill="none" stroke="%s" stroke-width="%d" d="M%s"/>`+"\n", colour, width, strings.Trim(fmt.Sprintf("%.0f", points), "[]"))
}

func (d *drawing) finish() []byte { return []byte(d.String() + "</svg>\n") }

func (c *Comparison) ratioPlot(rows []result.ContestRow) []byte {
	const left, right, top, pitch, most = 310, 590, 36, 15, 1.5
	bottom := float64(top + pitch*len(rows))
	x := func(ratio float64) float64 { return left + (right-left)*min(ratio, most)/most }
	d := newDrawing(bottom+24, "Tandem's time over the fastest peer's. Orange is a loss, and a stroke marks the target.")
	for ratio := 0.0; ratio <= most; ratio += 0.25 {
		d.line(faint, 1, x(ratio), top-pitch/2, x(ratio), bottom)
		d.text(x(ratio), bottom+10, "middle", fmt.Sprint(ratio))
	}
	d.line("#777", 1, x(1), top-pitch/2, x(1), bottom)
	for i, row := range rows {
		y, ratio, colour := float64(top+pitch*i), figure.Median(c.Ratios(row, 0)), figure.Colour(0)
		if ratio > 1 {
			colour = figure.Colour(1)
		}
		d.text(left-6, y, "end", row.Name)
		d.line(colour, pitch-5, left, y, x(ratio), y)
		d.text(right+8, y, "start", figure.Ratio(ratio))
		if row.Ratio > 0 {
			d.line(ink, 2, x(row.Ratio), y-pitch/2, x(row.Ratio), y+pitch/2)
		}
	}
	return d.finish()
}

// timePlot draws rows of rising size, with both axes logarithmic.
func (c *Comparison) timePlot(rows []measured) []byte {
	const left, right, top, bottom, labelWidth = 60, 610, 34, 330, 45
	var times []float64
	for _, row := range rows {
		for column := range c.Columns {
			times = append(times, row.Taken(column)...)
		}
	}
	low, high := int(math.Floor(math.Log10(slices.Min(times)))), int(math.Floor(math.Log10(slices.Max(times))))+1
	x := figure.LogScale(float64(rows[0].Bytes), float64(rows[len(rows)-1].Bytes), left, right)
	y := figure.LogScale(math.Pow10(low), math.Pow10(high), bottom, top)
	d := newDrawing(bottom+26, rows[0].Kernel+": the time of one operation, by size")
	for power := low; power <= high; power++ {
		ns := math.Pow10(power)
		d.line(faint, 1, left, y(ns), right, y(ns))
		d.text(left-6, y(ns), "end", figure.Time(ns))
	}
	labelled := math.Inf(-1)
	for _, row := range rows {
		if at := x(float64(row.Bytes)); row.Bytes&(row.Bytes-1) == 0 && at-labelled >= labelWidth {
			labelled = at
			d.line(faint, 1, at, top, at, bottom)
			d.text(at, bottom+12, "middle", figure.Size(row.Bytes))
		}
	}
	for who, column := range slices.Backward(c.Columns) { // ours on top
		var points []float64
		for _, row := range rows {
			if times := row.Taken(who); len(times) > 0 {
				points = append(points, x(float64(row.Bytes)), y(figure.Median(times)))
			}
		}
		if key := float64(top + 14 + 15*who); points != nil {
			d.line(figure.Colour(who), 2, points...)
			d.line(figure.Colour(who), 2, left+12, key, left+32, key)
			d.text(left+38, key, "start", column.Name)
		}
	}
	return d.finish()
}
