package p2p

import "github.com/tandem-mpi/tandem/internal/progress"

// maxInspected bounds the lists of a Snapshot, so that a flood does not make the report one.
const maxInspected = 256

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

// Inspect describes a hang.
func (e *Engine) Inspect() (s Snapshot) {
	e.Lock()
	defer e.Unlock()
	stacks := e.Stacks()
	if stacks == nil {
		return s
	}
	tasks := map[*progress.Waiter][]progress.Task{}
	operations := map[*progress.Waiter][]Operation{}
	for r := range e.unfinished {
		op, ok := r.operation()
		w := r.waiter
		if r.task != nil && len(tasks[w]) < maxInspected {
			tasks[w] = append(tasks[w], r.task)
		}
		if c, is := r.callback.(Promiser); ok && is && c.Promised().live() {
			w, op.Indirect = c.Promised().r.waiter, true
		}
		if ok && len(operations[w]) < maxInspected {
			operations[w] = append(operations[w], op)
		}
	}
	s.Background = operations[nil]
	for w, stack := range stacks {
		s.Blocked = append(s.Blocked, Blocked{Stack: stack, Operations: operations[w], Tasks: tasks[w], Condition: w.Condition()})
	}
	for l := e.unexpected.order.Head(); l != nil && len(s.Unexpected) < maxInspected; l = l.Next() {
		m := l.Owner
		s.Unexpected = append(s.Unexpected, Operation{Peer: m.from.rank, Envelope: m.key.envelope(), Bytes: m.size})
	}
	return s
}

func (r *request) operation() (op Operation, ok bool) {
	op = Operation{Envelope: r.key.envelope(), Bytes: r.size}
	switch r.state {
	case queued, sending, sentRTS, selfSent:
		op.Send, op.Peer = true, r.peer.rank
	case posted:
		op.Peer = AnySource
	case probing:
		op.Peer, op.Bytes = AnySource, 0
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
