package rma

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
// calls awaiting(0). Only waits that are already slow pay for this.
func (t *target) awaiting(n Need) { t.awaited.Store(uint32(n)) }

func (h hold) need() Need {
	if h == heldExclusive {
		return ExclusiveLock
	}
	return SharedLock
}

// Inspect describes a hang: what this rank waits for, and the locks and calls of
// Complete that it owes.
func (w *Window) Inspect() (wants, owes []Claim) {
	_ = w.change(func(e *epochs) error { // a closed window has neither
		allBelow := 0 // LockAll has the locks of the ranks below this
		if e.access == lockedAll && e.holdAll == heldShared {
			allBelow = len(w.targets)
		}
		for i := range w.targets {
			if n := Need(w.targets[i].awaited.Load()); n != 0 {
				if wants = append(wants, Claim{n, w.peer(i)}); n == SharedLock && e.access == changing {
					allBelow = i
				}
			}
		}
		for i := range w.targets {
			t := &w.targets[i]
			if t.hold >= heldShared || i < allBelow {
				owes = append(owes, Claim{t.hold.need(), w.peer(i)})
			}
			if t.posts.Load() != t.starts || e.access == started && t.open.Load() != 0 {
				owes = append(owes, Claim{CompleteCall, w.peer(i)})
			}
		}
		return nil
	})
	return wants, owes
}
