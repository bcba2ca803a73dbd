package launch

import (
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// start gives each node its part of the plan.
func (w *world) start() {
	h, p := w.head, w.planner
	size := p.layout.Size
	w.ranks, w.fence, w.unready, w.unstarted = make([]rankState, size), pmiserver.NewFence(size), len(p.layout.Nodes), size
	if w.spawn == nil {
		h.survey(p.layout)
	}
	job := pmiserver.Job{Name: w.id, Size: size, Universe: h.universe, Hosts: h.reach(p.layout.Nodes), Nodes: make([]int, size), Secret: p.secret}
	ownName, _ := os.Hostname()
	origins := make([]origin, size)
	for i, n := range p.layout.Nodes {
		if n.Local {
			n.Host = ownName
		}
		for _, r := range n.Ranks {
			job.Nodes[r.World], origins[r.World] = i, origin{w.number, r.World, i, n.Host}
			w.ranks[r.World].origin = origins[r.World]
		}
		if w.job.ReportBindings {
			h.sayLines(place.Report(n, p.bindings[i]))
		}
	}
	if w.job.PretendNodes != nil {
		job.Nodes, job.Pretended = w.job.PretendNodes, true
	}
	if w.spawn != nil {
		job.Spawned, job.Values = true, w.spawn.values
	}
	if len(p.layout.Nodes) > 1 {
		job, w.directory = job.Spread(), pmiserver.NewDirectory(len(p.layout.Nodes))
	}
	var files []string // set before any rank starts
	w.emptyFiles = sync.OnceFunc(func() { h.output.truncate(files) })
	w.launch = func() {
		var err error
		if files, err = h.output.prepare(origins); err != nil {
			w.fail(1, "%v", err)
		} else {
			w.command(node.Command{Kind: node.Launch})
		}
	}
	output := func(rank int, stream node.Stream, data []byte) {
		if len(data) > 0 {
			w.emptyFiles()
		}
		h.output.write(origins[rank], stream, data)
	}

	inputs, slots := w.inputs(p.layout.Nodes), p.layout.Slots
	if h.universe > 0 {
		slots = h.universe
	}
	chosen := 0 // The ranks have a variable for the universe only if the user has chosen it.
	if h.job.Universe != 0 {
		chosen = h.universe
	}
	for i, n := range p.layout.Nodes {
		spec := node.Spec{Job: job, Programs: w.job.programsOn(n, chosen), Ranks: w.ranksOf(n, p.bindings[i]), Slots: slots,
			MergeOutput: h.job.Output.Merge, KillDelay: param.KillDelay.Get(h.settings), ShmDir: param.ShmDir.Get(h.settings)}
		links := node.Links{Stdin: inputs[i], SignalMask: h.owner.signalMask, Output: output, Notify: func(e node.Event) { h.post(func() { w.handle(i, e) }) }}
		if n.Local {
			w.nodes = append(w.nodes, node.Start(spec, links))
		} else {
			spec.Job.Alias = hostKey(n)
			p.helper(n.Host).Start(spec, links)
			w.nodes = append(w.nodes, p.helper(n.Host))
		}
		w.running++
	}
	for _, death := range h.knownDeaths() {
		w.command(node.Command{Kind: node.Tell, Notice: &death})
	}
}

// survey notes the hosts of the first world, for those that are spawned later.
func (h *head) survey(layout place.Layout) {
	h.hosts = slices.DeleteFunc(slices.Clone(layout.Hosts), func(n place.Node) bool { return n.Slots == 0 })
	if h.universe == 0 || h.universe == UniverseSlots {
		h.universe = layout.Slots
	}
	if h.job.ReportAllocation {
		h.sayLines(place.Allocation(layout))
	}
}

func (h *head) sayLines(text string) {
	for line := range strings.Lines(text) {
		h.say("%s", strings.TrimSuffix(line, "\n"))
	}
}

func (w *world) ranksOf(n place.Node, bindings []place.Binding) []node.Rank {
	ranks := make([]node.Rank, len(n.Ranks))
	for i, r := range n.Ranks {
		ranks[i] = node.Rank{Rank: r.World, Program: r.Program, Stdin: w.readsInput(r), CPUs: bindings[i].CPUs}
		if w.job.Wrapper != nil {
			ranks[i].Wrapper = w.job.Wrapper(r.World)
		}
	}
	return ranks
}

func (w *world) readsInput(r place.Rank) bool {
	return w.job.Stdin != nil && (w.job.StdinRank == r.World || w.job.StdinRank == AllRanks)
}

// inputs returns each node's input.
func (w *world) inputs(nodes []place.Node) []io.Reader {
	inputs := make([]io.Reader, len(nodes))
	var copies []io.WriteCloser
	for i, n := range nodes {
		switch {
		case !slices.ContainsFunc(n.Ranks, w.readsInput):
		case w.job.StdinRank != AllRanks || len(nodes) == 1:
			inputs[i] = w.job.Stdin
		default:
			r, w := io.Pipe()
			inputs[i], copies = r, append(copies, w)
		}
	}
	go node.FanOut(w.job.Stdin, copies)
	return inputs
}
