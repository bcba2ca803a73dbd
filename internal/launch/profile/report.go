package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/printable"
)

// What fits on one screen.
const (
	shownLines   = 8
	shownDelays  = 5
	shownRegions = 3
	shownText    = 100 // letters
)

// scaled writes x with three digits, in the last of the units that it reaches.
func scaled(x, step float64, units ...string) string {
	for ; x >= 999.5 && len(units) > 1; units = units[1:] {
		x /= step
	}
	if x >= 999.5 {
		return fmt.Sprintf("%.0f%s", x, units[0])
	}
	return strconv.FormatFloat(x, 'g', 3, 64) + units[0]
}

// Duration writes seconds for people.
func Duration(seconds float64) string {
	if seconds < 1e-9 {
		return "0 s"
	}
	return scaled(seconds*1e9, 1000, " ns", " µs", " ms", " s")
}

// Bytes writes a size for people.
func Bytes(n float64) string { return scaled(n, 1024, " B", " KiB", " MiB", " GiB", " TiB", " PiB") }

// Count writes a number for people.
func Count(n float64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.0f", n)
	}
	return scaled(n/1e6, 1000, " M", " G", " T")
}

// Share writes a part of a whole as a percentage.
func Share(part, whole float64) string {
	if part <= 0 || whole <= 0 {
		return "0%"
	}
	if part < whole/10 {
		return fmt.Sprintf("%.1f%%", 100*part/whole)
	}
	return fmt.Sprintf("%.0f%%", 100*part/whole)
}

// Findings returns the sentences about the job as a whole.
func (p *Profile) Findings(s Summary) []string {
	findings := []string{fmt.Sprintf("%s of the time was in MPI: %s waiting for a late rank, %s moving data",
		Share(s.Waiting+s.Moving, s.Total()), Share(s.Waiting, s.Total()), Share(s.Moving, s.Total()))}
	if mean := s.Computing / float64(len(p.Ranks)); len(p.Ranks) > 1 && mean > 0 {
		byWork := func(a, b Rank) int { return cmp.Compare(a.Times().Computing, b.Times().Computing) }
		most, least := slices.MaxFunc(p.Ranks, byWork), slices.MinFunc(p.Ranks, byWork)
		findings = append(findings, fmt.Sprintf("imbalance: rank %d computed for %s, %.2f times the mean, and rank %d for %s",
			most.Rank, Duration(most.Times().Computing), most.Times().Computing/mean, least.Rank, Duration(least.Times().Computing)))
	}
	var unfinished, truncated ranklist.List
	present := map[int]bool{}
	for _, r := range p.Ranks {
		if present[r.Rank] = true; !r.Finished {
			unfinished = append(unfinished, r.Rank)
		}
		if r.Truncated {
			truncated = append(truncated, r.Rank)
		}
	}
	note := func(ranks ranklist.List, what string) {
		if len(ranks) > 0 {
			findings = append(findings, cut(ranks.String())+" "+what)
		}
	}
	note(unfinished, "had not finished")
	note(truncated, "had no room to count everything")
	note(ranklist.Where(p.Size, func(rank int) bool { return !present[rank] }), "left no record on this host")
	if slices.ContainsFunc(s.Lines, func(l *Line) bool { return l.File == "" && l.Object != "" }) {
		findings = append(findings, `for files and lines, compile with -g and use "tandem profile show" while the program is unchanged`)
	}
	return findings
}

func cut(text string) string {
	if letters := []rune(text); len(letters) > shownText {
		return string(letters[:shownText]) + "..."
	}
	return text
}

// Report returns one screen of text.
func (p *Profile) Report() string {
	s := p.Summary()
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	plural := map[bool]string{true: "rank", false: "ranks"}[p.Size == 1]
	add("profile of %s: %d %s, %s", printable.Text(cut(p.Command)), p.Size, plural, Duration(s.Elapsed))
	for _, finding := range p.Findings(s) {
		add("  %s", finding)
	}
	for _, d := range s.Delays[:min(len(s.Delays), shownDelays)] {
		if s.Matters(d) {
			ranks := d.Ranks.String()
			add("  %s%s", cut(ranks), printable.Text(strings.TrimPrefix(d.String(), ranks)))
		}
	}
	const row = "  %6s %9s %9s %9s %8s %9s  %s"
	add("\n"+row, "share", "all ranks", "waiting", "moving", "calls", "bytes", "call")
	for _, l := range s.Lines[:min(len(s.Lines), shownLines)] {
		if l.Time < s.Lines[0].Time/1000 {
			break
		}
		add(row, Share(l.Time, s.Total()), Duration(l.Time), Duration(l.Waited), Duration(l.Time-l.Waited), Count(l.Count), Bytes(l.Bytes), printable.Text(cut(l.String())))
	}
	for _, r := range s.Regions[:min(len(s.Regions), shownRegions)] {
		add(row, Share(r.Time, s.Total()), Duration(r.Time), "", "", Count(r.Count), "",
			fmt.Sprintf("region %s, most on rank %d: %s", printable.Text(cut(r.Name)), r.Slowest, Duration(r.Longest)))
	}
	return strings.Join(lines, "\n")
}
