package report

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// Table lays a result out as the OSU benchmarks do: comments after "#", and a line for
// each size. Each placement has a column. A contest has a table of its own kind.
func Table(r *result.Result) []byte {
	if r.Contest != nil {
		return contestTable(r.Contest)
	}
	var text bytes.Buffer
	comment(&text, about(r)...)
	for _, run := range r.Runs {
		comment(&text, describe(run))
	}
	for _, s := range sections(r) {
		s.table(&text, r.Runs, "local", "")
		s.table(&text, r.Runs, "remote", ", with remote memory")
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

// table writes the runs that have one kind of memory, if there are any.
func (s *section) table(text *bytes.Buffer, runs []result.Run, memory, remark string) {
	lines := [][]string{{"# Size"}}
	for _, size := range s.sizes {
		lines = append(lines, []string{strconv.Itoa(size)})
	}
	for _, series := range s.series {
		if runs[series.run].Memory() != memory {
			continue
		}
		lines[0] = append(lines[0], runs[series.run].Placement)
		for i, size := range s.sizes {
			median, spread := s.cell(series.rows[size])
			lines[i+1] = append(lines[i+1], fmt.Sprintf("%s %4s", median, spread))
		}
	}
	if len(lines[0]) > 1 {
		text.WriteByte('\n')
		comment(text, fmt.Sprintf("%s: %s (%s)%s", s.kernel, s.title, s.unit, remark))
		columns(text, lines)
	}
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

// The widths beyond which a cell sticks out, and does not widen every other line.
const widestName, widestCell = 80, 28

// columns aligns the first cell of each line to the left, and the others to the right. The lines are of one length.
func columns(text *bytes.Buffer, lines [][]string) {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var aligned []byte
	for _, line := range lines {
		aligned = fmt.Appendf(aligned[:0], "%-*s", min(widths[0], widestName), plain(line[0]))
		for i, cell := range line[1:] {
			aligned = fmt.Appendf(aligned, "  %*s", min(widths[i+1], widestCell), plain(cell))
		}
		text.Write(bytes.TrimRight(aligned, " "))
		text.WriteByte('\n')
	}
}
