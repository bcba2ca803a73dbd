package report

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

//go:embed report.html
var pageTemplate string

type page struct {
	Host     string
	About    []string
	Legend   []legendLine
	HeatMaps []*heatMap
	Cards    []card
	Contest  string
}

type legendLine struct {
	style
	Text string
}

// A card is a section's plot, if it has one, and its figures.
type card struct {
	Kernel, Title string
	Unit          unit
	Plot          *plot
	Sizes         []string
	Lines         []cardLine
}

type cardLine struct {
	Run   string
	Cells []string
}

// HTML returns one page that needs no other file and has no script.
func HTML(r *result.Result) ([]byte, error) {
	p := page{Host: r.Machine.Host, About: about(r)}
	if warning := Noise(r); warning != "" {
		p.About = append(p.About, "Warning: "+warning)
	}
	if r.Contest != nil {
		p.Contest = string(contestTable(r.Contest))
	}
	styles := styles(r.Runs)
	for i, run := range r.Runs {
		p.Legend = append(p.Legend, legendLine{styles[i], describe(run)})
	}
	for _, g := range r.Grids {
		if h := newHeatMap(g); h != nil {
			p.HeatMaps = append(p.HeatMaps, h)
		}
	}
	var withoutPlot []card
	for _, s := range sections(r) {
		if c := newCard(s, r.Runs, styles); c.Plot != nil {
			p.Cards = append(p.Cards, c)
		} else {
			withoutPlot = append(withoutPlot, c)
		}
	}
	p.Cards = append(p.Cards, withoutPlot...)
	t, err := template.New("report").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, p)
	return text.Bytes(), err
}

func newCard(s *section, runs []result.Run, styles []style) card {
	c := card{Kernel: s.kernel, Title: s.title, Unit: s.unit, Plot: newPlot(s, runs, styles)}
	for _, size := range s.sizes {
		c.Sizes = append(c.Sizes, figure.Size(size))
	}
	for _, series := range s.series {
		line := cardLine{Run: runs[series.run].Name()}
		for _, size := range s.sizes {
			median, spread := s.cell(series.rows[size])
			line.Cells = append(line.Cells, median+" "+spread)
		}
		c.Lines = append(c.Lines, line)
	}
	return c
}
