package hang

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/ranklist"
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

// Explain returns lines, without a last newline, that say where each rank is,
// which ranks wait for each other, and which messages nearly match.
func Explain(ranks []Rank) string {
	reports := make([]Report, len(ranks))
	var order []string // the distinct descriptions
	alike := map[string]ranklist.List{}
	for i, r := range ranks {
		if r.State == Running && json.Unmarshal(r.Report, &reports[i]) != nil {
			r.State, reports[i] = Silent, Report{}
		}
		text := describe(r.State, reports[i])
		if alike[text] = append(alike[text], i); len(alike[text]) == 1 {
			order = append(order, text)
		}
	}
	lines := []string{"where the ranks are:"}
	for _, text := range order {
		who := alike[text].String()
		if r := ranks[alike[text][0]]; len(alike[text]) == 1 {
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
	return strings.Join(slices.Concat(lines, shorten(cycleLines, 0), shorten(nearLines, 0)), "\n  ")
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
	var calls, awaited, other []string
	for _, c := range r.Calls {
		if c.Source != "" {
			c.Name += " at " + c.Source
		}
		calls = append(calls, c.Name)
	}
	for _, c := range r.Collectives {
		awaited = append(awaited, "collective on "+c.Comm.Name)
	}
	for _, t := range r.Transfers {
		if t.Blocked {
			awaited = append(awaited, t.String())
		} else {
			other = append(other, "has started: "+t.String())
		}
	}
	for _, m := range r.Unexpected {
		other = append(other, "has not received: "+m.String())
	}
	summary := "running outside MPI"
	if slices.Sort(calls); len(calls) > 0 {
		summary = "blocked in " + strings.Join(shorten(slices.Compact(calls), 0), ", and in ")
	}
	if len(awaited) == 1 {
		summary, awaited = summary+": "+awaited[0], nil
	}
	for i := range awaited {
		awaited[i] = "waits for: " + awaited[i]
	}
	return strings.Join(append([]string{summary}, shorten(append(awaited, other...), r.Omitted)...), "\n      ")
}

func shorten(lines []string, omitted int) []string {
	if len(lines) > longestList {
		lines, omitted = lines[:longestList], omitted+len(lines)-longestList
	}
	if omitted > 0 {
		lines = append(lines, fmt.Sprint(omitted, " more"))
	}
	return lines
}

// nearMatches pairs a rank's receives with messages that differ in one thing.
func nearMatches(rank int, r Report) (lines []string) {
	for _, t := range r.Transfers {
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
			if !t.Send && len(differences) == 1 {
				lines = append(lines, fmt.Sprintf("near match: rank %d wants to %v, and holds %v: only the %s differs", rank, t, m, differences[0]))
			}
		}
	}
	return lines
}

// waitsFor lists, for each rank, those that must act before it can go on.
func waitsFor(reports []Report) [][]int {
	edges := make([][]int, len(reports))
	exists := func(rank int) bool { return rank >= 0 && rank < len(reports) }
	for rank, r := range reports {
		for _, t := range r.Transfers {
			if t.Blocked && exists(t.Peer) {
				edges[rank] = append(edges[rank], t.Peer)
			}
		}
		for _, c := range r.Collectives {
			same := func(other Collective) bool { return other.Comm.ID == c.Comm.ID }
			for _, member := range c.Members {
				if exists(member) && !slices.ContainsFunc(reports[member].Collectives, same) {
					edges[rank] = append(edges[rank], member)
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
