package profile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

func seconds(nanoseconds int64) float64 { return min(float64(max(nanoseconds, 0))/1e9, maxSeconds) }

// resolve looks up each site once, however many ranks have it.
func (r *Recording) resolve() {
	resolved := map[callsite.Site]*callsite.Site{}
	for _, p := range r.parts {
		for _, name := range p.Names {
			resolved[name.Site] = &name.Site
		}
	}
	callsite.Resolve(slices.Collect(maps.Values(resolved))...)
	for _, p := range r.parts {
		for i := range p.Names {
			p.Names[i].Site = *resolved[p.Names[i].Site]
		}
	}
}

// nameOf returns the zero Name for an index that is damaged.
func nameOf(p *recorder.Part, index uint32) (name recorder.Name) {
	if int(index) < len(p.Names) {
		name = p.Names[index]
	}
	return name
}

// Profile adds the parts up.
func (r *Recording) Profile() *Profile {
	first := r.parts[0]
	p := &Profile{Format: format, Version: version, Command: strings.Join(first.Command, " "), Size: first.Size}
	waits, period := attribute(r.parts)
	p.Resolution = seconds(period)
	sites := map[callsite.Site]int{}
	for _, part := range r.parts {
		p.Ranks = append(p.Ranks, rankOf(part, waits[part.Rank], func(index uint32) int {
			site := nameOf(part, index).Site
			site.Call = cmp.Or(site.Call, "MPI")
			if _, known := sites[site]; !known {
				sites[site], p.Sites = len(p.Sites), append(p.Sites, Site{site})
			}
			return sites[site]
		}))
	}
	return p
}

func rankOf(p *recorder.Part, waits map[blame]int64, siteOf func(name uint32) int) Rank {
	r := Rank{Rank: p.Rank, Host: cmp.Or(p.Host, "?"), Elapsed: seconds(max(p.Latest.Time-p.Start, 1)), Finished: p.Finished, Truncated: p.Full}
	waited := map[uint32]int64{}
	for b, time := range waits {
		waited[b.name] += time
	}
	// Samples can add up to a little more than the time that was measured.
	scale := map[uint32]float64{}
	for _, c := range countersOf(p) {
		flow := Flow{int(c.ID), c.Count, c.Bytes}
		switch name := nameOf(p, c.ID); {
		case c.Kind == recorder.Call:
			calls := Calls{siteOf(c.ID), c.Count, seconds(c.Time), seconds(c.Longest), seconds(min(waited[c.ID], c.Time)), c.Bytes}
			if recorder.Polls(name.Call) && c.Time > 0 {
				calls.Waited, r.Waits = calls.Time, append(r.Waits, Wait{calls.Site, Nobody, calls.Time})
			} else if calls.Waited > 0 {
				scale[c.ID] = calls.Waited / seconds(waited[c.ID])
			}
			r.Calls = append(r.Calls, calls)
		case c.Kind == recorder.Region:
			r.Regions = append(r.Regions, Region{name.Region, c.Count, seconds(c.Time)})
		case c.Kind == recorder.Sized && c.ID < 64:
			r.Sizes = append(r.Sizes, Size{int(c.ID), c.Count, c.Bytes})
		case c.Kind == recorder.Sent && flow.Peer < p.Size:
			r.Sent = append(r.Sent, flow)
		case c.Kind == recorder.Received && flow.Peer < p.Size:
			r.Fetched = append(r.Fetched, flow)
		}
	}
	for b, time := range waits {
		if time := seconds(time) * scale[b.name]; time > 0 {
			r.Waits = append(r.Waits, Wait{siteOf(b.name), b.late, time})
		}
	}
	slices.SortFunc(r.Waits, func(a, b Wait) int { return cmp.Or(a.Site-b.Site, a.For-b.For) })
	return r
}

// countersOf adds up those of a part's tracks, and the calls that had not ended.
func countersOf(p *recorder.Part) (sums []recorder.Counter) {
	all := slices.Clone(p.Counters)
	for _, s := range p.Open {
		if time := p.Latest.Time - s.From; s.Kind == recorder.Call {
			all = append(all, recorder.Counter{Kind: s.Kind, ID: s.Name, Count: 1, Time: max(time, 0), Longest: time})
		}
	}
	slices.SortFunc(all, func(a, b recorder.Counter) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID)) })
	for _, c := range all {
		if len(sums) == 0 || sums[len(sums)-1].Kind != c.Kind || sums[len(sums)-1].ID != c.ID {
			sums = append(sums, recorder.Counter{Kind: c.Kind, ID: c.ID})
		}
		sum := &sums[len(sums)-1]
		sum.Count, sum.Bytes, sum.Time, sum.Longest = sum.Count+c.Count, sum.Bytes+c.Bytes, sum.Time+c.Time, max(sum.Longest, c.Longest)
	}
	return slices.DeleteFunc(sums, func(c recorder.Counter) bool { return !amounts(c.Count, c.Bytes) })
}
