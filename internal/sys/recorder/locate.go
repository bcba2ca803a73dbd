package recorder

import "github.com/tandem-mpi/tandem/internal/sys/callsite"

// What a step leads to, besides the number of a site.
const (
	nowhere = -1 // the program has not made this call
	further = -2
)

// A step is what is known of the stacks that begin alike. Its key is a hash of their
// return addresses so far, and never 0.
type step struct {
	key  uint64
	site int32
}

// A stepTable is a hash table that is at most half full, and quicker than a map.
type stepTable struct {
	slots []step
	used  int
}

// find returns the slot that has key, or would.
func (t *stepTable) find(key uint64) *step {
	for i := key >> 40; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (t *stepTable) add(s step) {
	if t.used++; 2*t.used > len(t.slots) {
		old := t.slots
		t.slots = make([]step, 2*len(old))
		for _, s := range old {
			if s.key != 0 {
				*t.find(s.key) = s
			}
		}
	}
	*t.find(s.key) = s
}

// locate follows the frame pointers to the program's call. runtime.Callers would take 20 times as long.
func (t *Track) locate(first *frame) int32 {
	var key uint64
	for f := first; f != nil; f = f.caller {
		key = (key+uint64(f.returns))*golden | 1
		s := t.steps.find(key)
		site := s.site
		if s.key == 0 {
			site = t.learn(key, first, f)
		}
		if site != further {
			return site
		}
	}
	return nowhere
}

func (t *Track) learn(key uint64, first, last *frame) int32 {
	r := t.r
	r.mu.Lock()
	defer r.mu.Unlock()
	n, known := r.steps[key]
	if !known {
		var site callsite.Site
		for f := first; f != last; f = f.caller {
			site.Climb(f.returns)
		}
		switch site.Climb(last.returns) {
		case callsite.Found:
			n = r.number(Name{Site: site})
		case callsite.Within:
			n = further
		case callsite.Top:
			n = nowhere
		}
		r.steps[key] = n
	}
	t.steps.add(step{key, n})
	t.inside.Store(0) // for the race detector, if no call follows
	return n
}
