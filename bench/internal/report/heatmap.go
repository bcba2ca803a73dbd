package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// A heatMap draws a grid, the slower a pair the darker.
type heatMap struct {
	Title          string
	Side           int // of a cell
	Margin, Size   int // of the labels, and of the whole picture
	Labels         []tick
	Cells          []heatCell
	Fastest, Limit string // the two ends of the scale
	Slow           []string
}

type heatCell struct {
	X, Y      int
	Fill      string
	Dark      bool
	Text, Tip string
}

const (
	heatWidth     = 720 // the most that the cells take together
	mostCells     = 128 // along a side
	cellWithText  = 36  // the least side that has room for a figure
	labelHeight   = 12
	letterWidth   = 7
	heatScaleSpan = 2 // the scale covers at least this factor, or noise would look like structure
)

// coarse returns g, or if that is too fine to draw, a grid of blocks. Each stands for its slowest pair.
func coarse(g result.Grid) result.Grid {
	block := (len(g.Labels) + mostCells - 1) / mostCells
	if block <= 1 {
		return g
	}
	var labels []string
	for some := range slices.Chunk(g.Labels, block) {
		labels = append(labels, some[0]+"…")
	}
	blocks := result.NewGrid(g.Kernel, g.Bytes, labels)
	for a, times := range g.Times {
		for b, ns := range times {
			blocks.Times[a/block][b/block] = max(blocks.Times[a/block][b/block], ns)
		}
	}
	return blocks
}

func newHeatMap(g result.Grid) *heatMap {
	slow := slowLinks(g)
	g = coarse(g)
	low, high := math.Inf(1), 0.0
	for _, p := range g.Pairs() {
		low, high = min(low, p.Time), max(high, p.Time)
	}
	if high == 0 {
		return nil
	}
	high = max(high, heatScaleSpan*low)
	unit := " " + string(metricOf(g.Kernel).unit)
	h := &heatMap{
		Title: gridTitle(g), Side: min(max(heatWidth/len(g.Labels), 2), 56), Slow: slow,
		Fastest: gridCell(g, low) + unit, Limit: gridCell(g, high) + unit,
	}
	for _, label := range g.Labels {
		h.Margin = max(h.Margin, min(len(label), 40)*letterWidth+10)
	}
	h.Size = h.Margin + h.Side*len(g.Labels)
	heat := figure.LogScale(low, high, 0, 1)
	for a, times := range g.Times {
		if a%((labelHeight+h.Side-1)/h.Side) == 0 {
			h.Labels = append(h.Labels, tick{float64(h.Margin + a*h.Side + h.Side/2), g.Labels[a]})
		}
		for b, ns := range times {
			if ns == 0 {
				continue
			}
			cell := heatCell{
				X: h.Margin + b*h.Side, Y: h.Margin + a*h.Side, Fill: shade(heat(ns)), Dark: heat(ns) > 0.6,
				Tip: fmt.Sprintf("%s and %s: %s%s", g.Labels[a], g.Labels[b], gridCell(g, ns), unit),
			}
			if h.Side >= cellWithText {
				cell.Text = gridCell(g, ns)
			}
			h.Cells = append(h.Cells, cell)
		}
	}
	return h
}

// shade goes from pale yellow at 0 through orange to dark red at 1, as the scale in
// report.html does.
func shade(heat float64) string {
	stops := [3][3]float64{{255, 244, 194}, {245, 140, 60}, {122, 10, 40}}
	from, to, share := stops[0], stops[1], 2*min(max(heat, 0), 1)
	if share > 1 {
		from, to, share = stops[1], stops[2], share-1
	}
	mix := func(i int) int { return int(from[i] + share*(to[i]-from[i])) }
	return fmt.Sprintf("#%02x%02x%02x", mix(0), mix(1), mix(2))
}
