package place

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A dealer gives hosts to the ranks of one program.
type dealer struct {
	Policy
	turns []turn
	hosts []*member       // distinct
	quota map[*member]int // the sum of a host's turns
	load  map[*member]int // its ranks, of earlier programs too
	firm  map[*member]int // written slots that -N or ppr may not exceed
	wrap  bool            // extra ranks take the turns again
}

// A turn gives a host up to size ranks in a row.
type turn struct {
	host *member
	size int
}

func newDealer(policy Policy, offers []offer) *dealer {
	d := &dealer{Policy: policy, quota: map[*member]int{}, load: map[*member]int{}, firm: map[*member]int{}}
	d.wrap = !slices.ContainsFunc(offers, func(o offer) bool { return !o.Wrap })
	groups := byMember(offers)
	for _, o := range offers {
		if m := o.member; d.quota[m] == 0 {
			d.hosts, d.load[m] = append(d.hosts, m), len(m.Ranks)
			d.quota[m] = d.quotaOf(m, groups[m])
			m.Slots = max(m.Slots, d.quota[m])
		}
	}
	// Hydra follows the list item by item; Open MPI joins a host's items.
	if d.MapBy == bySequence || d.wrap && d.PerHost == 0 && d.PerObject == 0 {
		for _, o := range offers {
			d.turns = append(d.turns, turn{o.member, d.slotsOf(o)})
		}
	} else {
		d.turns = d.turnsOf(func(m *member) int { return d.quota[m] })
	}
	// More ranks than cores simply run on the local machine, if no count was written.
	if o := offers[0]; len(offers) == 1 && o.member.Local && o.Slots == 0 && d.PerObject == 0 {
		d.wrap = true
	}
	return d
}

func (d *dealer) slotsOf(o offer) int {
	if d.MapBy == bySequence {
		return 1
	}
	return cmp.Or(o.Slots, max(1, o.member.capacity.Cores/max(1, d.PE)))
}

// quotaOf returns how many ranks a host takes before it is oversubscribed.
func (d *dealer) quotaOf(m *member, offers []offer) int {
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

func (d *dealer) turnsOf(size func(*member) int) []turn {
	turns := make([]turn, len(d.hosts))
	for i, m := range d.hosts {
		turns[i] = turn{m, size(m)}
	}
	return turns
}

func one(*member) int       { return 1 }
func objects(m *member) int { return max(1, m.capacity.Objects) }

// goRound takes turns until it has n ranks or no host has room, and returns
// the host of each rank. It counts them in load.
func goRound(turns []turn, n int, load map[*member]int, limit func(*member) int) []*member {
	var hosts []*member
	for turns = slices.Clone(turns); len(hosts) < n && len(turns) > 0; {
		for _, t := range turns {
			for range min(t.size, n-len(hosts), limit(t.host)-load[t.host]) {
				hosts = append(hosts, t.host)
				load[t.host]++
			}
		}
		turns = slices.DeleteFunc(turns, func(t turn) bool { return load[t.host] >= limit(t.host) })
	}
	return hosts
}

// deal returns the host of each of n ranks; 0 fills the free slots.
func (d *dealer) deal(n, most int) ([]*member, error) {
	free := 0
	for _, m := range d.hosts {
		free += max(0, d.quota[m]-d.load[m])
	}
	if n = cmp.Or(n, free); n > most {
		return nil, errTooManyRanks
	}
	if n == 0 {
		return nil, errors.New("earlier programs take all slots: give each program its -n")
	}
	turns, order := d.turns, d.RankBy
	switch {
	case d.MapBy == byNode:
		turns = d.turnsOf(one)
	case d.Span:
		turns = d.turnsOf(objects)
	}
	hosts := goRound(turns, n, d.load, func(m *member) int { return d.quota[m] })
	if extra := n - len(hosts); extra > 0 {
		if d.Strict || !d.wrap && !d.Oversubscribe {
			return nil, d.shortage(n, free)
		}
		if !d.wrap && d.MapBy != byNode && d.MapBy != bySequence && !d.Span {
			turns, order = d.turnsOf(one), cmp.Or(order, bySlot)
		}
		hosts = append(hosts, goRound(turns, extra, d.load, func(m *member) int { return cmp.Or(m.maxSlots, maxRanks) })...)
		if len(hosts) < n {
			return nil, fmt.Errorf("%d ranks do not fit: max_slots allows only %d", n, len(hosts))
		}
	}
	for _, m := range d.hosts {
		if slots, ok := d.firm[m]; ok && d.load[m] > slots {
			return nil, fmt.Errorf("host %s has %s, too few for %d ranks: add --oversubscribe, or give it more slots", m.Host, plural(slots, "slot"), d.load[m])
		}
	}
	return d.rank(hosts, order), nil
}

// rank renumbers ranks, without changing how many each host has.
func (d *dealer) rank(hosts []*member, order Level) []*member {
	counts := map[*member]int{}
	for _, m := range hosts {
		counts[m]++
	}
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
	return goRound(d.turnsOf(size), len(hosts), map[*member]int{}, count)
}

func (d *dealer) shortage(n, free int) error {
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
