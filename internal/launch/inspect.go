package launch

import (
	"fmt"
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
	open := len(h.worlds) + 1
	done := func() {
		if open--; open == 0 {
			then()
		}
	}
	for _, w := range h.worlds {
		w.inspect(done)
	}
	done()
}

func (w *world) inspect(then func()) {
	switch {
	case w.ranks == nil:
		w.head.say("%sno rank has started, because not every host has answered yet", w.heading())
		then()
	case w.running == 0:
		then()
	case w.inspection != nil:
		earlier := w.inspection.then
		w.inspection.then = func() { earlier(); then() }
	default:
		current := &inspection{reports: map[int][]byte{}, then: then}
		w.inspection = current
		w.command(node.Command{Kind: node.Inspect})
		w.head.after(inspectionTime, func() {
			if w.inspection == current {
				w.explain()
			}
		})
	}
}

func (w *world) heading() string {
	if w.spawn == nil {
		return ""
	}
	return fmt.Sprintf("in spawned world %d, ", w.number)
}

func (w *world) inspected(rank int, report []byte) {
	if w.inspection == nil {
		return
	}
	if w.inspection.reports[rank] = report; len(w.inspection.reports) == len(w.ranks) {
		w.explain()
	}
}

func (w *world) explain() {
	ranks := make([]hang.Rank, len(w.ranks))
	for rank, r := range w.ranks {
		report, answered := w.inspection.reports[rank]
		ranks[rank] = hang.Rank{Host: r.host, PID: r.pid, Report: report}
		switch {
		case r.exited || r.dead:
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
	w.head.say("%s%s", w.heading(), hang.Explain(ranks))
	then := w.inspection.then
	w.inspection = nil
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
func (w *world) noteStall() {
	late := ranklist.Where(len(w.ranks), func(rank int) bool { return !w.ranks[rank].inMPI && !w.afterInit && w.fence.Awaits(rank) })
	if len(late) > 0 && w.head.verdict == nil {
		w.head.say("%sthe start-up is still waiting for %v to call Init", w.heading(), late)
	}
}
