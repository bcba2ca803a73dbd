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
	key   uint64
	site  *site
	leads int32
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

// near returns the fourth frame, and the key of the stack up to there. The program's call is
// no further from a short call's hook, and too long a key only gives a site several steps.
func (f *frame) near() (last *frame, key uint64) {
	key = f.extend(0)
	for i := 0; i < 3 && f.caller != nil; i++ {
		f = f.caller
		key = f.extend(key)
	}
	return f, key
}

func (f *frame) extend(key uint64) uint64 { return (key+uint64(f.returns))*golden | 1 }

// locate follows the frame pointers on from last to the program's call, and returns nil
// if there is none. runtime.Callers would take 20 times as long.
func (t *Track) locate(first, last *frame, key uint64) *site {
	for {
		s := *t.steps.find(key)
		if s.key == 0 {
			if s = (step{key: key, leads: t.r.learn(key, first, last)}); s.leads >= 0 {
				s.site = t.siteOf(s.leads)
			}
			t.steps.add(s)
			t.inside.Store(0) // for the race detector, if no call follows
		}
		if last = last.caller; s.leads != further || last == nil {
			return s.site
		}
		key = last.extend(key)
	}
}

func (r *Recorder) learn(key uint64, first, last *frame) int32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	n, known := r.steps[key]
	if !known {
		var site callsite.Site
		reached := callsite.Within
		for f := first; reached == callsite.Within && f != last.caller; f = f.caller {
			reached = site.Climb(f.returns)
		}
		switch reached {
		case callsite.Found:
			n = r.number(Name{Site: site})
		case callsite.Within:
			n = further
		case callsite.Top:
			n = nowhere
		}
		r.steps[key] = n
	}
	return n
}
