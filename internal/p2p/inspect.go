package p2p

import (
	"runtime"
	"time"
)

const (
	// Limits of a Snapshot, so that a flood does not make the report one.
	maxInspected = 256
	maxFrames    = 48

	// stackPatience is how long Inspect waits for waiters to note their stacks.
	stackPatience = int64(time.Second)
)

// An Operation is an unfinished send or receive, a probe, or a waiting message.
type Operation struct {
	Send bool
	// Peer is a world rank, or AnySource for a receive or probe, whose
	// Envelope says whom it is from.
	Peer int
	Envelope
	Bytes int
	// Indirect means that it is waited for through a Promise.
	Indirect bool
}

// A Promiser is a Callback that works towards a Promise. Promised is called under
// the engine's lock, while the callback is pending.
type Promiser interface{ Promised() Promise }

// A Blocked is one goroutine that waits in the engine.
type Blocked struct {
	// Stack is as runtime.Callers gives it.
	Stack []uintptr
	// Operations is empty if it waits for a Condition, or for the Promise of no Promiser.
	Operations []Operation
	Condition  Condition // nil unless it is in WaitUntil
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

// Inspect describes a hang. It has each waiter note its own stack, so that the
// calls that block pay nothing for it beforehand.
func (e *Engine) Inspect() (s Snapshot) {
	e.lock()
	defer e.mu.Unlock()
	p := &e.progress
	if p.stacks != nil {
		return s
	}
	p.stacks = map[*waiter][]uintptr{}
	defer func() { p.stacks = nil }()
	for end := now() + stackPatience; len(p.stacks) < p.waiters && now() < end; {
		for !p.parked.empty() {
			e.unpark(p.parked.first())
		}
		e.rouseDriver()
		e.mu.Unlock()
		time.Sleep(time.Millisecond)
		e.lock()
	}

	operations := map[*waiter][]Operation{}
	for _, r := range e.requests {
		op, ok := r.operation()
		w := r.waiter
		if c, is := r.callback.(Promiser); ok && is && c.Promised().live() {
			w, op.Indirect = c.Promised().r.waiter, true
		}
		if ok && len(operations[w]) < maxInspected {
			operations[w] = append(operations[w], op)
		}
	}
	s.Background = operations[nil]
	for w, stack := range p.stacks {
		b := Blocked{Stack: stack, Operations: operations[w], Condition: w.condition}
		if probe, ok := w.condition.(*probe); ok {
			b.Operations, b.Condition = []Operation{{Peer: AnySource, Envelope: probe.pattern.envelope()}}, nil
		}
		s.Blocked = append(s.Blocked, b)
	}
	for l := e.unexpected.order.head; l != nil && len(s.Unexpected) < maxInspected; l = l.next {
		m := l.owner
		s.Unexpected = append(s.Unexpected, Operation{Peer: m.from.rank, Envelope: m.key.envelope(), Bytes: m.size})
	}
	return s
}

// noteStack is called by w's own goroutine, on the slow paths of a wait.
func (e *Engine) noteStack(w *waiter) {
	if stacks := e.progress.stacks; stacks != nil && stacks[w] == nil {
		stack := make([]uintptr, maxFrames)
		stacks[w] = stack[:runtime.Callers(2, stack)]
	}
}

func (r *request) operation() (op Operation, ok bool) {
	op = Operation{Envelope: r.key.envelope(), Bytes: r.size}
	switch r.state {
	case queued, sending, announced, selfSent:
		op.Send, op.Peer = true, r.peer.rank
	case posted:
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
