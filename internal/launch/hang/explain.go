package hang

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

// longestList bounds each list in an explanation.
const longestList = 8

// State is how far a rank has come, as the launcher sees it.
type State uint8

// The states.
const (
	BeforeInit State = iota
	InInit           // or it is another MPI's program, which writes no report
	Running          // and has sent its Report
	Silent           // running, but it did not answer
	Finalized
	Exited
)

// Rank is what the launcher knows of a rank.
type Rank struct {
	Host   string
	PID    int
	State  State
	Report []byte
}

// Encode returns r as DecodeRank takes it.
func (r Rank) Encode() []byte {
	text, _ := json.Marshal(r) // It holds only numbers and strings.
	return text
}

// DecodeRank returns a silent rank for what it cannot read.
func DecodeRank(text []byte) (r Rank) {
	if json.Unmarshal(text, &r) != nil {
		return Rank{State: Silent}
	}
	return r
}

// Describe says where one rank is, from its report alone.
func Describe(report []byte) string {
	var r Report
	if json.Unmarshal(report, &r) != nil {
		return describe(Silent, r)
	}
	return describe(Running, r)
}

// Explain returns lines, without a last newline, that say where each rank is,
// which ranks wait for each other, and which messages nearly match.
func Explain(ranks []Rank) string {
	reports := make([]Report, len(ranks))
	states := make([]State, len(ranks))
	var sites []*callsite.Site
	for i, r := range ranks {
		if states[i] = r.State; r.State == Running && json.Unmarshal(r.Report, &reports[i]) != nil {
			states[i], reports[i] = Silent, Report{}
		}
		for k := range reports[i].Calls {
			sites = append(sites, &reports[i].Calls[k].Site)
		}
	}
	callsite.Resolve(sites...)
	var order []string // the distinct descriptions
	alike := map[string]ranklist.List{}
	for i := range ranks {
		text := describe(states[i], reports[i])
		if alike[text] = append(alike[text], i); len(alike[text]) == 1 {
			order = append(order, text)
		}
	}
	lines := []string{"where the ranks are:"}
	for _, text := range order {
		who := alike[text].String()
		if r := ranks[alike[text][0]]; len(alike[text]) == 1 && r.Host != "" {
			who += fmt.Sprintf(" (pid %d on %s)", r.PID, r.Host)
		}
		lines = append(lines, who+": "+text)
	}
	var cycleLines, nearLines []string
	for _, cycle := range cycles(waitsFor(reports)) {
		text := fmt.Sprint("cycle: rank ", cycle[0], " waits for")
		for _, rank := range cycle[1:] {
			text += fmt.Sprint(" rank ", rank, ", which waits for")
		}
		cycleLines = append(cycleLines, fmt.Sprint(text, " rank ", cycle[0]))
	}
	for rank, report := range reports {
		nearLines = append(nearLines, nearMatches(rank, report)...)
	}
	return strings.Join(slices.Concat(lines, shorten(cycleLines), shorten(nearLines)), "\n  ")
}

func describe(state State, r Report) string {
	if state != Running {
		return [...]string{
			BeforeInit: "never arrived in Init",
			InInit:     "waiting in Init, or running a program of another MPI",
			Silent:     "did not answer; is it stopped, or in a debugger?",
			Finalized:  "still running after Finalize",
			Exited:     "exited",
		}[state]
	}
	var lines []string
	for _, c := range r.Calls {
		line := string(c.Manner) + " " + cmp.Or(c.Site.Call, "MPI")
		if source := c.Site.Source(); source != "" {
			line += " at " + source
		}
		if c.Collective != nil {
			line += ": collective on " + c.Collective.Comm.Name
		} else if len(c.Transfers) > 0 {
			line += ": " + strings.Join(shorten(texts("", c.Transfers)), "; ")
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		lines = []string{"not blocked in MPI"}
	}
	return strings.Join(slices.Concat(shorten(slices.Compact(lines)),
		shorten(texts("waits for ", r.Wants)), shorten(texts("owes ", r.Owes)),
		shorten(texts("has started to ", r.Started)), shorten(texts("has not received ", r.Unexpected))), "\n      ")
}

func texts[T fmt.Stringer](prefix string, items []T) (lines []string) {
	for _, item := range items {
		lines = append(lines, prefix+item.String())
	}
	return lines
}

func shorten(lines []string) []string {
	if len(lines) <= longestList {
		return lines
	}
	return append(lines[:longestList:longestList], fmt.Sprint("and ", len(lines)-longestList, " more"))
}

// nearMatches pairs a rank's receives with messages that differ in one thing.
func nearMatches(rank int, r Report) (lines []string) {
	var transfers []Transfer
	for _, c := range r.Calls {
		transfers = append(transfers, c.Transfers...)
	}
	for _, t := range append(transfers, r.Started...) {
		for _, m := range r.Unexpected {
			var differences []string
			if t.Peer != Any && t.Peer != m.Peer {
				differences = append(differences, "source")
			}
			if t.Tag != Any && t.Tag != m.Tag {
				differences = append(differences, "tag")
			}
			if t.Comm.ID != m.Comm.ID {
				differences = append(differences, "communicator")
			}
			if !t.Send && len(differences) == 1 && len(lines) < longestList {
				lines = append(lines, fmt.Sprintf("near match: rank %d wants to %v, and holds %v: only the %s differs", rank, t, m, differences[0]))
			}
		}
	}
	return lines
}

// waitsFor lists, for each rank, those that it waits for: its transfers' peers,
// the members that have not entered its collectives, and those that owe what it
// wants in a window.
func waitsFor(reports []Report) [][]int {
	edges := make([][]int, len(reports))
	exists := func(rank int) bool { return rank >= 0 && rank < len(reports) }
	for rank, r := range reports {
		add := func(other int) {
			if exists(other) {
				edges[rank] = append(edges[rank], other)
			}
		}
		for _, want := range r.Wants {
			if want.Need == Post {
				add(want.Target)
			}
			for other := range reports {
				if slices.ContainsFunc(reports[other].Owes, func(c Claim) bool { return c.holdsUp(want) }) {
					add(other)
				}
			}
		}
		for _, c := range r.Calls {
			for _, t := range c.Transfers {
				add(t.Peer)
			}
			for _, peer := range c.Peers {
				add(peer)
			}
			if c.Collective == nil {
				continue
			}
			same := func(other Call) bool {
				return other.Collective != nil && other.Collective.Comm.ID == c.Collective.Comm.ID && other.Site.Call == c.Site.Call
			}
			for _, member := range c.Collective.Members {
				if exists(member) && !slices.ContainsFunc(reports[member].Calls, same) {
					add(member)
				}
			}
		}
	}
	return edges
}

// cycles returns cycles that share no rank, and one at least if there is any.
func cycles(edges [][]int) (found [][]int) {
	visited := make([]bool, len(edges))
	var path []int
	var visit func(rank int) (closed bool)
	visit = func(rank int) bool {
		if visited[rank] {
			start := slices.Index(path, rank)
			if start >= 0 {
				found = append(found, slices.Clone(path[start:]))
			}
			return start >= 0
		}
		visited[rank], path = true, append(path, rank)
		defer func() { path = path[:len(path)-1] }()
		return slices.ContainsFunc(edges[rank], visit)
	}
	for rank := range edges {
		visit(rank)
	}
	return found
}
