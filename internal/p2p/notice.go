package p2p

// A noticeBoard is one context whose messages are too rare to keep a receive posted for.
type noticeBoard struct {
	context uint64
	arrived func() // nil until OnUnexpected
}

// OnUnexpected has arrived called, with the lock held, for each message in a
// context that no receive has matched. It replaces any earlier call.
func (e *Engine) OnUnexpected(context uint64, arrived func()) {
	e.Lock()
	defer e.Unlock()
	e.notices = noticeBoard{context, arrived}
	for l := e.unexpected.order.Head(); l != nil; l = l.Next() {
		e.notice(l.Owner.key)
	}
}

func (e *Engine) notice(k key) {
	if n := &e.notices; k.context == n.context && n.arrived != nil {
		n.arrived()
		e.Readied()
	}
}

// WakePeer has a neighbour poll, even if its program is computing.
func (e *Engine) WakePeer(rank int) {
	e.Lock()
	defer e.Unlock()
	if !e.closed && e.peer(rank).neighbour != nil {
		e.peer(rank).neighbour.WakeUp()
	}
}
