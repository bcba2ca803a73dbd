package profile

import "github.com/tandem-mpi/tandem/internal/sys/recorder"

// An envelope's messages are received in the order of their sends, which pairs their ends.
// It has their size too, since a short message may be complete before a long one that it follows.
type envelope struct {
	context   uint64
	from, to  int
	tag, size int64
}

func envelopeOf(rank int, s recorder.Span) envelope {
	if s.Kind == recorder.Sent {
		return envelope{s.Key, rank, int(s.Peer), s.Number, s.To}
	}
	return envelope{s.Key, int(s.Peer), rank, s.Number, s.To}
}

// A route has the messages of one envelope.
type route struct {
	sent     []int64 // when
	received int
	first    int // the id of the first arrow, or 0 until one is drawn
	// How many of their ends have been drawn.
	tails, heads int
}

// arrows pairs the ends of messages. It must be told of all, before it is asked for any.
type arrows struct {
	routes map[envelope]*route
	ids    int
}

func (a *arrows) note(rank int, s recorder.Span) {
	e := envelopeOf(rank, s)
	r := a.routes[e]
	if r == nil {
		r = new(route)
		a.routes[e] = r
	}
	if s.Kind == recorder.Sent {
		r.sent = append(r.sent, s.From)
	} else {
		r.received++
	}
}

// next returns the id of the arrow that s is an end of, and when that was sent. The id is 0
// if the other end is not in the trace.
func (a *arrows) next(rank int, s recorder.Span) (id int, sent int64) {
	r := a.routes[envelopeOf(rank, s)]
	if r == nil { // the rank is still running
		return 0, 0
	}
	drawn, pairs := &r.heads, min(len(r.sent), r.received)
	if s.Kind == recorder.Sent {
		drawn = &r.tails
	}
	if *drawn >= pairs {
		return 0, 0
	}
	if r.first == 0 {
		r.first, a.ids = a.ids+1, a.ids+pairs
	}
	*drawn++
	return r.first + *drawn - 1, r.sent[*drawn-1]
}
