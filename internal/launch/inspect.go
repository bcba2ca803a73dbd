package launch

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/hang"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// inspectionTime is how long ranks have to describe themselves. Only a stopped
// one needs more, and it never will.
const inspectionTime = 3 * time.Second

// inspection collects the ranks' reports on what they wait for.
type inspection struct {
	reports map[int][]byte
	then    func()
}

// inspect prints why the job makes no progress, and then calls then.
func (h *head) inspect(then func()) {
	switch {
	case h.ranks == nil:
		h.say("no rank has started, because not every host has answered yet")
		then()
	case h.inspection != nil:
		earlier := h.inspection.then
		h.inspection.then = func() { earlier(); then() }
	default:
		current := &inspection{reports: map[int][]byte{}, then: then}
		h.inspection = current
		h.command(node.Command{Kind: node.Inspect})
		h.after(inspectionTime, func() {
			if h.inspection == current {
				h.explain()
			}
		})
	}
}

func (h *head) inspected(rank int, report []byte) {
	if h.inspection == nil {
		return
	}
	if h.inspection.reports[rank] = report; len(h.inspection.reports) == len(h.ranks) {
		h.explain()
	}
}

func (h *head) explain() {
	ranks := make([]hang.Rank, len(h.ranks))
	for rank, r := range h.ranks {
		report, answered := h.inspection.reports[rank]
		ranks[rank] = hang.Rank{Host: r.host, PID: r.pid, Report: report}
		switch {
		case r.exited:
			ranks[rank].State = hang.Exited
		case r.finalized:
			ranks[rank].State = hang.Finalized
		case !r.inMPI:
			ranks[rank].State = hang.BeforeInit
		case !answered:
			ranks[rank].State = hang.Silent
		case len(report) == 0:
			ranks[rank].State = hang.InInit
		default:
			ranks[rank].State = hang.Running
		}
	}
	h.say("%s", hang.Explain(ranks))
	then := h.inspection.then
	h.inspection = nil
	then()
}

// stallNotice is how long a start-up runs before the launcher says what it awaits.
func stallNotice(settings *param.Values) time.Duration {
	const usual = 10 * time.Second
	if limit := param.ConnectTimeout.Get(settings); limit > 0 {
		return min(usual, limit/2)
	}
	return usual
}

// noteStall names the ranks that others wait for in Init. It is no failure:
// they may have work to do first, or be held in a debugger.
func (h *head) noteStall() {
	late := ranklist.Where(len(h.ranks), func(rank int) bool { return !h.ranks[rank].inMPI && h.fence.Awaits(rank) })
	if len(late) > 0 && h.verdict == nil {
		h.say("the start-up is still waiting for %v to call Init", late)
	}
}
