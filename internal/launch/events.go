package launch

import (
	"fmt"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// handle follows the ranks through what a node reports of them.
func (h *head) handle(e node.Event) {
	switch {
	case e.Ready:
		if h.unready--; h.unready == 0 && h.verdict == nil {
			h.launch()
		}
	case e.Warning != "":
		h.say("warning: %s", e.Warning)
	case e.PMI != nil:
		h.handlePMI(*e.PMI)
	case e.Started != nil:
		h.ranks[e.Started.Rank].pid = e.Started.PID
		h.log("%s has started", h.name(e.Started.Rank))
		if h.unstarted--; h.unstarted == 0 {
			h.output.emptyFiles()
		}
	case e.Exited != nil:
		h.exited(e.Exited.Rank, e.Exited.Status)
	case e.Failure != nil && e.Failure.Lost && h.verdict != nil:
		h.say("%s", e.Failure.Text) // It may be why a rank has given up on its peer.
	case e.Failure != nil:
		h.fail(e.Failure.Status, "%s", e.Failure.Text)
	case e.Done:
		h.running--
	}
}

func (h *head) handlePMI(e pmiserver.Event) {
	switch e.Kind {
	case pmiserver.Initialized:
		h.ranks[e.Rank].inMPI, h.ranks[e.Rank].finalized = true, false
		if h.stall == nil {
			h.stall = h.after(stallNotice(h.settings), h.noteStall)
		}
		h.log("rank %d has called Init", e.Rank)
	case pmiserver.Entered:
		if entries, complete := h.fence.Enter(e.Rank, e.Entries); complete {
			h.log("all ranks have met, and share %d values", len(entries))
			h.command(node.Command{Kind: node.Release, Entries: entries})
		}
		h.checkDeserters()
	case pmiserver.Finalized:
		h.ranks[e.Rank].inMPI, h.ranks[e.Rank].finalized = false, true
		h.log("rank %d has called Finalize", e.Rank)
	case pmiserver.Aborted:
		h.fail(pmiwire.AbortStatus(e.Code), "%s aborted the job with code %d", h.name(e.Rank), e.Code)
	case pmiserver.Inspected:
		h.inspected(e.Rank, e.Report)
	}
}

func (h *head) exited(rank int, status unix.WaitStatus) {
	r := &h.ranks[rank]
	r.exited, r.status = true, status.ExitStatus()
	how := fmt.Sprintf("exited with status %d", r.status)
	if status.Signaled() {
		r.status, how = 128+int(status.Signal()), "was killed by "+describeSignal(status)
	}
	switch {
	case r.status != 0 && !r.finalized:
		h.fail(r.status, "%s %s", h.name(rank), how)
	case r.inMPI:
		h.fail(1, "%s exited without calling Finalize", h.name(rank))
	default:
		// No rank waits for this one, and the others may still be writing their results.
		if r.status != 0 && h.afterFinalize == nil {
			h.afterFinalize = &node.Failure{Status: r.status, Text: h.name(rank) + " " + how}
		}
		h.log("rank %d has exited", rank)
		h.leaver = rank
		h.checkDeserters()
	}
}

// checkDeserters ends a job whose ranks wait for one that will never come.
func (h *head) checkDeserters() {
	if h.ranks[h.leaver].exited && h.fence.Awaits(h.leaver) {
		h.fail(1, "%s exited without calling Init, in which other ranks wait for it", h.name(h.leaver))
	}
}

func (h *head) name(rank int) string {
	return fmt.Sprintf("rank %d (pid %d on %s)", rank, h.ranks[rank].pid, h.ranks[rank].host)
}
