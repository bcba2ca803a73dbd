package launch

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// start carries out the planner's plan.
func (h *head) start(p *planner) error {
	size := p.layout.Size
	ranks, origins := make([]rankState, size), make([]origin, size)
	job := pmi.Job{Name: "tandem-" + strconv.Itoa(os.Getpid()), Size: size, Nodes: make([]int, size), Secret: p.secret}
	ownName, _ := os.Hostname()
	for i, n := range p.layout.Nodes {
		if n.Local {
			n.Host = ownName
		}
		for _, r := range n.Ranks {
			job.Nodes[r.World], ranks[r.World].host, origins[r.World] = i, n.Host, origin{r.World, i, n.Host}
		}
		if h.job.ReportBindings {
			for line := range strings.Lines(place.Report(n, p.bindings[i])) {
				h.say("%s", strings.TrimSuffix(line, "\n"))
			}
		}
	}
	if err := h.output.prepare(origins); err != nil {
		return err
	}
	h.ranks, h.fence = ranks, pmi.NewFence(size)
	if h.job.PretendNodes != nil {
		job.Nodes = h.job.PretendNodes
	}

	inputs := h.inputs(p.layout.Nodes)
	for i, n := range p.layout.Nodes {
		spec := node.Spec{Job: job, Programs: h.programs, Ranks: h.ranksOf(n, p.bindings[i]), Slots: p.layout.Slots,
			MergeOutput: h.job.Output.Merge, KillDelay: param.KillDelay.Get(h.settings), ShmDir: param.ShmDir.Get(h.settings)}
		links := node.Links{Stdin: inputs[i], Output: h.output.write, Notify: func(e node.Event) { h.post(func() { h.handle(e) }) }}
		if n.Local {
			h.nodes = append(h.nodes, node.Start(spec, links))
		} else {
			spec.Programs = exported(spec.Programs)
			p.helper(n.Host).Start(spec, links)
			h.nodes, h.spansHosts = append(h.nodes, p.helper(n.Host)), true
		}
		h.running++
	}
	return nil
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

// exported adds to programs what a local rank would inherit and another host's
// must be sent: the working folder, the settings, and where programs are found.
func exported(programs []node.Program) []node.Program {
	settings := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		upper := strings.ToUpper(entry)
		return !strings.HasPrefix(upper, "TANDEM_") && !strings.HasPrefix(upper, "OMPI_MCA_")
	})
	dir, _ := os.Getwd() // If it is gone, the ranks start where their helper did.
	programs = slices.Clone(programs)
	for i, p := range programs {
		programs[i] = node.Program{Args: p.Args, Env: slices.Concat(settings, p.Env), Dir: cmp.Or(p.Dir, dir), Path: os.Getenv("PATH")}
	}
	return programs
}
