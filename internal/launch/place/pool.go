package place

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// A pool is the distinct hosts of a job, in order of first mention.
type pool struct {
	job    Job
	hosts  []*member
	byName map[string]*member // the local machine is under ""
	local  map[string]bool    // what IsLocal has answered
}

// A member is one host of a pool, with the ranks that it has been given so far.
type member struct {
	Node
	capacity Capacity
	maxSlots int
}

// An offer is one item of a list of hosts.
type offer struct {
	Host
	member *member
}

// find returns the member for a name, which is nil if there is none, and its key.
func (p *pool) find(name string) (*member, string) {
	local, known := p.local[name]
	if !known {
		local = name == localhost || p.job.IsLocal != nil && p.job.IsLocal(name)
		p.local[name] = local
	}
	if local {
		name = ""
	}
	name = strings.ToLower(name) // A scheduler's names keep their letter case.
	return p.byName[name], name
}

// add takes a list's hosts into the pool.
func (p *pool) add(list []Host) ([]offer, error) {
	var offers []offer
	mentions, limits := map[*member]int{}, map[*member]int{}
	for _, h := range list {
		m, key := p.find(h.Name)
		if key == "" && p.job.Policy.NoLocal {
			continue
		}
		if m == nil {
			m = &member{Node: Node{Host: h.Name, Local: key == ""}}
			p.hosts, p.byName[key] = append(p.hosts, m), m
		}
		if h.User != "" && m.User != "" && h.User != m.User {
			return nil, fmt.Errorf("host %s is listed for two users, %s and %s", h.Name, m.User, h.User)
		}
		m.User, m.BindTo = cmp.Or(m.User, h.User), cmp.Or(m.BindTo, h.BindTo)
		mentions[m]++
		limits[m] += cmp.Or(h.MaxSlots, h.Slots, 1)
		offers = append(offers, offer{h, m})
	}
	for i, o := range offers {
		if o.Bare && mentions[o.member] > 1 { // as in a scheduler's file, with a line for each slot
			offers[i].Slots = 1
		}
		if o.MaxSlots > 0 {
			o.member.maxSlots = limits[o.member]
		}
	}
	if len(offers) == 0 && len(list) > 0 {
		return nil, fmt.Errorf("NOLOCAL leaves no host: name others than %s", list[0].Name)
	}
	return offers, nil
}

// narrow returns the part of the job's hosts that a program's own list names.
// A host keeps the job's slots for it unless the list gives a count.
func (p *pool) narrow(all []offer, list []Host) ([]offer, error) {
	for _, h := range list {
		if m, key := p.find(h.Name); m == nil && (key != "" || !p.job.Policy.NoLocal) {
			return nil, fmt.Errorf("host %s is not in the job's hostfile or allocation", h.Name)
		}
	}
	own, err := p.add(list)
	if err != nil {
		return nil, err
	}
	named, listed := byMember(own), byMember(all)
	var offers []offer
	for _, o := range own {
		if o.Bare && len(named[o.member]) == 1 {
			offers = append(offers, listed[o.member]...)
		} else {
			offers = append(offers, o)
		}
	}
	return offers, nil
}

func byMember(offers []offer) map[*member][]offer {
	groups := map[*member][]offer{}
	for _, o := range offers {
		groups[o.member] = append(groups[o.member], o)
	}
	return groups
}

// offers returns the list of hosts for each program.
func (p *pool) offers() ([][]offer, error) {
	all, err := p.add(p.job.Hosts)
	if err != nil {
		return nil, err
	}
	lists := make([][]offer, len(p.job.Programs))
	for i, program := range p.job.Programs {
		if len(all) > 0 {
			lists[i], err = p.narrow(all, program.Hosts)
		} else {
			lists[i], err = p.add(program.Hosts)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(all) == 0 {
		all = slices.Concat(lists...)
	}
	if len(all) == 0 {
		if all, err = p.add([]Host{{Name: localhost, Bare: true}}); err != nil {
			return nil, err
		}
	}
	for i := range lists {
		if len(lists[i]) == 0 {
			lists[i] = all
		}
	}
	return lists, nil
}

// survey learns the capacity of those hosts for which the plan depends on it.
func (p *pool) survey(lists [][]offer) error {
	policy := p.job.Policy
	kind, byObject := policy.MapBy.kind()
	countsObjects := byObject && kind != binding.Machine && (policy.PerObject > 0 || policy.Span || policy.RankBy == bySpan)
	countsCores := policy.Strict || policy.PerHost == 0 && policy.PerObject == 0 && policy.MapBy != bySequence
	var members []*member
	var nodes []Node
	asked := map[*member]bool{}
	for _, o := range slices.Concat(lists...) {
		if !asked[o.member] && (countsObjects || countsCores && o.Slots == 0) {
			asked[o.member] = true
			members, nodes = append(members, o.member), append(nodes, o.member.Node)
		}
	}
	if len(members) == 0 {
		return nil
	}
	capacities, err := p.job.Survey(nodes)
	if err != nil {
		return err
	}
	for i, m := range members {
		m.capacity = capacities[i]
		if c := m.capacity; min(c.Cores, c.Objects) < 1 || max(c.Cores, c.Objects) > maxRanks {
			return fmt.Errorf("host %s reports %d usable cores in %d objects", m.Host, c.Cores, c.Objects)
		}
	}
	return nil
}
