package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// The frame of a plot, within the view box that report.html gives it.
const (
	plotLeft, plotRight = 52, 425
	plotTop, plotBottom = 10, 215
)

// A plot draws a section with both axes logarithmic.
type plot struct {
	XTicks, YTicks []tick
	Curves         []curve
}

type tick struct {
	At    float64
	Label string
}

type curve struct {
	style
	Points []point
}

// A point is a median, with its confidence interval.
type point struct {
	X, Y, Y1, Y2 float64
	Tip          string
}

// A style gives each placement a colour, and remote memory a dashed line.
type style struct {
	Colour string
	Dashed bool
}

func styles(runs []result.Run) (all []style) {
	colours := map[string]string{}
	for _, run := range runs {
		if colours[run.Placement] == "" {
			colours[run.Placement] = figure.Colour(len(colours))
		}
		all = append(all, style{colours[run.Placement], len(run.RemoteNodes) > 0})
	}
	return all
}

// interval returns a row's median, and the ends of its confidence interval or else the median again.
func (s *section) interval(row result.Row) (median, a, b float64) {
	summary := figure.Summary(row.Samples)
	if summary.Warnings != nil {
		summary.Lo, summary.Hi = summary.Center, summary.Center
	}
	return s.value(row.Bytes, summary.Center), s.value(row.Bytes, summary.Lo), s.value(row.Bytes, summary.Hi)
}

// newPlot returns nil for a section of one size, which a table shows better.
func newPlot(s *section, runs []result.Run, styles []style) *plot {
	if len(s.sizes) < 2 || s.sizes[0] == 0 {
		return nil
	}
	low, high := math.Inf(1), 0.0
	for _, series := range s.series {
		for _, row := range series.rows {
			_, a, b := s.interval(row)
			low, high = min(low, a, b), max(high, a, b)
		}
	}
	bottom, top := int(math.Floor(math.Log10(low))), int(math.Floor(math.Log10(high)))+1
	x := figure.LogScale(float64(s.sizes[0]), float64(s.sizes[len(s.sizes)-1]), plotLeft, plotRight)
	y := figure.LogScale(math.Pow10(bottom), math.Pow10(top), plotBottom, plotTop)

	p := new(plot)
	for power := bottom; power <= top; power++ {
		p.YTicks = append(p.YTicks, tick{y(math.Pow10(power)), strconv.FormatFloat(math.Pow10(power), 'g', 7, 64)})
	}
	const labelWidth = 42
	for _, size := range s.sizes {
		if at := x(float64(size)); p.XTicks == nil || at-p.XTicks[len(p.XTicks)-1].At >= labelWidth {
			p.XTicks = append(p.XTicks, tick{at, figure.Size(size)})
		}
	}
	for _, series := range s.series {
		c := curve{style: styles[series.run]}
		for _, size := range s.sizes {
			if row, ok := series.rows[size]; ok {
				median, spread := s.cell(row)
				tip := fmt.Sprintf("%s, %s: %s %s %s", runs[series.run].Name(), figure.Size(size), median, s.unit, spread)
				center, a, b := s.interval(row)
				c.Points = append(c.Points, point{x(float64(size)), y(center), y(a), y(b), tip})
			}
		}
		p.Curves = append(p.Curves, c)
	}
	return p
}
