package rma

import "github.com/tandem-mpi/tandem/internal/sys/recorder"

// Record counts an operation of a call on so many bytes of a target.
func (w *Window) Record(call *recorder.Track, kind Kind, rank, size int) {
	if w == nil || call == nil || uint(rank) >= uint(len(w.targets)) {
		return
	}
	direction := recorder.Sent
	if kind == Get {
		direction = recorder.Received
	}
	call.Moved(direction, int(w.comm.Peers[rank]), max(size, 0))
}

// RecordFence is for a window whose ranks meet in its own barrier. t may be nil.
func (w *Window) RecordFence(t *recorder.Track, number uint32) {
	if t != nil {
		w.arrivals.Identify(w.comm.Context, 0, w.comm.Peers[0], len(w.targets))
		t.Arrive(&w.arrivals, uint64(number))
	}
}

// waitFor is WaitUntil for what a process must do, which may be recorder.Unknown.
func (w *Window) waitFor(process int32, c *wait) error {
	need := recorder.Need{Kind: recorder.ForSender, Peer: process}
	defer recorder.Current().Await(need).Awaited(need, 0)
	return w.engine.WaitUntil(c)
}
