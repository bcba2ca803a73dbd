package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// This file finds who made whom wait, from the state of the whole job at each tick.
//
// A rank waits if it needs a peer that has not done its part: a sender that has not
// sent, a receiver that is not taking messages, or the member that will be the last
// to arrive at a collective. If that peer is waiting too, the blame passes on, up to
// a rank that is not. Ranks that need each other have messages under way, and so are
// moving data, unless they never get out of it.

// A blame is the site of a wait, as an index of its part's names, and who was late.
type blame struct {
	name uint32
	late int
}

type span struct {
	recorder.Span
	rank int
	open bool // it had not ended when its rank did
}

const (
	// notLate is the peer of a wait that is none.
	notLate = -2
	// maxLooks bounds the ticks times the ranks.
	maxLooks = 1 << 23
)

// attribute returns the nanoseconds of each rank's waits, and those between two ticks.
func attribute(parts []*recorder.Part) (waits map[int]map[blame]int64, period int64) {
	var spans []*span
	var end, drift int64
	period, waits = 1, map[int]map[blame]int64{}
	for _, p := range parts {
		period, end, drift = max(period, p.Period), max(end, p.Latest.Time), max(drift, p.Drift, -p.Drift)
		waits[p.Rank] = map[blame]int64{}
		for _, s := range p.Samples {
			spans = append(spans, &span{s, p.Rank, false})
		}
		for _, s := range p.Open {
			s.To = p.Latest.Time
			spans = append(spans, &span{s, p.Rank, true})
		}
	}
	size := parts[0].Size
	for end/period > int64(max(maxLooks/size, 1<<10)) {
		period *= 2
	}
	spans = slices.DeleteFunc(append(spans, absentees(spans, size, end)...), func(s *span) bool { return s.From < 0 || !s.Covers(period) })
	slices.SortFunc(spans, func(a, b *span) int { return cmp.Compare(a.From, b.From) })

	m := moment{ranks: make([]rankState, size), slack: 2 * drift}
	var active []*span
	for tick := int64(0); len(spans)+len(active) > 0 && tick <= end/period; {
		for len(spans) > 0 && spans[0].From/period < tick {
			active, spans = append(active, spans[0]), spans[1:]
		}
		change := end/period + 1 // the next tick that may show something else
		if len(spans) > 0 {
			change = min(change, spans[0].From/period+1)
		}
		active = slices.DeleteFunc(active, func(s *span) bool { return s.To/period < tick })
		for _, s := range active {
			change = min(change, s.To/period+1)
		}
		m.judge(active, func(w *span, late int) { waits[w.rank][blame{w.Name, late}] += (change - tick) * period })
		tick = change
	}
	return waits, period
}

// absentees makes up the approaches of the members that never came to a collective in
// which others were left waiting.
func absentees(spans []*span, size int, end int64) (made []*span) {
	type gate struct {
		wait    *span
		waiting map[int]bool
		latest  map[int]*span // each known member's last approach
	}
	gates := map[uint64]*gate{}
	for _, s := range spans {
		if s.open && s.Kind == recorder.ForGroup {
			if gates[s.Key] == nil {
				gates[s.Key] = &gate{s, map[int]bool{}, map[int]*span{}}
			}
			g := gates[s.Key]
			if g.waiting[s.rank] = true; s.Number < g.wait.Number {
				g.wait = s
			}
		}
	}
	for _, s := range spans {
		if g := gates[s.Key]; g != nil && s.Kind == recorder.Approach && (g.latest[s.rank] == nil || g.latest[s.rank].To < s.To) {
			g.latest[s.rank] = s
		}
	}
	for _, g := range gates {
		for rank := range size {
			last := g.latest[rank]
			if g.waiting[rank] || last == nil && g.wait.Peer != recorder.Everyone || last != nil && last.Number >= g.wait.Number {
				continue
			}
			s := &span{Span: recorder.Span{To: end, Need: g.wait.Need}, rank: rank}
			if s.Kind = recorder.Approach; last != nil {
				s.From = last.To
			}
			made = append(made, s)
		}
	}
	return made
}

// A moment is the job at one tick.
type moment struct {
	ranks      []rankState
	slack      int64 // by which two ranks' clocks may differ
	approaches map[uint64][]*span
	absent     map[recorder.Need][]*span // those that hold up a collective, in the order of their arrival
}

type rankState struct {
	call    *span
	waiting bool
	needs   int // a rank, Nobody or notLate
	root    int // the rank that ends the chain of needs
	visit   uint8
	inCycle bool
}

const (
	visiting = iota + 1
	visited
)

// judge calls charge for each of the spans that is a wait for somebody late.
func (m *moment) judge(spans []*span, charge func(w *span, late int)) {
	m.approaches, m.absent = map[uint64][]*span{}, map[recorder.Need][]*span{}
	for i := range m.ranks {
		m.ranks[i] = rankState{needs: notLate}
	}
	var waits []*span
	for _, s := range spans {
		switch s.Kind {
		case recorder.Call:
			m.ranks[s.rank].call = s
		case recorder.Approach:
			m.approaches[s.Key] = append(m.approaches[s.Key], s)
		case recorder.ForSender, recorder.ForReceiver, recorder.ForGroup:
			m.ranks[s.rank].waiting, waits = true, append(waits, s)
		}
	}
	for _, w := range waits {
		m.ranks[w.rank].needs = max(m.ranks[w.rank].needs, m.needed(w))
	}
	for _, w := range waits {
		m.follow(w.rank)
		switch late := m.needed(w); {
		case late == notLate, m.ranks[w.rank].inCycle && !w.open:
		case late == Nobody, m.ranks[w.rank].inCycle:
			charge(w, late)
		default:
			charge(w, m.follow(late))
		}
	}
}

// needed returns the rank that w is directly for, Nobody, or notLate.
func (m *moment) needed(w *span) int {
	if w.Kind == recorder.ForGroup {
		return m.lastToArrive(w)
	}
	if uint(w.Peer) >= uint(len(m.ranks)) {
		return Nobody
	}
	// A peer that is at work in MPI takes any message, and may be sending the one that w is for.
	if p := &m.ranks[w.Peer]; p.call != nil && !p.waiting && (w.Kind == recorder.ForReceiver || int(p.call.Peer) == w.rank) {
		return notLate
	}
	return int(w.Peer)
}

func (m *moment) lastToArrive(w *span) int {
	absent, known := m.absent[w.Need]
	if !known {
		absent = slices.DeleteFunc(slices.Clone(m.approaches[w.Key]), func(s *span) bool { return s.Number > w.Number })
		slices.SortFunc(absent, func(a, b *span) int { return cmp.Or(cmp.Compare(a.To, b.To), b.rank-a.rank) })
		m.absent[w.Need] = absent
	}
	// One that came only after w had ended cannot have held it up, as in a Bcast.
	limit := w.To + m.slack + (w.To-w.From)/64
	if w.open {
		limit = math.MaxInt64
	}
	after, _ := slices.BinarySearchFunc(absent, limit, func(s *span, limit int64) int { return cmp.Compare(s.To, limit) })
	if after == 0 {
		return notLate
	}
	return absent[after-1].rank
}

// follow returns the end of a rank's chain of needs, which may be the rank at which it enters a cycle.
func (m *moment) follow(rank int) int {
	r := &m.ranks[rank]
	switch r.visit {
	case visiting:
		for member := r; !member.inCycle; member = &m.ranks[member.needs] {
			member.inCycle = true
		}
	case 0:
		if r.visit, r.root = visiting, rank; r.needs >= 0 {
			if root := m.follow(r.needs); !r.inCycle {
				r.root = root
			}
		}
		r.visit = visited
	}
	return r.root
}
