package p2p

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

// maxInspected bounds the lists of a Snapshot, so that a flood does not make the report one.
const maxInspected = 256

// An Operation is an unfinished send or receive, a probe, or a waiting message.
type Operation struct {
	Send bool
	// Peer is a world rank, or AnySource for a receive or probe, whose
	// Envelope says whom it is from.
	Peer int
	Envelope
}

// A Promiser is a Callback that works towards a Promise. Promised is called under
// the engine's lock, while the callback is pending.
type Promiser interface{ Promised() Promise }

// A Manner is a way to wait.
type Manner uint8

// The manners.
const (
	Blocks Manner = iota
	Polls
	Selects // on a channel from Done
)

// A Blocked is a goroutine that waits in the engine, or a site that polls or has called Done.
type Blocked struct {
	Site   callsite.Site
	Manner Manner
	// Identities are comparable, and stay the same for as long as the wait does.
	Identities []any
	// Operations is empty if it waits for a Condition, a Task, or the Promise of no Promiser.
	Operations []Operation
	Tasks      []progress.Task    // those whose requests it waits for
	Condition  progress.Condition // nil unless it is in WaitUntil
}

// A Snapshot is what an engine is waiting for.
type Snapshot struct {
	Blocked []Blocked
	// Background holds the unfinished operations that no goroutine waits for,
	// such as those of nonblocking collectives.
	Background []Operation
	// Unexpected holds the oldest messages that no receive has matched.
	Unexpected []Operation
}

// Inspect describes a hang. It takes up to a second, and only one may run at a time.
func (e *Engine) Inspect() (s Snapshot) {
	e.Lock()
	defer e.Unlock()
	survey := e.Survey()
	waits := map[any]*Blocked{} // by waiter or by site
	for w, site := range survey.Waiters {
		waits[w] = &Blocked{Site: site, Condition: w.Condition(), Identities: []any{[2]any{w, w.Epoch()}}}
	}
	tested := map[*request]*Blocked{}
	for site, subjects := range survey.Polls {
		if b := e.pollAt(site, subjects, tested); len(b.Identities) != 0 {
			waits[site] = b
		}
	}
	for r := range e.unfinished {
		op, ok := r.operation()
		owner := r
		if c, is := r.callback.(Promiser); ok && is && c.Promised().live() {
			owner = c.Promised().r
		}
		b := cmp.Or(waits[owner.waiter], tested[owner])
		if b == nil && owner.done != nil {
			b = owner.selecting(waits)
		}
		operations := &s.Background
		if b != nil {
			if operations = &b.Operations; r.task != nil && len(b.Tasks) < maxInspected {
				b.Tasks = append(b.Tasks, r.task)
			}
		}
		if ok && len(*operations) < maxInspected {
			*operations = append(*operations, op)
		}
	}
	for _, b := range waits {
		s.Blocked = append(s.Blocked, *b)
	}
	s.Unexpected = e.waitingMessages()
	return s
}

// pollAt describes a site that has polled, and enters the requests that it still
// waits for in tested. It has no identities if those have all completed.
func (e *Engine) pollAt(site callsite.Site, subjects map[any]bool, tested map[*request]*Blocked) *Blocked {
	b := &Blocked{Site: site, Manner: Polls}
	for subject := range subjects {
		if k, is := subject.(key); is {
			b.Operations = append(b.Operations, Operation{Peer: AnySource, Envelope: k.envelope()})
		} else if q := subject.(Request); e.blocks(q) {
			tested[q.r], b.Identities = b, append(b.Identities, q)
		}
	}
	slices.SortFunc(b.Operations, func(x, y Operation) int { return cmp.Or(x.Source-y.Source, x.Tag-y.Tag) })
	if len(subjects) == 0 || len(b.Operations) != 0 { // with no request, only traffic shows that it has moved on
		received := 0
		for p := range e.allPeers {
			received += int(p.traffic.ReceivedMessages)
		}
		b.Identities = append(b.Identities, [2]any{site, received})
	}
	return b
}

// selecting returns the entry of waits for the site that has called r's Done.
func (r *request) selecting(waits map[any]*Blocked) *Blocked {
	var site callsite.Site
	site.Climb(r.doneAt[:]...)
	if waits[site] == nil {
		waits[site] = &Blocked{Site: site, Manner: Selects}
	}
	b := waits[site]
	b.Identities = append(b.Identities, r.handle())
	return b
}

func (e *Engine) noteTests(reqs []Request) {
	var subjects []any
	for _, q := range reqs {
		if e.blocks(q) {
			subjects = append(subjects, q)
		}
	}
	e.NotePoll(subjects...)
}

// Unreceived takes in what has arrived, and returns the oldest messages that no receive has matched.
func (e *Engine) Unreceived() []Operation {
	e.Lock()
	defer e.Release()
	for round := 0; round < probeRounds && !e.closed; round++ {
		if !e.PollTransports() {
			break
		}
	}
	return e.waitingMessages()
}

func (e *Engine) waitingMessages() (messages []Operation) {
	for l := e.unexpected.order.Head(); l != nil && len(messages) < maxInspected; l = l.Next() {
		m := l.Owner
		messages = append(messages, Operation{Peer: m.from.rank, Envelope: m.key.envelope()})
	}
	return messages
}

func (r *request) operation() (op Operation, ok bool) {
	op = Operation{Envelope: r.key.envelope()}
	switch r.state {
	case queued, sending, sentRTS, selfSent:
		op.Send, op.Peer = true, r.peer.rank
	case posted, probing:
		op.Peer = AnySource
	case receiving:
		op.Peer, op.Source, op.Tag = AnySource, r.status.Source, r.status.Tag
	default:
		return op, false
	}
	return op, true
}

func (k key) envelope() Envelope {
	v := Envelope{Context: k.context, Source: k.source(), Tag: k.tag()}
	if k.shape()&anySource != 0 {
		v.Source = AnySource
	}
	if k.shape()&anyTag != 0 {
		v.Tag = AnyTag
	}
	return v
}
