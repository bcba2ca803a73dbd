package place

import (
	"cmp"
	"errors"
	"fmt"
)

const localhost = "localhost"

// A Job is what [Assign] plans for.
type Job struct {
	Policy   Policy
	Hosts    []Host // of the hostfile or the scheduler; none for the local machine
	Programs []Program
	// IsLocal reports whether a name means the head's own machine. All such
	// names are one host. "localhost" always does, and IsLocal may be nil.
	IsLocal func(name string) bool
	// Survey returns what Measure finds on each of the nodes, which have no
	// ranks yet. It is called once at most, and only for hosts whose slots
	// depend on their hardware.
	Survey func(nodes []Node) ([]Capacity, error)
}

// A Program is one of the parts of a command line that colons separate.
type Program struct {
	Ranks int    // 0 for as many as there are free slots
	Hosts []Host // of --host; if the job has hosts too, a choice among them
}

// A Layout says which ranks run on which host.
type Layout struct {
	Nodes []Node // those with ranks, in order of first mention
	Hosts []Node // those without ranks too
	Size  int    // the number of ranks
	Slots int    // on all hosts, those without ranks too; at least Size
}

// A Node is a host with its ranks.
type Node struct {
	Host   string // "localhost" if the job named no hosts
	User   string
	Port   int // of its ssh server; 0 for the usual one
	Local  bool
	BindTo string // the hostfile's choice, which holds unless the policy has one
	Slots  int
	Ranks  []Rank // rising, so an index is a local rank
}

// A Rank is one process of the job.
type Rank struct {
	World   int
	Program int    // an index into Job.Programs
	Slot    string `json:",omitempty"` // from a rankfile,
	Origin  string `json:",omitempty"` // at this file and line
}

// Assign gives each rank of a job a host.
func Assign(job Job) (Layout, error) {
	if err := job.check(); err != nil {
		return Layout{}, err
	}
	p := &pool{job: job, byName: map[string]*member{}, local: map[string]bool{}}
	assign := p.assignByPolicy
	if job.Policy.Rankfile != "" {
		assign = p.assignByRankfile
	}
	if err := assign(); err != nil {
		return Layout{}, err
	}
	var layout Layout
	for _, m := range p.hosts {
		if m.maxSlots > 0 && len(m.Ranks) > m.maxSlots {
			return Layout{}, fmt.Errorf("host %s would get %d ranks, but has max_slots=%d", m.Host, len(m.Ranks), m.maxSlots)
		}
		layout.Hosts = append(layout.Hosts, m.Node)
		layout.Size += len(m.Ranks)
		layout.Slots += m.Slots
		if len(m.Ranks) > 0 {
			layout.Nodes = append(layout.Nodes, m.Node)
		}
	}
	layout.Slots = max(layout.Slots, layout.Size)
	return layout, nil
}

var errTooManyRanks = fmt.Errorf("a job may have from 1 to %d ranks", maxRanks)

func (job Job) check() error {
	total := 0
	for _, program := range job.Programs {
		if total += max(program.Ranks, 1); program.Ranks < 0 || program.Ranks > maxRanks || total > maxRanks {
			return errTooManyRanks
		}
	}
	switch p := job.Policy; {
	case len(job.Programs) == 0:
		return errors.New("the job has no program")
	case min(p.PerHost, p.PE) < 0 || max(p.PerHost, p.PE) > maxRanks:
		return fmt.Errorf("the ranks for each host and the cores for each rank must be from 1 to %d", maxRanks)
	case p.PerHost > 0 && p.PerObject > 0:
		return errors.New("-N and ppr both say how many ranks a host gets: give one of them")
	case p.Rankfile != "" && (p.PerHost > 0 || p.PE > 0 || p.MapBy != "" || p.CoreKind != 0 || !p.Cores.IsEmpty()):
		return errors.New("a rankfile places every rank itself: drop -N, --map-by, PE, --cpu-set and --core-kind")
	}
	return nil
}

func (p *pool) assignByPolicy() error {
	lists, err := p.offers()
	if err != nil {
		return err
	}
	if err := p.survey(lists); err != nil {
		return err
	}
	world, load, mappers := 0, map[*member]int{}, map[*hostList]*mapper{}
	for i, program := range p.job.Programs {
		if mappers[lists[i]] == nil {
			mappers[lists[i]] = newMapper(p.job.Policy, lists[i].offers, load)
		}
		hosts, err := mappers[lists[i]].mapRanks(program.Ranks, maxRanks-world)
		if err != nil {
			return err
		}
		for _, m := range hosts {
			m.Ranks = append(m.Ranks, Rank{World: world, Program: i})
			world++
		}
	}
	return nil
}

func (p *pool) assignByRankfile() error {
	path := p.job.Policy.Rankfile
	text, err := readFile(path)
	if err != nil {
		return err
	}
	pins, err := parseRankfile(path, text)
	if err != nil {
		return err
	}
	listed := len(p.job.Hosts) > 0
	for _, program := range p.job.Programs {
		listed = listed || len(program.Hosts) > 0
	}
	if listed {
		if _, err := p.offers(); err != nil {
			return err
		}
	}
	world := 0
	for i, program := range p.job.Programs {
		for range cmp.Or(program.Ranks, max(1, len(pins)-world)) {
			pin, ok := pins[world]
			if !ok {
				return fmt.Errorf("%s: no line places rank %d", path, world)
			}
			m, err := p.pinned(pin, listed)
			if err != nil {
				return fmt.Errorf("%s: %w", pin.origin, err)
			}
			m.Ranks = append(m.Ranks, Rank{world, i, pin.slot, pin.origin})
			m.Slots++
			world++
		}
	}
	return nil
}

// pinned returns the host of a rankfile's line. If the job listed its hosts,
// it must be one of them.
func (p *pool) pinned(pin pin, listed bool) (*member, error) {
	host := pin.host
	if host.Name == "" {
		names := []*member{{Node: Node{Host: localhost}}}
		if listed {
			names = p.hosts
		}
		if pin.relative >= len(names) {
			return nil, fmt.Errorf("there is no host +n%d: the job has %s, numbered from 0", pin.relative, plural(len(names), "host"))
		}
		host.Name = names[pin.relative].Host
	}
	if m, _ := p.find(host.Name); m == nil && listed {
		return nil, fmt.Errorf("host %s is not among the job's hosts", host.Name)
	}
	offers, err := p.add([]Host{host})
	if err != nil {
		return nil, err
	}
	return offers[0].member, nil
}
