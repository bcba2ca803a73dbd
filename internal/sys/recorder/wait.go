package recorder

// Await says that the call begins to wait, and has done since its start or its last
// wait. It returns t for Awaited, or nil if that is part of a wait for a group.
func (t *Track) Await(n Need) *Track {
	if t == nil || t.wait.Kind != 0 {
		return nil
	}
	w := t.wait
	w.From, w.Name, w.Need = t.mark, t.call.Name, n
	return t
}

// Awaited ends a wait, which has turned out to be for n until a count. After that count
// the call has moved data. With 0 it has waited until now.
func (t *Track) Awaited(n Need, until int64) {
	if t == nil {
		return
	}
	if t.mark, t.wait.Need = t.r.Now(), n; until == 0 {
		until = t.mark
	}
	t.endWait(until)
}

// Need returns what the call waits for.
func (t *Track) Need() Need {
	if t == nil || t.wait.Kind == 0 {
		return Need{}
	}
	return t.wait.Need
}

func (t *Track) endWait(at int64) {
	if w := t.wait; w.Kind != 0 && at >= t.due {
		t.r.sample(Span{From: w.From, To: at, Need: w.Need, Name: w.Name})
	}
	t.wait.Kind = 0
}

// A Gate is a series of numbered collectives, at which the same members arrive.
// Its user keeps it to one goroutine at a time.
type Gate struct {
	// Key is the same on all members, and differs from that of all other gates.
	Key     uint64
	Members int

	last, due int64 // the counts of the last arrival, and of the tick after it
}

// Open notes that nobody could arrive any earlier.
func (g *Gate) Open() {
	if r := active.Load(); r != nil {
		g.last = r.Now()
	}
}

// Identify sets the Key, from what tells a gate from others.
func (g *Gate) Identify(context uint64, tag int64, firstMember int32, members int) {
	g.Key, g.Members = ((context*golden+uint64(tag))*golden+uint64(firstMember))*golden|1, members
}

// Arrive says that the call enters a collective. It waits for the others until it ends, or enters another.
func (t *Track) Arrive(g *Gate, number uint64) {
	if t.wait.Kind != 0 {
		t.mark = t.r.Now()
		t.endWait(t.mark)
	}
	n := Need{Approach, Unknown, g.Key, int64(number)}
	if g.Members == t.r.size {
		n.Peer = Everyone
	}
	if t.mark >= g.due {
		g.due = t.r.sample(Span{From: g.last, To: t.mark, Need: n})
	}
	w := t.wait // Await, field by field, which is quicker here
	g.last, w.From, w.Name, w.Peer, w.Key, w.Number, w.Kind = t.mark, t.mark, t.call.Name, n.Peer, n.Key, n.Number, ForGroup
}
