package profile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
)

// Times says where some time has gone.
type Times struct{ Computing, Waiting, Moving float64 }

// Total returns all of it.
func (t Times) Total() float64 { return t.Computing + t.Waiting + t.Moving }

// Times scales down the calls of goroutines that overlap, if they add up to more than the rank's life.
func (r Rank) Times() (t Times) {
	for _, c := range r.Calls {
		t.Waiting, t.Moving = t.Waiting+c.Waited, t.Moving+c.Time-c.Waited
	}
	scale := r.Elapsed / max(t.Total(), r.Elapsed)
	return Times{max(r.Elapsed-t.Total(), 0), t.Waiting * scale, t.Moving * scale}
}

// A Line is the calls of all ranks at one line of the program.
type Line struct {
	Site
	Count, Bytes, Time, Waited float64
}

// Place is Source without the folders.
func (s Site) Place() string {
	if s.File != "" {
		s.File = filepath.Base(s.File)
	}
	return s.Source()
}

// String returns words such as "Allreduce at solve.go:88".
func (s Site) String() string {
	if s.Source() == "" {
		return s.Call
	}
	return s.Call + " at " + s.Place()
}

// A Delay is the time that some ranks have lost at one line because of one other.
type Delay struct {
	Site
	Ranks ranklist.List
	For   int
	Time  float64 // their mean
}

func (d Delay) String() string {
	text := fmt.Sprintf("%v waited %s in %v", d.Ranks, Duration(d.Time), d.Site)
	if d.For == Nobody {
		return text
	}
	return fmt.Sprintf("%s for rank %d", text, d.For)
}

// A Stretch is a region on all ranks.
type Stretch struct {
	Name                 string
	Count, Time, Longest float64 // Longest is one rank's Time
	Slowest              int     // that rank
}

// A Summary is a profile over all ranks. Its lists begin with the costliest.
type Summary struct {
	Times
	Elapsed float64 // the longest
	Lines   []*Line
	Delays  []Delay
	Regions []*Stretch
}

// Matters reports whether a delay is long enough to mention.
func (s Summary) Matters(d Delay) bool { return d.Time >= s.Elapsed/200 }

// Summary adds up the ranks.
func (p *Profile) Summary() (s Summary) {
	// A compiler may have made several sites of one line.
	lines, bySource := make([]*Line, len(p.Sites)), map[[2]string]*Line{}
	for i, site := range p.Sites {
		key := [2]string{site.Call, site.Source()}
		if bySource[key] == nil {
			bySource[key] = &Line{Site: site}
			s.Lines = append(s.Lines, bySource[key])
		}
		lines[i] = bySource[key]
	}
	regions := map[string]*Stretch{}
	for _, r := range p.Ranks {
		t := r.Times()
		s.Times, s.Elapsed = Times{s.Computing + t.Computing, s.Waiting + t.Waiting, s.Moving + t.Moving}, max(s.Elapsed, r.Elapsed)
		for _, c := range r.Calls {
			l := lines[c.Site]
			l.Count, l.Bytes, l.Time, l.Waited = l.Count+float64(c.Count), l.Bytes+float64(c.Bytes), l.Time+c.Time, l.Waited+c.Waited
		}
		for _, region := range r.Regions {
			if regions[region.Name] == nil {
				regions[region.Name] = &Stretch{Name: region.Name}
				s.Regions = append(s.Regions, regions[region.Name])
			}
			sum := regions[region.Name]
			if sum.Count, sum.Time = sum.Count+float64(region.Count), sum.Time+region.Time; region.Time > sum.Longest {
				sum.Longest, sum.Slowest = region.Time, r.Rank
			}
		}
	}
	s.Delays = p.delays(lines)
	slices.SortStableFunc(s.Lines, func(a, b *Line) int { return cmp.Compare(b.Time, a.Time) })
	slices.SortStableFunc(s.Regions, func(a, b *Stretch) int { return cmp.Compare(b.Time, a.Time) })
	return s
}

// delays leaves out of each the ranks that have waited much less than the others, so that its mean means something.
func (p *Profile) delays(lines []*Line) (delays []Delay) {
	type cause struct {
		line *Line
		late int
	}
	var causes []cause
	waited := map[cause]map[int]float64{}
	for _, r := range p.Ranks {
		for _, w := range r.Waits {
			c := cause{lines[w.Site], w.For}
			if waited[c] == nil {
				waited[c], causes = map[int]float64{}, append(causes, c)
			}
			waited[c][r.Rank] += w.Time
		}
	}
	for _, c := range causes {
		d, longest := Delay{Site: c.line.Site, For: c.late}, 0.0
		for _, time := range waited[c] {
			longest = max(longest, time)
		}
		for rank, time := range waited[c] {
			if time >= longest/4 {
				d.Ranks, d.Time = append(d.Ranks, rank), d.Time+time
			}
		}
		slices.Sort(d.Ranks)
		d.Time /= float64(len(d.Ranks))
		delays = append(delays, d)
	}
	slices.SortStableFunc(delays, func(a, b Delay) int {
		return cmp.Compare(b.Time*float64(len(b.Ranks)), a.Time*float64(len(a.Ranks)))
	})
	return delays
}
