// Package profileview writes a profile as a web page, and for pprof.
package profileview

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
)

//go:embed page.html
var pageText string

const (
	maxRows = 50
	// Above maxCells ranks, a cell of a matrix or a bar stands for several.
	maxCells = 256
)

type page struct {
	*profile.Profile
	Sum      profile.Summary
	Findings []string
	Sizes    []sizeRow
	Data     data
}

type sizeRow struct {
	Label        string
	Count, Bytes float64
	Width        float64 // in percent
}

// data is what the page's script draws.
type data struct {
	Size, Group, Cells     int
	Bytes, Messages, Waits []float64 // row after row
	Times                  []profile.Times
}

// WriteHTML writes a page that loads nothing else.
func WriteHTML(w io.Writer, p *profile.Profile) error {
	s := p.Summary()
	findings := p.Findings(s)
	s.Lines, s.Delays, s.Regions = s.Lines[:min(len(s.Lines), maxRows)], s.Delays[:min(len(s.Delays), maxRows/5)], s.Regions[:min(len(s.Regions), maxRows)]
	s.Delays = slices.DeleteFunc(s.Delays, func(d profile.Delay) bool { return !s.Matters(d) })
	t, err := template.New("").Funcs(template.FuncMap{
		"duration": profile.Duration, "bytes": profile.Bytes, "count": profile.Count, "share": profile.Share,
		"minus": func(a, b float64) float64 { return a - b },
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(w, page{p, s, findings, sizesOf(p), dataOf(p)})
}

func sizesOf(p *profile.Profile) []sizeRow {
	var rows [64]sizeRow
	first, last, most := len(rows), -1, 0.0
	for _, r := range p.Ranks {
		for _, s := range r.Sizes {
			row := &rows[s.Bits]
			row.Count, row.Bytes = row.Count+float64(s.Count), row.Bytes+float64(s.Bytes)
			first, last, most = min(first, s.Bits), max(last, s.Bits), max(most, row.Count)
		}
	}
	for bits := first; bits <= last; bits++ {
		rows[bits].Width, rows[bits].Label = math.Ceil(100*rows[bits].Count/most), "empty"
		if bits > 0 {
			rows[bits].Label = fmt.Sprintf("from %s", profile.Bytes(math.Ldexp(1, bits-1)))
		}
	}
	return rows[min(first, last+1) : last+1]
}

func dataOf(p *profile.Profile) data {
	d := data{Size: p.Size, Group: (p.Size + maxCells - 1) / maxCells}
	d.Cells = (p.Size + d.Group - 1) / d.Group
	d.Bytes, d.Messages, d.Waits = make([]float64, d.Cells*d.Cells), make([]float64, d.Cells*d.Cells), make([]float64, d.Cells*d.Cells)
	d.Times = make([]profile.Times, d.Cells)
	cell := func(row, column int) int { return row/d.Group*d.Cells + column/d.Group }
	carry := func(at int, f profile.Flow) {
		d.Bytes[at] += float64(f.Bytes)
		d.Messages[at] += float64(f.Count)
	}
	for _, r := range p.Ranks {
		for _, f := range r.Sent {
			carry(cell(r.Rank, f.Peer), f)
		}
		for _, f := range r.Fetched {
			carry(cell(f.Peer, r.Rank), f)
		}
		for _, w := range r.Waits {
			if w.For != profile.Nobody {
				d.Waits[cell(r.Rank, w.For)] += w.Time
			}
		}
		bar := r.Rank / d.Group
		t, mean, members := r.Times(), &d.Times[bar], float64(min(d.Group, p.Size-bar*d.Group))
		mean.Computing, mean.Waiting, mean.Moving = mean.Computing+t.Computing/members, mean.Waiting+t.Waiting/members, mean.Moving+t.Moving/members
	}
	return d
}
