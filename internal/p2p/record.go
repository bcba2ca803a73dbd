package p2p

import (
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// recording is the engine's part in a profile or a trace.
type recording struct {
	recorder *recorder.Recorder // nil while nothing is recorded
	traced   bool
	programs func(context uint64) bool
}

// awaiting is what a request is waited for, while the engine records.
type awaiting struct {
	need  recorder.Need // of a promise from the start, and of any other once it is complete
	until int64         // when its peer had done its part
}

// Record has the engine tell r of all waits, and of the messages in the program's own contexts.
func (e *Engine) Record(r *recorder.Recorder, programs func(context uint64) bool) {
	e.Lock()
	defer e.Unlock()
	e.recording = recording{r, r.Tracing(), programs}
}

func (e *Engine) noteSend(peer int, env Envelope, size int) {
	if !e.programs(env.Context) {
		return
	}
	if t := e.recorder.Track(); t.Inside() {
		t.Moved(recorder.Sent, peer, size)
	}
	if e.traced {
		e.recorder.Message(recorder.Sent, env.Context, peer, env.Tag, size)
	}
}

// newPromised keeps the collective that the caller has entered for whoever will wait for it.
func (e *Engine) newPromised() *request {
	r := e.newActive(promised)
	if e.recorder != nil {
		r.awaiting.need = recorder.Current().Need()
	}
	return r
}

// noteCompletion comes while r still has the state that it was in.
func (e *Engine) noteCompletion(r *request) {
	if r.waiter != nil {
		if r.awaiting.need = e.needOf(r); r.awaiting.until == 0 {
			r.awaiting.until = e.recorder.Now()
		}
	}
	if e.traced && (r.state == posted || r.state == receiving) && r.status.Source >= 0 && !r.status.Cancelled && e.programs(r.key.context) {
		e.recorder.Message(recorder.Received, r.key.context, int(e.needOf(r).Peer), r.status.Tag, r.status.Bytes)
	}
}

func (e *Engine) needOf(r *request) recorder.Need {
	switch r.state {
	case queued, sending, sentRTS:
		return recorder.Need{Kind: recorder.ForReceiver, Peer: int32(r.peer.rank)}
	case promised:
		return r.awaiting.need
	case posted, probing, receiving:
		source := r.status.Source
		if source < 0 {
			source = r.key.envelope().Source
		}
		if s := e.contexts.open[r.key.context]; s != nil && uint(source) < uint(len(s.members)) {
			return recorder.Need{Kind: recorder.ForSender, Peer: s.members[source]}
		}
		return recorder.Need{Kind: recorder.ForSender, Peer: recorder.Unknown}
	}
	return recorder.Need{}
}

// block is Block for a waiter that some of reqs have.
func (e *Engine) block(w *progress.Waiter, reqs ...Request) {
	if e.recorder == nil {
		e.Block(w)
		return
	}
	t := e.noteWait(reqs...)
	e.Block(w)
	e.noteWaited(t, reqs...)
}

// noteWait comes before a goroutine blocks for some of reqs, which have their waiter.
// It returns what noteWaited takes afterwards.
func (e *Engine) noteWait(reqs ...Request) *recorder.Track {
	var need recorder.Need
	for _, q := range reqs {
		if r := q.r; r != nil && r.engine == e && q.live() {
			if r.awaiting.until = 0; r.state == receiving || r.state == complete {
				r.awaiting.until = 1 // long ago
			} else if need.Kind == 0 {
				need = e.needOf(r)
			}
		}
	}
	return recorder.Current().Await(need)
}

// noteWaited puts the wait down to the request whose peer was the last.
func (e *Engine) noteWaited(t *recorder.Track, reqs ...Request) {
	last := awaiting{need: t.Need()}
	for _, q := range reqs {
		if r := q.r; r != nil && r.engine == e && q.live() && r.state == complete && r.awaiting.until > last.until {
			last = r.awaiting
		}
	}
	t.Awaited(last.need, last.until)
}
