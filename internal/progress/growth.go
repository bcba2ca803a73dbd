package progress

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/transport"
)

// AddTransport starts a transport, which delivers to r. A Shared one brings a new
// bell, so it must come before any network.
func (l *Loop) AddTransport(t transport.Transport, r transport.Receiver) {
	l.transports = append(l.transports, t)
	if s, ok := t.(transport.Shared); ok {
		l.bell.Ring() // those that sleep on the old one look again
		l.bell.WakeUp()
		l.bell, l.armed, l.hinted = s.Bell(), unarmed, false
	} else {
		l.standing++ // no peer can send a wake-up through it
		l.pending++
	}
	l.Recount()
	if t.Start(r, l.bell); l.armed != unarmed {
		t.Arm()
	}
}

// RemoveTransport ends the polls of a network.
func (l *Loop) RemoveTransport(t transport.Transport) {
	t.Disarm()
	l.transports = slices.DeleteFunc(l.transports, func(other transport.Transport) bool { return other == t })
	l.standing--
	l.pending--
}

// Recount follows a change of this rank's neighbours.
func (l *Loop) Recount() {
	if s, ok := l.transports[0].(transport.Shared); ok {
		l.oversubscribed.Store(s.Oversubscribed())
		l.spins = !s.Oversubscribed()
	}
	l.plainStores = l.plainStores || !l.Oversubscribed()
}
