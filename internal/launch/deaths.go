package launch

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

// survival is what a job that outlives its ranks knows of them.
type survival struct {
	continues  bool          // the setting on_failure says so, here or in a rank
	firstDeath *node.Failure // the job's verdict, unless some rank has
	survived   bool          // exited in good order
}

// died ends the job, or tells it that these ranks are gone.
func (w *world) died(cause node.Failure, ranks ...int) {
	h := w.head
	if h.continues && h.verdict == nil {
		h.firstDeath = cmp.Or(h.firstDeath, &cause)
		h.say("%s; the job goes on", cause.Text)
	} else {
		h.fail(cause.Status, "%s", cause.Text)
	}
	for _, rank := range ranks {
		w.ranks[rank].dead, w.dead, w.leaver = true, append(w.dead, rank), rank
		h.announce(notice.Death(w.process(rank)))
	}
	w.checkDeserters()
}

// announce tells the ranks and a Spawner's owner of a death. In a job that is ending,
// no rank needs to know, and the owner hears of it last.
func (h *head) announce(death notice.Notice) {
	if h.verdict != nil {
		h.owner.casualties = append(h.owner.casualties, death)
		return
	}
	go h.names.Forget(death.Process)
	h.command(node.Command{Kind: node.Tell, Notice: &death})
	if h.owner.log != nil {
		h.owner.log.Add(death)
	}
}

// knownDeaths returns those that a new world may need to know of.
func (h *head) knownDeaths() []notice.Notice {
	deaths := slices.Clone(h.owner.deaths)
	for _, w := range h.worlds {
		for _, rank := range w.dead {
			deaths = append(deaths, notice.Death(w.process(rank)))
		}
	}
	return deaths
}

func (w *world) nodeFailed(from int, f node.Failure) {
	h := w.head
	if f.Lost || f.Leaving {
		key := hostKey(w.planner.layout.Nodes[from])
		h.hosts = slices.DeleteFunc(h.hosts, func(n place.Node) bool { return hostKey(n) == key })
	}
	switch {
	case f.Lost && h.verdict != nil:
		h.say("%s", f.Text) // It may be why a rank has given up on its peer.
		fallthrough
	case f.Lost && w.unstarted == 0 && !w.starting():
		var ranks []int
		for _, r := range w.planner.layout.Nodes[from].Ranks {
			if !w.ranks[r.World].exited {
				ranks = append(ranks, r.World)
			}
		}
		w.died(f, ranks...)
	case f.Leaving && w.unstarted == 0 && !w.starting() && h.continues:
		h.say("%s, and ends its ranks", f.Text)
		w.nodes[from].Do(node.Command{Kind: node.Stop})
	default:
		w.fail(f.Status, "%s", f.Text)
	}
}

// concludeSurvival decides the verdict of a job whose ranks have all gone without ending it.
func (h *head) concludeSurvival() {
	if h.firstDeath != nil && !h.survived {
		h.decide(h.firstDeath.Status, "no rank has survived; the first: "+h.firstDeath.Text)
	}
	h.decide(0, "")
}
