package launch

import (
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// start gives each node its part of the planner's plan.
func (h *head) start(p *planner) {
	size := p.layout.Size
	h.ranks, h.fence, h.unready, h.unstarted = make([]rankState, size), pmiserver.NewFence(size), len(p.layout.Nodes), size
	job := pmiserver.Job{Name: "tandem-" + strconv.Itoa(os.Getpid()), Size: size, Nodes: make([]int, size), Secret: p.secret}
	if job.Universe = h.job.Universe; job.Universe == UniverseSlots {
		job.Universe = p.layout.Slots
	}
	if h.job.ReportAllocation {
		h.sayLines(place.Allocation(p.layout))
	}
	ownName, _ := os.Hostname()
	for i, n := range p.layout.Nodes {
		if n.Local {
			n.Host = ownName
		}
		for _, r := range n.Ranks {
			job.Nodes[r.World], h.ranks[r.World].origin = i, origin{r.World, i, n.Host}
		}
		if h.job.ReportBindings {
			h.sayLines(place.Report(n, p.bindings[i]))
		}
	}
	if h.job.PretendNodes != nil {
		job.Nodes = h.job.PretendNodes
	}

	inputs, slots := h.inputs(p.layout.Nodes), p.layout.Slots
	if job.Universe > 0 {
		slots = job.Universe
	}
	for i, n := range p.layout.Nodes {
		spec := node.Spec{Job: job, Programs: h.job.programsOn(n, job.Universe), Ranks: h.ranksOf(n, p.bindings[i]), Slots: slots,
			MergeOutput: h.job.Output.Merge, KillDelay: param.KillDelay.Get(h.settings), ShmDir: param.ShmDir.Get(h.settings)}
		links := node.Links{Stdin: inputs[i], Output: h.output.write, Notify: func(e node.Event) { h.post(func() { h.handle(e) }) }}
		if n.Local {
			h.nodes = append(h.nodes, node.Start(spec, links))
		} else {
			p.helper(n.Host).Start(spec, links)
			h.nodes, h.spansHosts = append(h.nodes, p.helper(n.Host)), true
		}
		h.running++
	}
}

// launch starts the ranks, once every node has found their programs.
func (h *head) launch() {
	origins := make([]origin, len(h.ranks))
	for rank, r := range h.ranks {
		origins[rank] = r.origin
	}
	if err := h.output.prepare(origins); err != nil {
		h.fail(1, "%v", err)
	} else {
		h.command(node.Command{Kind: node.Launch})
	}
}

func (h *head) sayLines(text string) {
	for line := range strings.Lines(text) {
		h.say("%s", strings.TrimSuffix(line, "\n"))
	}
}

func (h *head) ranksOf(n place.Node, bindings []place.Binding) []node.Rank {
	ranks := make([]node.Rank, len(n.Ranks))
	for i, r := range n.Ranks {
		ranks[i] = node.Rank{Rank: r.World, Program: r.Program, Stdin: h.readsInput(r), CPUs: bindings[i].CPUs}
		if h.job.Wrapper != nil {
			ranks[i].Wrapper = h.job.Wrapper(r.World)
		}
	}
	return ranks
}

func (h *head) readsInput(r place.Rank) bool {
	return h.job.Stdin != nil && (h.job.StdinRank == r.World || h.job.StdinRank == AllRanks)
}

// inputs returns each node's input.
func (h *head) inputs(nodes []place.Node) []io.Reader {
	inputs := make([]io.Reader, len(nodes))
	var copies []io.WriteCloser
	for i, n := range nodes {
		switch {
		case !slices.ContainsFunc(n.Ranks, h.readsInput):
		case h.job.StdinRank != AllRanks || len(nodes) == 1:
			inputs[i] = h.job.Stdin
		default:
			r, w := io.Pipe()
			inputs[i], copies = r, append(copies, w)
		}
	}
	go node.FanOut(h.job.Stdin, copies)
	return inputs
}
