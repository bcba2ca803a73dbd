package p2p

// A table holds the requests that are under way, other than those which wait to be
// matched, and gives each an id that names it on the wire: its slot and that slot's
// generation. So a late message for an earlier request finds nothing.
type table struct {
	slots []slot
	free  uint32 // the first free slot plus one, or 0
}

type slot struct {
	request    *request
	generation uint32
	next       uint32 // as table.free
}

func (t *table) add(r *request) {
	if t.free == 0 {
		t.slots = append(t.slots, slot{})
		t.free = uint32(len(t.slots))
	}
	s := &t.slots[t.free-1]
	r.id, r.tracked = uint64(t.free-1)<<32|uint64(s.generation), true
	s.request, t.free = r, s.next
}

func (t *table) remove(r *request) {
	s := &t.slots[r.id>>32]
	s.request, r.tracked = nil, false
	s.generation++
	s.next, t.free = t.free, uint32(r.id>>32)+1
}

// newActive returns a request that is in the table.
func (e *Engine) newActive(s state) *request {
	r := e.newRequest(s)
	e.active.add(r)
	return r
}

func (e *Engine) byID(id uint64, want state) *request {
	if i := id >> 32; i < uint64(len(e.active.slots)) {
		if r := e.active.slots[i].request; r != nil && r.id == id && r.state == want {
			return r
		}
	}
	return nil
}

// unfinished yields every request that is not complete. The loop must not change them.
func (e *Engine) unfinished(yield func(*request) bool) {
	for _, q := range [...]*postedQueue{&e.posted, &e.probes} {
		for l := q.order.Head(); l != nil; l = l.Next() {
			if !yield(l.Owner) {
				return
			}
		}
	}
	for _, s := range e.active.slots {
		if s.request != nil && !yield(s.request) {
			return
		}
	}
}
