package transport

// A Link is a network transport that was opened when two groups met, as for a job
// of their members. It turns that job's ranks into this process's indices and back,
// so a network transport needs to know nothing of growth.
type Link struct {
	Transport
	ranks     map[int]int // by index, of the guests that it serves
	processes []int       // by rank; unserved for the rest
	receiver  Receiver
	lost      func(peer int, err error)
}

const unserved = -1

// NewLink wraps a transport of so many ranks, which is not yet started. It serves the
// guests in ranks, which maps their indices to their ranks, and keeps that map. It
// calls lost in place of the Receiver's Fail.
func NewLink(t Transport, size int, ranks map[int]int, lost func(peer int, err error)) *Link {
	l := &Link{Transport: t, ranks: ranks, processes: make([]int, size), lost: lost}
	for rank := range l.processes {
		l.processes[rank] = unserved
	}
	for peer, rank := range ranks {
		l.processes[rank] = peer
	}
	return l
}

// Start is that of Transport.
func (l *Link) Start(r Receiver, bell *Bell) {
	l.receiver = r
	l.Transport.Start((*linkReceiver)(l), bell)
}

// Reaches is that of Transport.
func (l *Link) Reaches(peer int) bool {
	_, serves := l.ranks[peer]
	return serves
}

// Endpoint is that of Transport.
func (l *Link) Endpoint(peer int) Endpoint { return l.Transport.Endpoint(l.ranks[peer]) }

// Forget drops whatever else comes from a guest, and reports whether that was the last.
func (l *Link) Forget(peer int) (unused bool) {
	l.processes[l.ranks[peer]] = unserved
	delete(l.ranks, peer)
	return len(l.ranks) == 0
}

type linkReceiver Link

func (l *linkReceiver) Deliver(rank int, h Header, size, offset int, part []byte) bool {
	return l.processes[rank] == unserved || l.receiver.Deliver(l.processes[rank], h, size, offset, part)
}

func (l *linkReceiver) DeliverWhole(rank int, h Header, data []byte) bool {
	return l.processes[rank] == unserved || l.receiver.DeliverWhole(l.processes[rank], h, data)
}

func (l *linkReceiver) Drain(rank int, h Header, size, offset int, part []byte) bool {
	return l.processes[rank] == unserved || l.receiver.Drain(l.processes[rank], h, size, offset, part)
}

func (l *linkReceiver) Target(rank int) []byte {
	if l.processes[rank] == unserved {
		return nil
	}
	return l.receiver.Target(l.processes[rank])
}

func (l *linkReceiver) Transferred(token uint64, err error) { l.receiver.Transferred(token, err) }

func (l *linkReceiver) Fail(rank int, err error) {
	if l.processes[rank] != unserved {
		l.lost(l.processes[rank], err)
	}
}
