package place

import (
	"cmp"
	"errors"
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

var errNoSlots = errors.New("every host that the ranks may use has slots=0: give one of them slots")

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
		if h.Port != 0 && m.Port != 0 && h.Port != m.Port {
			return nil, fmt.Errorf("host %s is listed with two ports, %d and %d", h.Name, m.Port, h.Port)
		}
		m.User, m.Port, m.BindTo = cmp.Or(m.User, h.User), cmp.Or(m.Port, h.Port), cmp.Or(m.BindTo, h.BindTo)
		if h.NoSlots {
			continue
		}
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
	switch {
	case len(offers) > 0 || len(list) == 0:
		return offers, nil
	case slices.ContainsFunc(list, func(h Host) bool { return h.NoSlots }):
		return nil, errNoSlots
	}
	return nil, fmt.Errorf("NOLOCAL leaves no host: name others than %s", list[0].Name)
}

// narrow returns the part of the job's hosts that a program's own list names.
// A host keeps the job's slots for it unless the list gives a count.
func (p *pool) narrow(listed map[*member][]offer, list []Host) ([]offer, error) {
	for _, h := range list {
		if m, key := p.find(h.Name); m == nil && (key != "" || !p.job.Policy.NoLocal) {
			return nil, fmt.Errorf("host %s is not in the job's hostfile or allocation", h.Name)
		}
	}
	own, err := p.add(list)
	if err != nil {
		return nil, err
	}
	named := byMember(own)
	var offers []offer
	for _, o := range own {
		if o.Bare && len(named[o.member]) == 1 {
			offers = append(offers, listed[o.member]...)
		} else {
			offers = append(offers, o)
		}
	}
	if len(offers) == 0 {
		return nil, errNoSlots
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

// A hostList is what some programs may run on.
type hostList struct{ offers []offer }

// listKey is equal for programs that share a slice of hosts, or name the same single host.
type listKey struct {
	length int
	first  Host
	second *Host
}

func keyOf(list []Host) listKey {
	key := listKey{length: len(list)}
	if len(list) > 0 {
		key.first = list[0]
	}
	if len(list) > 1 {
		key.second = &list[1]
	}
	return key
}

// offers returns the list of hosts for each program. A list that many programs
// share is worked out once.
func (p *pool) offers() ([]*hostList, error) {
	all, err := p.add(p.job.Hosts)
	if err != nil {
		return nil, err
	}
	common, listed := &hostList{all}, byMember(all)
	lists, known := make([]*hostList, len(p.job.Programs)), map[listKey]*hostList{{}: common}
	for i, program := range p.job.Programs {
		key := keyOf(program.Hosts)
		if lists[i] = known[key]; lists[i] != nil {
			continue
		}
		own := new(hostList)
		if lists[i], known[key] = own, own; len(all) > 0 {
			own.offers, err = p.narrow(listed, program.Hosts)
		} else {
			own.offers, err = p.add(program.Hosts)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(all) > 0 || !slices.Contains(lists, common) {
		return lists, nil
	}
	for _, list := range lists { // A program that names no host runs on those of the others.
		all = append(all, list.offers...)
	}
	if common.offers = all; len(all) == 0 {
		common.offers, err = p.add([]Host{{Name: localhost, Bare: true}})
	}
	return lists, err
}

// survey learns the capacity of those hosts for which the plan depends on it.
func (p *pool) survey(lists []*hostList) error {
	policy := p.job.Policy
	kind, byObject := policy.MapBy.kind()
	countsObjects := byObject && kind != binding.Machine && (policy.PerObject > 0 || policy.Span || policy.RankBy == bySpan)
	countsCores := policy.Strict || policy.PerHost == 0 && policy.PerObject == 0 && policy.MapBy != bySequence
	var members []*member
	var nodes []Node
	seen, asked := map[*hostList]bool{}, map[*member]bool{}
	for _, list := range lists {
		if seen[list] {
			continue
		}
		seen[list] = true
		for _, o := range list.offers {
			if !asked[o.member] && (countsObjects || countsCores && o.Slots == 0) {
				asked[o.member] = true
				members, nodes = append(members, o.member), append(nodes, o.member.Node)
			}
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
