package transport

import "time"

// A Burier is a Transport that can outlive a peer.
type Burier interface {
	// Bury is for a peer whose process has ended, at whatever instruction. It delivers
	// what the peer had sent, takes back what it held, and drops the Reads and Writes
	// on it. Once it reports done, it tells the Receiver nothing more of that peer,
	// and touches no memory for it. Until then it is called again and again, with the
	// time since the first call.
	Bury(peer int, waited time.Duration) (done bool)
}

// Bury makes a Link a Burier.
func (l *Link) Bury(peer int, waited time.Duration) (done bool) {
	b, ok := l.Transport.(Burier)
	return !ok || b.Bury(l.ranks[peer], waited)
}
