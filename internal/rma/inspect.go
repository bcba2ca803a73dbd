package rma

import "sync/atomic"

// A Need is something that a rank can wait for in a window, or keep others waiting for.
type Need uint32

// The needs.
const (
	SharedLock Need = 1 + iota
	ExclusiveLock
	PostCall     // the target's Post
	CompleteCall // an origin's Complete
)

// A Claim is a need with its target, as a rank of the world.
type Claim struct {
	Need   Need
	Target int
}

// awaiting notes for Inspect that a goroutine waits for something of t, until it
// calls awaiting(0).
func (t *target) awaiting(n Need) { storeRelease(&t.awaited, uint32(n)) }

func (h hold) need() Need {
	if h == heldExclusive {
		return ExclusiveLock
	}
	return SharedLock
}

// Inspect describes a hang: what this rank waits for, and the locks and calls of
// Complete that it owes. tested says that the program polls with some window's Test.
func (w *Window) Inspect(tested bool) (wants, owes []Claim) {
	if w.enter() != nil { // a closed window has neither
		return nil, nil
	}
	defer w.mu.Unlock()
	if tested && w.epochs.exposed {
		wants = append(wants, Claim{CompleteCall, w.peer(w.self.rank)})
	}
	for i := range w.targets {
		t, at := &w.targets[i], w.peer(i)
		switch n := Need(atomic.LoadUint32(&t.awaited)); n {
		case 0:
		case CompleteCall:
			wants = append(wants, Claim{n, w.peer(w.self.rank)})
		default:
			wants = append(wants, Claim{n, at})
		}
		if t.in.posts.Load() != t.starts || w.epochs.access == started && atomic.LoadUint32(&t.open) != 0 {
			owes = append(owes, Claim{CompleteCall, at})
		}
	}
	for i, t := range w.mates {
		if t.hold >= heldShared || i < w.epochs.heldAll {
			owes = append(owes, Claim{t.hold.need(), w.peer(t.rank)})
		}
	}
	for l := w.links.Load(); l != nil; l = l.next {
		l.mu.Lock()
		if l.hold != unheld && !l.asking {
			owes = append(owes, Claim{l.hold.need(), w.peer(l.t.rank)})
		}
		l.mu.Unlock()
	}
	return wants, owes
}
