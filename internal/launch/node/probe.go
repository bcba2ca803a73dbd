package node

import (
	"fmt"
	"math"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/cgroup"
)

// Question asks what a machine offers to a job, and to its ranks if the Node has any.
type Question struct {
	Policy place.Policy
	Node   place.Node
}

// Answer is a machine's reply to a Question.
type Answer struct {
	Capacity place.Capacity
	Bindings []place.Binding
	Unbound  string // why the machine's topology is unknown, if it is
	Error    string
}

// Prober answers questions about this machine, whose topology it reads once.
type Prober struct {
	topology *binding.Topology
	err      error
	quota    int // of CPUs
}

// NewProber reads the topology, and meanwhile the cgroups.
func NewProber() *Prober {
	quota := make(chan int)
	go func() { quota <- cgroup.BusyCPUs(math.MaxInt) }()
	topology, err := binding.Discover()
	return &Prober{topology, err, <-quota}
}

// Cores returns how many ranks this machine takes by default.
func (p *Prober) Cores() int { return p.Ask(Question{}).Capacity.Cores }

// Ask answers a question.
func (p *Prober) Ask(q Question) (a Answer) {
	if p.err != nil {
		a.Unbound = p.err.Error()
	}
	var err error
	if len(q.Node.Ranks) > 0 {
		a.Bindings, err = place.Bind(p.topology, q.Policy, q.Node)
	} else if a.Capacity, err = place.Measure(p.topology, q.Policy); err != nil {
		err = fmt.Errorf("on %s: %w", q.Node.Host, err)
	}
	a.Capacity.Cores = min(a.Capacity.Cores, p.quota)
	if err != nil {
		a.Error = err.Error()
	}
	return a
}
