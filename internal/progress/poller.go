package progress

import "slices"

// A Poller is a service that peers use if this rank happens to be polling, and do
// without otherwise. So it is no pending work, and rings no bell. Poll is called
// with the lock held, and reports whether it did anything.
type Poller interface{ Poll() bool }

// AddPoller has p polled until RemovePoller. Pollers take turns, one in each round,
// so that a round costs the same however many there are.
func (l *Loop) AddPoller(p Poller) {
	l.Lock()
	defer l.Unlock()
	l.pollers = append(l.pollers, p)
}

// RemovePoller returns once p is polled no more.
func (l *Loop) RemovePoller(p Poller) {
	l.Lock()
	defer l.Unlock()
	l.pollers = slices.DeleteFunc(l.pollers, func(other Poller) bool { return other == p })
}

func (l *Loop) pollNext() bool {
	if l.nextPoller++; l.nextPoller >= len(l.pollers) {
		l.nextPoller = 0
	}
	return l.pollers[l.nextPoller].Poll()
}
