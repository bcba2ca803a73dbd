package notice

import (
	"slices"
	"sync"
)

// A Log holds each notice once, and passes it on to its followers. A slow follower
// delays neither the others nor Add. The zero Log is empty, and safe for concurrent use.
type Log struct {
	mu        sync.Mutex
	notices   []Notice
	known     map[Notice]bool
	followers map[*follower]bool // true while a goroutine serves it
}

type follower struct {
	tell    func(Notice)
	next    int // an index into Log.notices
	serving sync.WaitGroup
}

// Add records a notice, unless it is known.
func (l *Log) Add(n Notice) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known[n] {
		return
	}
	if l.known == nil {
		l.known = map[Notice]bool{}
	}
	l.notices, l.known[n] = append(l.notices, n), true
	for f := range l.followers {
		l.wake(f)
	}
}

// Has reports whether a notice was added.
func (l *Log) Has(n Notice) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.known[n]
}

// First returns the first notice of a kind.
func (l *Log) First(kind Kind) (Notice, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.notices, func(n Notice) bool { return n.Kind == kind }); i >= 0 {
		return l.notices[i], true
	}
	return Notice{}, false
}

// Follow has tell called with every notice, the earlier ones too, in order and one
// at a time. Once stop has returned, tell is not running; so tell must not call it.
func (l *Log) Follow(tell func(Notice)) (stop func()) {
	f := &follower{tell: tell}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.followers == nil {
		l.followers = map[*follower]bool{}
	}
	l.followers[f] = false
	l.wake(f)
	return func() {
		l.mu.Lock()
		delete(l.followers, f)
		l.mu.Unlock()
		f.serving.Wait()
	}
}

// wake starts a follower's goroutine if there is work for one. The caller holds mu.
func (l *Log) wake(f *follower) {
	if l.followers[f] || f.next == len(l.notices) {
		return
	}
	l.followers[f] = true
	f.serving.Go(func() {
		for n, ok := l.take(f); ok; n, ok = l.take(f) {
			f.tell(n)
		}
	})
}

func (l *Log) take(f *follower) (Notice, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.followers[f] { // It has been stopped.
		return Notice{}, false
	}
	if f.next == len(l.notices) {
		l.followers[f] = false
		return Notice{}, false
	}
	f.next++
	return l.notices[f.next-1], true
}
