package launch

import (
	"fmt"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// handle follows the ranks through what the node with this index reports of them.
func (w *world) handle(from int, e node.Event) {
	h := w.head
	switch {
	case e.Ready:
		if w.unready--; w.unready == 0 && h.verdict == nil {
			w.launch()
		}
	case e.Warning != "":
		h.say("warning: %s", e.Warning)
	case e.PMI != nil:
		w.handlePMI(*e.PMI)
	case e.Started != nil:
		w.ranks[e.Started.Rank].pid = e.Started.PID
		h.log("%s has started", w.name(e.Started.Rank))
		if w.unstarted--; w.unstarted == 0 {
			w.emptyFiles()
		}
	case e.Exited != nil:
		w.exited(e.Exited.Rank, e.Exited.Status)
	case e.Failure != nil:
		w.nodeFailed(from, *e.Failure)
	case e.Done:
		w.partDone()
	}
}

func (w *world) handlePMI(e pmiserver.Event) {
	h, r := w.head, &w.ranks[e.Rank]
	if r.dead && e.Kind != pmiserver.Inspected { // Its last request has come after its exit.
		return
	}
	if w.directory != nil {
		w.directory.Note(r.node, e)
	}
	switch e.Kind {
	case pmiserver.Initialized:
		r.inMPI, r.finalized = true, false
		r.inits++
		h.log("rank %s has called Init", r.label())
	case pmiserver.Continues:
		h.continues = true
	case pmiserver.Entered:
		if w.stall == nil {
			w.stall = h.after(stallNotice(h.settings), w.noteStall)
		}
		w.afterInit = r.joined
		w.enter(e.Rank, e.Entries)
		w.checkDeserters()
	case pmiserver.Joined:
		r.joined = true
		w.countJoined()
	case pmiserver.Asked:
		w.answer(e.Rank, e.Request)
	case pmiserver.Missed:
		if w.directory != nil {
			w.nodes[r.node].Do(node.Command{Kind: node.Reply, Rank: e.Rank, Text: w.directory.Answer(e)})
		}
	case pmiserver.Finalized:
		r.inMPI, r.joined, r.finalized = false, false, true
		h.log("rank %s has called Finalize", r.label())
	case pmiserver.Aborted:
		w.fail(pmiwire.AbortStatus(e.Code), "%s aborted the job with code %d", w.name(e.Rank), e.Code)
	case pmiserver.Inspected:
		w.inspected(e.Rank, e.Report)
	}
}

func (w *world) enter(rank int, entries []pmiserver.Entry) {
	entries, complete := w.fence.Enter(rank, entries)
	if !complete {
		return
	}
	w.head.log("all ranks have met, and share %d values", len(entries))
	shares := [][]pmiserver.Entry{entries}
	if w.directory != nil {
		shares = w.directory.Share(entries)
	}
	for i, n := range w.nodes {
		if w.head.continues { // Every rank will read every address.
			shares[i] = entries
		}
		n.Do(node.Command{Kind: node.Release, Entries: shares[i]})
	}
}

// answer serves a request that concerns the whole job.
func (w *world) answer(rank int, request pmiwire.Message) {
	h := w.head
	reply := func(text string) {
		w.nodes[w.ranks[rank].node].Do(node.Command{Kind: node.Reply, Rank: rank, Text: text})
	}
	if request["cmd"] != "spawn" {
		from := w.process(rank)
		go func() { // A Spawner's names are its own launcher's.
			text := h.names.Answer(from, request)
			h.post(func() { reply(text) })
		}()
		return
	}
	done := func(id string, err error) {
		if err != nil {
			reply(fmt.Sprintf("spawn_result rc=1 value=%x", err.Error()))
		} else {
			reply("spawn_result rc=0 world=" + id)
		}
	}
	if s, err := pmiwire.DecodeSpawn(request["value"]); err != nil {
		done("", err)
	} else {
		h.spawn(s, w.pretendedNode(rank), done)
	}
}

func (w *world) exited(rank int, status unix.WaitStatus) {
	h, r := w.head, &w.ranks[rank]
	r.exited, r.status = true, status.ExitStatus()
	how := fmt.Sprintf("exited with status %d", r.status)
	if status.Signaled() {
		r.status, how = 128+int(status.Signal()), "was killed by "+describeSignal(status)
	}
	switch {
	case w.starting():
		w.abandon(fmt.Errorf("%s %s before it had finished Init", w.name(rank), how))
	case r.status != 0 && !r.finalized:
		w.died(node.Failure{Status: r.status, Text: w.name(rank) + " " + how}, rank)
	case r.inMPI:
		w.died(node.Failure{Status: 1, Text: w.name(rank) + " exited without calling Finalize"}, rank)
	default:
		// No rank waits for this one, and the others may still be writing their results.
		if r.status != 0 && h.afterFinalize == nil {
			h.afterFinalize = &node.Failure{Status: r.status, Text: w.name(rank) + " " + how}
		}
		h.log("rank %s has exited", r.label())
		h.survived, w.leaver = true, rank
		w.checkDeserters()
	}
}

// checkDeserters deals with ranks that others wait for, and that will never come.
// A barrier after Init does without the dead, but Init cannot.
func (w *world) checkDeserters() {
	for _, rank := range w.dead {
		if w.afterInit && w.fence.Awaits(rank) && w.head.verdict == nil {
			w.enter(rank, nil)
		}
	}
	switch r := w.ranks[w.leaver]; {
	case !w.fence.Awaits(w.leaver):
	case r.dead:
		w.fail(max(r.status, 1), "%s is dead, and other ranks wait for it in Init", w.name(w.leaver))
	case r.exited:
		w.fail(1, "%s exited without calling Init, in which other ranks wait for it", w.name(w.leaver))
	}
}
