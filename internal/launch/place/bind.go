package place

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/binding"
)

// A Binding is the CPUs of one rank.
type Binding struct {
	CPUs   binding.CPUSet // empty if the rank is left unbound
	Where  string         // the same in words, for Report
	Shared bool           // the host's ranks need more cores than it has
}

// Bind gives each rank of a node its CPUs, in the order of node.Ranks. The
// topology is that node's; if it is nil, the ranks are left unbound.
func Bind(t *binding.Topology, p Policy, node Node) ([]Binding, error) {
	bindings := make([]Binding, len(node.Ranks))
	if t == nil || len(bindings) == 0 {
		return bindings, nil
	}
	masks, oversubscribed, err := masksFor(t, p, node)
	if err != nil {
		return nil, fmt.Errorf("cannot bind on %s: %w", node.Host, err)
	}
	for i := range bindings {
		bindings[i].Shared = oversubscribed
		if masks != nil {
			bindings[i].CPUs, bindings[i].Where = masks[i], describe(t, masks[i])
		}
	}
	return bindings, nil
}

// masksFor returns nil masks for ranks that stay unbound.
func masksFor(t *binding.Topology, p Policy, node Node) (masks []binding.CPUSet, oversubscribed bool, err error) {
	if p.BindTo == "" && node.BindTo != "" {
		if err := p.SetBindTo(node.BindTo); err != nil {
			return nil, false, err
		}
	}
	h, err := newHardware(t, p)
	if err != nil {
		return nil, false, err
	}
	n := len(node.Ranks)
	oversubscribed = n*max(1, p.PE) > len(h.units)
	switch {
	case p.BindTo == toNothing && h.cpus == t.CPUs():
	case p.BindTo == toNothing: // a choice of cores still holds
		masks = slices.Repeat([]binding.CPUSet{h.cpus}, n)
	case node.Ranks[0].Slot != "":
		masks, err = pinnedMasks(t, p, node.Ranks)
	case p.BindTo == toEachCPU, p.BindTo == toUserCPUs:
		masks, err = h.listedMasks(p.UserCPUs, n)
	default:
		masks, err = h.mappedMasks(p, n)
	}
	return masks, oversubscribed, err
}

func pinnedMasks(t *binding.Topology, p Policy, ranks []Rank) ([]binding.CPUSet, error) {
	masks := make([]binding.CPUSet, len(ranks))
	for i, rank := range ranks {
		cpus, err := resolveSlot(t, rank.Slot, p.countedKind())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rank.Origin, err)
		}
		if other := slices.IndexFunc(masks[:i], cpus.Overlaps); other >= 0 && !p.Overload && !p.Oversubscribe {
			return nil, fmt.Errorf("%s: rank %d shares CPUs %v with rank %d (%s): add --oversubscribe to allow it",
				rank.Origin, rank.World, cpus.Intersect(masks[other]), ranks[other].World, ranks[other].Origin)
		}
		masks[i] = cpus
	}
	return masks, nil
}

// listedMasks goes round the user's sets, or if there are none, round the CPUs.
func (h *hardware) listedMasks(sets []binding.CPUSet, n int) ([]binding.CPUSet, error) {
	if len(sets) == 0 {
		for cpu := range h.cpus.All() {
			sets = append(sets, binding.NewCPUSet(cpu))
		}
	}
	masks := make([]binding.CPUSet, n)
	for i := range masks {
		if masks[i] = sets[i%len(sets)]; !masks[i].SubsetOf(h.cpus) {
			return nil, fmt.Errorf("CPUs %v are not usable: choose from %v", masks[i].Without(h.cpus), h.cpus)
		}
	}
	return masks, nil
}

// mappedMasks maps ranks to domains, seats them there, orders the seats, and
// widens each to the objects that ranks are bound to.
func (h *hardware) mappedMasks(p Policy, n int) ([]binding.CPUSet, error) {
	level, width, step := p.MapBy, p.MapWidth, max(1, p.PE)
	bindKind, bound := p.BindTo.kind()
	if level == "" {
		level, width = p.BindTo, p.BindWidth
	}
	if bound && bindKind == h.units[0].Kind && p.PE == 0 {
		step = max(1, p.BindWidth)
	}
	domains, err := h.groups(level, width)
	if err != nil {
		return nil, err
	}
	// A rank that needs more than one small object takes its neighbours too.
	if kind, _ := level.kind(); kind > binding.L3Cache && p.PerObject == 0 && step > len(domains[0]) {
		domains = []units{h.units}
	}
	slices.SortStableFunc(domains, func(a, b units) int {
		return byCoreKind(slices.MinFunc(a, byCoreKind), slices.MinFunc(b, byCoreKind))
	})

	homes, counts := mapToDomains(domains, n, step, p.PerObject)
	seatsIn := make([][]units, len(domains))
	for d, domain := range domains {
		switch k := counts[d]; {
		case k == 0:
		case step > len(domain) || p.PE > 0 && k*step > len(domain) && !p.Overload && !p.Oversubscribe:
			return nil, tooFewUnits(k, step, domain, len(domains) > 1, level)
		case bound || p.PE > 0:
			seatsIn[d] = seatInTurn(domain, k, step)
		case k > len(domain): // the scheduler balances oversubscribed cores better than a fixed plan
			seatsIn[d] = slices.Repeat([]units{domain}, k)
		default:
			seatsIn[d] = share(domain, k)
		}
	}
	seats := make([]units, n)
	for i, d := range homes {
		seats[i], seatsIn[d] = seatsIn[d][0], seatsIn[d][1:]
	}
	if err := h.orderSeats(seats, p); err != nil {
		return nil, err
	}
	return h.widen(seats, p)
}

func tooFewUnits(ranks, step int, domain units, isPart bool, level Level) error {
	scope, unit := "the host", domain[0].Kind.String()
	if isPart {
		scope = "one " + string(level)
	}
	remedy := "ask for fewer"
	if step <= len(domain) {
		remedy += ", or add --oversubscribe"
	}
	return fmt.Errorf("%s has %s, too few for %s with %d each: %s", scope, plural(len(domain), "usable "+unit), plural(ranks, "rank"), step, remedy)
}

// mapToDomains returns the domain of each rank, and the ranks in each domain.
// Ranks go round the domains that have room, or with ppr fill each in turn.
func mapToDomains(domains []units, n, step, perDomain int) (homes, counts []int) {
	counts = make([]int, len(domains))
	for laps := 1; len(homes) < n; {
		before := len(homes)
		for d, domain := range domains {
			take := perDomain
			if take == 0 && counts[d] < laps*max(1, len(domain)/step) && (len(domain) >= step || laps > 1) {
				take = 1
			}
			for range min(take, n-len(homes)) {
				homes = append(homes, d)
				counts[d]++
			}
		}
		if len(homes) == before { // all are full
			laps++
		}
	}
	return homes, counts
}

// seatInTurn gives each of n ranks the next step units, fast cores first, and
// starts again when they run out.
func seatInTurn(domain units, n, step int) []units {
	order := slices.SortedStableFunc(slices.Values(domain), byCoreKind)
	seats := make([]units, n)
	for i := range seats {
		first := i % (len(order) / step) * step
		seats[i] = order[first : first+step]
	}
	return seats
}

// orderSeats applies --rank-by within the host.
func (h *hardware) orderSeats(seats []units, p Policy) error {
	level := p.RankBy
	if level == bySpan {
		level = p.MapBy
	}
	if _, isObject := level.kind(); !isObject && level != byFill {
		return nil
	}
	groups, err := h.groups(level, 1)
	if err != nil {
		return err
	}
	groupOf := groupIndex(groups)
	slices.SortStableFunc(seats, func(a, b units) int { return cmp.Compare(a[0].Index, b[0].Index) })
	// Going round the groups is taking the first seat of each, then the second.
	type numbered struct {
		seat units
		lap  int
	}
	order, taken := make([]numbered, len(seats)), make([]int, len(groups))
	for i, seat := range seats {
		order[i] = numbered{seat, taken[groupOf[seat[0]]]}
		taken[groupOf[seat[0]]]++
	}
	slices.SortStableFunc(order, func(a, b numbered) int { return a.lap - b.lap })
	for i := range seats {
		seats[i] = order[i].seat
	}
	return nil
}

// widen turns seats into masks that cover whole --bind-to objects.
func (h *hardware) widen(seats []units, p Policy) ([]binding.CPUSet, error) {
	masks := make([]binding.CPUSet, len(seats))
	for i, seat := range seats {
		masks[i] = cpusOf(seat)
	}
	if kind, bound := p.BindTo.kind(); !bound || kind == h.units[0].Kind {
		return masks, nil
	}
	groups, err := h.groups(p.BindTo, p.BindWidth)
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		cpus := cpusOf(group)
		for i := range masks {
			if masks[i].Overlaps(cpus) {
				masks[i] = masks[i].Union(cpus)
			}
		}
	}
	return masks, nil
}

func groupIndex(groups []units) map[*binding.Object]int {
	index := map[*binding.Object]int{}
	for i, group := range groups {
		for _, unit := range group {
			index[unit] = i
		}
	}
	return index
}
