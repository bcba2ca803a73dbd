package report

import (
	"bytes"
	"fmt"
	"strconv"
	"text/tabwriter"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// Table lays a result out as the OSU benchmarks do: comments after "#", and a line for
// each size. Each run has a column.
func Table(r *result.Result) []byte {
	var text bytes.Buffer
	comment(&text, about(r)...)
	for _, run := range r.Runs {
		comment(&text, describe(run))
	}
	for _, s := range sections(r) {
		text.WriteByte('\n')
		comment(&text, fmt.Sprintf("%s: %s (%s)", s.kernel, s.title, s.unit))
		placements, memories, anyRemote := []string{"# Size"}, []string{"#     "}, false
		for _, series := range s.series {
			run := r.Runs[series.run]
			placements, memories = append(placements, run.Placement+"     "), append(memories, run.Memory()+" memory     ")
			anyRemote = anyRemote || len(run.RemoteNodes) > 0
		}
		lines := [][]string{placements}
		if anyRemote {
			lines = append(lines, memories)
		}
		for _, size := range s.sizes {
			line := []string{strconv.Itoa(size)}
			for _, series := range s.series {
				median, spread := s.cell(series.rows[size])
				line = append(line, fmt.Sprintf("%s %4s", median, spread))
			}
			lines = append(lines, line)
		}
		columns(&text, lines)
	}
	for _, g := range r.Grids {
		text.WriteByte('\n')
		comment(&text, gridTitle(g))
		lines := [][]string{append([]string{"#"}, g.Labels...)}
		for a, times := range g.Times {
			line := []string{g.Labels[a]}
			for _, ns := range times {
				line = append(line, gridCell(g, ns))
			}
			lines = append(lines, line)
		}
		columns(&text, lines)
		comment(&text, slowLinks(g)...)
	}
	return text.Bytes()
}

func gridCell(g result.Grid, ns float64) string {
	if ns == 0 {
		return "-"
	}
	return figure.Number(metricOf(g.Kernel).value(g.Bytes, ns))
}

func comment(text *bytes.Buffer, lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(text, "#", plain(line))
	}
}

// columns aligns the first cell of each line to the left, and the others to the right.
func columns(text *bytes.Buffer, lines [][]string) {
	width := 0
	for _, line := range lines {
		width = max(width, len(line[0]))
	}
	var aligned bytes.Buffer
	w := tabwriter.NewWriter(&aligned, 0, 0, 0, ' ', tabwriter.AlignRight)
	for _, line := range lines {
		fmt.Fprintf(w, "%-*s\t", width, plain(line[0]))
		for _, cell := range line[1:] {
			fmt.Fprintf(w, "  %s\t", plain(cell))
		}
		fmt.Fprintln(w)
	}
	_ = w.Flush() // into memory
	for line := range bytes.Lines(aligned.Bytes()) {
		fmt.Fprintf(text, "%s\n", bytes.TrimRight(line, " \n"))
	}
}
