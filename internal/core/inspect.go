package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/launch/hang"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/rma"
)

func (j *Job) inspect() p2p.Snapshot {
	j.inspecting.Lock()
	defer j.inspecting.Unlock()
	return j.engine.Inspect()
}

var manners = map[p2p.Manner]hang.Manner{p2p.Blocks: hang.Blocked, p2p.Polls: hang.Polling, p2p.Selects: hang.Selecting}

// describe says what this rank waits for, when the job hangs.
func (j *Job) describe() []byte {
	snapshot := j.inspect()
	var report hang.Report
	testsWindow := false
	for _, b := range snapshot.Blocked {
		call := hang.Call{Site: b.Site, Manner: manners[b.Manner]}
		switch b.Site.Call { // These poll for something other than a request.
		case "Window.Test", "MPI_Win_test":
			testsWindow = true
		case "PartitionedRecv.Parrived", "MPI_Parrived":
			b.Operations = slices.DeleteFunc(slices.Clone(snapshot.Background), func(op p2p.Operation) bool {
				_, use := comm.UseOf(op.Context)
				return op.Send || use != comm.Partitions && use != comm.PartitionOffers
			})
		}
		call.Transfers = j.transfers(b.Operations)
		for _, op := range b.Operations {
			if _, use := comm.UseOf(op.Context); use == comm.Collective || use == comm.Finalize {
				call.Collective = j.collective(op.Context)
			}
		}
		for _, task := range b.Tasks {
			if context, peers, ok := coll.Awaited(task); ok {
				call.Collective, call.Peers = j.collective(context), append(call.Peers, peers...)
				call.Collective.Members = nil
			}
		}
		if c, ok := b.Condition.(interface{ Context() uint64 }); ok {
			base, _ := comm.UseOf(c.Context())
			call.Collective = j.collective(base + uint64(comm.Collective))
		}
		report.Calls = append(report.Calls, call)
	}
	slices.SortFunc(report.Calls, func(a, b hang.Call) int { return cmp.Compare(a.Site.Source(), b.Site.Source()) })
	for key := range j.windows.Range {
		w := key.(*Window)
		wants, owes := w.Inspect(testsWindow)
		report.Wants, report.Owes = append(report.Wants, j.claims(w, wants)...), append(report.Owes, j.claims(w, owes)...)
	}
	report.Started = j.transfers(snapshot.Background)
	for _, t := range j.transfers(snapshot.Unexpected) {
		if i := slices.IndexFunc(report.Unexpected, func(m hang.Message) bool { return m.Envelope == t.Envelope }); i >= 0 {
			report.Unexpected[i].Count++
		} else {
			report.Unexpected = append(report.Unexpected, hang.Message{Envelope: t.Envelope, Count: 1})
		}
	}
	return report.Encode()
}

var needs = map[rma.Need]hang.Need{
	rma.SharedLock: hang.SharedLock, rma.ExclusiveLock: hang.ExclusiveLock, rma.PostCall: hang.Post, rma.CompleteCall: hang.Complete,
}

func (j *Job) claims(w *Window, of []rma.Claim) (claims []hang.Claim) {
	_, name := j.commOf(w.comm.base.Context)
	for _, c := range of {
		claims = append(claims, hang.Claim{Need: needs[c.Need], Target: c.Target, Window: hang.Comm{ID: w.comm.base.Context, Name: name}})
	}
	return claims
}

// transfers translates the program's own operations, and drops MPI's.
func (j *Job) transfers(operations []p2p.Operation) (transfers []hang.Transfer) {
	for _, op := range operations {
		switch _, use := comm.UseOf(op.Context); use {
		case comm.PointToPoint, comm.PartitionOffers:
		case comm.Partitions:
			op.Tag = AnyTag // it is not the program's
		default:
			continue
		}
		c, name := j.commOf(op.Context)
		t := hang.Transfer{Send: op.Send, Envelope: hang.Envelope{Peer: op.Peer, Tag: op.Tag, Comm: hang.Comm{ID: op.Context, Name: name}}}
		switch {
		case op.Peer != AnySource:
		case op.Source == AnySource:
			t.Peer = hang.Any
		case c != nil && op.Source < len(c.base.Peers):
			t.Peer = int(c.base.Peers[op.Source])
		default:
			t.Peer = hang.Unknown
		}
		if j.procs.IsGuest(t.Peer) {
			t.Peer = hang.Unknown
		}
		if op.Tag == AnyTag {
			t.Tag = hang.Any
		}
		transfers = append(transfers, t)
	}
	return transfers
}

func (j *Job) collective(context uint64) *hang.Collective {
	c, name := j.commOf(context)
	collective := &hang.Collective{Comm: hang.Comm{ID: context, Name: name}}
	if c != nil {
		for _, member := range c.base.Peers {
			collective.Members = append(collective.Members, int(member))
		}
	}
	return collective
}

// commOf returns a context's communicator, which is nil if it is freed, and
// what to call it.
func (j *Job) commOf(context uint64) (*Comm, string) {
	c, kind := j.liveComm(context), "communicator"
	for w := range j.windows.Range {
		if w.(*Window).comm == c {
			kind = "window"
		}
	}
	switch {
	case c == j.world:
		return c, "the world"
	case c.Name() != "":
		return c, fmt.Sprintf("%s %q", kind, c.Name())
	}
	return c, fmt.Sprintf("%s %#x", kind, context/comm.Uses)
}
