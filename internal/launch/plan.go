package launch

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// loginsAtOnce keeps a large job from flooding name and password servers.
const loginsAtOnce = 64

const unbound place.Level = "none"

// planner places the ranks, starting helpers on the hosts that it must ask.
// Every host has agreed to the plan before any rank starts.
type planner struct {
	job      Job
	settings *param.Values
	secret   []byte
	say, log func(string)
	dry      bool           // asks no other host
	others   map[string]int // the processes of other worlds, by hostKey

	local   func() *node.Prober
	cluster *remote.Cluster // nil while no other host is needed
	helpers sync.Map        // *remote.Helper by host
	guessed []string        // in a dry run, hosts taken to be like this one

	layout   place.Layout
	bindings [][]place.Binding // as layout.Nodes
}

func (p *planner) plan(ctx context.Context) error {
	job := place.Job{Policy: p.job.Policy, Hosts: p.job.Hosts, IsLocal: localNames()}
	for _, program := range p.job.Programs {
		job.Programs = append(job.Programs, place.Program{Ranks: program.Count, Hosts: program.Hosts})
	}
	job.Survey = func(nodes []place.Node) ([]place.Capacity, error) {
		answers, err := p.askAll(ctx, nodes)
		capacities := make([]place.Capacity, len(answers))
		for i, a := range answers {
			if capacities[i] = a.Capacity; p.dry && !nodes[i].Local {
				p.guessed = append(p.guessed, nodes[i].Host)
			}
		}
		return capacities, err
	}
	var err error
	if p.layout, err = place.Assign(job); err != nil {
		return err
	}
	if last := slices.Max(append([]int{0, p.job.StdinRank}, p.job.Output.Ranks...)); last >= p.layout.Size {
		return fmt.Errorf("--stdin or --output-ranks names rank %d, but the last rank is %d", last, p.layout.Size-1)
	}
	answers, err := p.askAll(ctx, p.layout.Nodes)
	if err != nil {
		return err
	}
	for _, a := range answers {
		p.bindings = append(p.bindings, a.Bindings)
	}
	if i := slices.IndexFunc(answers, func(a node.Answer) bool { return a.Unbound != "" }); i >= 0 && p.others == nil && p.job.Policy.BindTo != unbound {
		p.say(fmt.Sprintf("warning: ranks run unbound on %s, whose topology cannot be read: %s", p.layout.Nodes[i].Host, answers[i].Unbound))
	}
	if p.cluster != nil {
		p.cluster.Seal()
	}
	return nil
}

// askAll asks the hosts side by side, and gives up at the first error.
func (p *planner) askAll(ctx context.Context, nodes []place.Node) ([]node.Answer, error) {
	if p.cluster == nil && !p.dry && slices.ContainsFunc(nodes, func(n place.Node) bool { return !n.Local }) {
		var err error
		if p.cluster, err = remote.NewCluster(p.settings, p.job.Helper, p.secret, p.say); err != nil {
			return nil, err
		}
		p.log("listening for helpers at " + p.cluster.Addresses())
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	answers, turns := make([]node.Answer, len(nodes)), make(chan struct{}, loginsAtOnce)
	var asking sync.WaitGroup
	for i := 0; i < len(nodes) && ctx.Err() == nil; i++ {
		turns <- struct{}{}
		asking.Go(func() {
			defer func() { <-turns }()
			var err error
			if answers[i], err = p.ask(ctx, nodes[i]); err != nil {
				cancel(err)
			} else if answers[i].Error != "" {
				cancel(errors.New(answers[i].Error))
			}
		})
	}
	asking.Wait()
	return answers, context.Cause(ctx)
}

func (p *planner) ask(ctx context.Context, n place.Node) (node.Answer, error) {
	question := node.Question{Policy: p.job.Policy, Node: n}
	// One other process is a manager, which mostly waits. Beside more, only the scheduler knows what is free.
	if p.others[hostKey(n)] > 1 {
		question.Policy.BindTo = unbound
	}
	switch {
	case n.Local, p.dry && len(n.Ranks) == 0:
		return p.local().Ask(question), nil
	case p.dry:
		return node.Answer{}, nil
	case p.helper(n.Host) == nil:
		p.log("starting a helper on " + n.Host)
		slow := time.AfterFunc(stallNotice(p.settings), func() { p.say("still waiting for the helper on " + n.Host) })
		helper, err := p.cluster.Connect(ctx, n)
		if slow.Stop(); err != nil {
			return node.Answer{}, err
		}
		p.log("the helper on " + n.Host + " has called")
		p.helpers.Store(n.Host, helper)
	}
	return p.helper(n.Host).Ask(ctx, question)
}

func (p *planner) helper(host string) *remote.Helper {
	found, _ := p.helpers.Load(host)
	helper, _ := found.(*remote.Helper)
	return helper
}

// localNames returns a test for the names of this machine. It asks no name
// server: under any other name, this machine is reached like another host.
func localNames() func(string) bool {
	full, _ := os.Hostname()
	short, _, _ := strings.Cut(full, ".")
	names := []string{"localhost", "localhost.localdomain", full, short, os.Getenv("SLURMD_NODENAME")}
	table := sync.OnceValues(wire.LocalTable)
	return func(name string) bool {
		addr, err := netip.ParseAddr(name)
		if err != nil {
			return slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
		}
		own, _ := table()
		return addr.IsLoopback() || slices.ContainsFunc(own, func(a wire.Address) bool { return a.Prefix.Addr() == addr })
	}
}

// Plan describes where a job's ranks would run. It starts nothing, and
// contacts no other host.
func Plan(job Job) (string, error) {
	settings, err := job.loadSettings()
	if err != nil {
		return "", err
	}
	var notes strings.Builder
	p := &planner{job: job, settings: settings, dry: true, local: sync.OnceValue(node.NewProber), say: func(text string) { notes.WriteString(text + "\n") }}
	if err := p.plan(context.Background()); err != nil {
		return "", err
	}
	if len(p.guessed) > 0 {
		p.say("taken to have this machine's cores, which a real run would ask them for: " + strings.Join(p.guessed, ", "))
	}
	if len(job.Programs) > 1 && len(job.Env) > 0 {
		p.say("variables of all programs: " + commandText(job.Env, nil))
		job.Env = nil
	}
	var commands []string
	for _, program := range job.Programs {
		commands = append(commands, commandText(slices.Concat(job.Env, program.Env), program.Args))
	}
	if job.ReportAllocation {
		notes.WriteString("allocation:\n" + place.Allocation(p.layout))
	}
	return place.Plan(p.layout, p.bindings, commands) + notes.String(), nil
}

// commandText leaves out the variables' values, which may be secrets.
func commandText(env, args []string) string {
	var words []string
	for _, entry := range env {
		name, _, _ := strings.Cut(entry, "=")
		words = append(words, remote.Quote(name)+"=...")
	}
	for _, word := range args {
		words = append(words, remote.Quote(word))
	}
	return strings.Join(words, " ")
}
