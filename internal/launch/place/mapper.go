package place

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A mapper gives hosts to the ranks of all programs that share one list of
// hosts. Once it is made, a program costs only as much as it has ranks.
type mapper struct {
	Policy
	hosts []*member       // distinct
	index map[*member]int // into hosts
	quota map[*member]int // the sum of a host's turns
	load  map[*member]int // its ranks; all mappers of a job share this
	firm  map[*member]int // written slots that -N or ppr may not exceed
	wrap  bool            // extra ranks take the turns again

	turns, extraTurns round // within the quotas, and beyond them
	extraOrder        Level // RankBy for a program with extra ranks
}

// A turn gives a host up to size ranks in a row.
type turn struct {
	host *member
	size int
}

// A round is the turns of the hosts that may still have room.
type round []turn

func newMapper(policy Policy, offers []offer, load map[*member]int) *mapper {
	d := &mapper{Policy: policy, index: map[*member]int{}, quota: map[*member]int{}, load: load, firm: map[*member]int{}}
	d.wrap = !slices.ContainsFunc(offers, func(o offer) bool { return !o.Wrap })
	groups := byMember(offers)
	for _, o := range offers {
		if m := o.member; d.quota[m] == 0 {
			d.hosts, d.index[m] = append(d.hosts, m), len(d.hosts)
			d.quota[m] = d.quotaOf(m, groups[m])
			m.Slots = max(m.Slots, d.quota[m])
		}
	}
	switch {
	case d.MapBy == byNode:
		d.turns = turnsOf(d.hosts, one)
	case d.Span:
		d.turns = turnsOf(d.hosts, objects)
	// Hydra follows the list item by item; Open MPI joins a host's items.
	case d.MapBy == bySequence || d.wrap && d.PerHost == 0 && d.PerObject == 0:
		for _, o := range offers {
			d.turns = append(d.turns, turn{o.member, d.slotsOf(o)})
		}
	default:
		d.turns = turnsOf(d.hosts, func(m *member) int { return d.quota[m] })
	}
	// More ranks than cores simply run on the local machine, if no count was written.
	if o := offers[0]; len(offers) == 1 && o.member.Local && o.Slots == 0 && d.PerObject == 0 {
		d.wrap = true
	}
	d.extraTurns, d.extraOrder = slices.Clone(d.turns), d.RankBy
	if !d.wrap && d.MapBy != byNode && d.MapBy != bySequence && !d.Span {
		d.extraTurns, d.extraOrder = turnsOf(d.hosts, one), cmp.Or(d.RankBy, bySlot)
	}
	return d
}

func (d *mapper) slotsOf(o offer) int {
	if d.MapBy == bySequence {
		return 1
	}
	return cmp.Or(o.Slots, max(1, o.member.capacity.Cores/max(1, d.PE)))
}

// quotaOf returns how many ranks a host takes before it is oversubscribed.
func (d *mapper) quotaOf(m *member, offers []offer) int {
	slots, firm := 0, false
	for _, o := range offers {
		slots += d.slotsOf(o)
		firm = firm || d.Strict || !o.Bare && !o.Wrap && o.Slots > 0
	}
	asked := cmp.Or(d.PerHost, d.PerObject*max(1, m.capacity.Objects))
	if asked == 0 {
		return slots
	}
	if firm && !d.Oversubscribe && asked > slots {
		d.firm[m] = slots
	}
	return asked
}

func turnsOf(hosts []*member, size func(*member) int) round {
	turns := make(round, len(hosts))
	for i, m := range hosts {
		turns[i] = turn{m, size(m)}
	}
	return turns
}

func one(*member) int       { return 1 }
func objects(m *member) int { return max(1, m.capacity.Objects) }

// take goes round from the first turn until it has n ranks or no host has room,
// and returns the host of each rank. It counts them in load. A full host stays
// full, so its turns leave the round for good.
func (r *round) take(n int, load map[*member]int, limit func(*member) int) []*member {
	var hosts []*member
	for len(hosts) < n && len(*r) > 0 {
		taken := 0
		for ; taken < len(*r) && len(hosts) < n; taken++ {
			t := (*r)[taken]
			for range min(t.size, n-len(hosts), limit(t.host)-load[t.host]) {
				hosts = append(hosts, t.host)
				load[t.host]++
			}
		}
		kept := slices.DeleteFunc((*r)[:taken], func(t turn) bool { return load[t.host] >= limit(t.host) })
		*r = (*r)[taken-len(kept):]
		copy(*r, kept)
	}
	return hosts
}

// mapRanks returns the host of each of n ranks; 0 fills the free slots.
func (d *mapper) mapRanks(n, most int) ([]*member, error) {
	if n == 0 {
		for _, m := range d.hosts {
			n += max(0, d.quota[m]-d.load[m])
		}
	}
	if n > most {
		return nil, errTooManyRanks
	}
	if n == 0 {
		return nil, errors.New("earlier programs take all slots: give each program its -n")
	}
	hosts, order := d.turns.take(n, d.load, func(m *member) int { return d.quota[m] }), d.RankBy
	if extra := n - len(hosts); extra > 0 {
		if d.Strict || !d.wrap && !d.Oversubscribe {
			return nil, d.shortage(n, len(hosts))
		}
		order = d.extraOrder
		hosts = append(hosts, d.extraTurns.take(extra, d.load, func(m *member) int { return cmp.Or(m.maxSlots, maxRanks) })...)
		if len(hosts) < n {
			return nil, fmt.Errorf("%d ranks do not fit: max_slots allows only %d", n, len(hosts))
		}
	}
	for _, m := range hosts {
		if slots, ok := d.firm[m]; ok && d.load[m] > slots {
			return nil, fmt.Errorf("host %s has %s, too few for %d ranks: add --oversubscribe, or give it more slots", m.Host, plural(slots, "slot"), d.load[m])
		}
	}
	return d.rank(hosts, order), nil
}

// rank renumbers ranks, without changing how many each host has.
func (d *mapper) rank(hosts []*member, order Level) []*member {
	counts := map[*member]int{}
	count := func(m *member) int { return counts[m] }
	size := count
	switch order {
	case "":
		return hosts
	case byNode:
		size = one
	case bySpan:
		size = objects
	}
	for _, m := range hosts {
		counts[m]++
	}
	turns := turnsOf(slices.SortedFunc(maps.Keys(counts), func(a, b *member) int { return d.index[a] - d.index[b] }), size)
	return turns.take(len(hosts), map[*member]int{}, count)
}

func (d *mapper) shortage(n, free int) error {
	const shown = 8
	var list []string
	for _, m := range d.hosts[:min(shown, len(d.hosts))] {
		list = append(list, fmt.Sprintf("%s:%d", m.Host, d.quota[m]))
	}
	if len(d.hosts) > shown {
		list = append(list, "...")
	}
	return fmt.Errorf("not enough slots for %s: %d free on %s; add --oversubscribe, or give more slots as in HOST:N or slots=N",
		plural(n, "rank"), free, strings.Join(list, ","))
}
