package recorder

import (
	"math/bits"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

const (
	golden = 0x9e3779b97f4a7c15
	// Polls at one site that follow each other within this many nanoseconds are one event.
	pollGap = 20_000
)

// A Track holds the calls of one goroutine, and later of any that the runtime makes
// from its remains. Only that goroutine uses it, so it needs no lock. The methods
// with which a call ends or waits do nothing on a nil Track.
type Track struct {
	r         *Recorder
	goroutine uintptr
	number    uint32
	inside    atomic.Uint64 // 1 in a call; atomic so that the race detector sees the track change hands

	call, wait *Span // in the part, with counts for times
	site       *site
	calls      int64 // that the call stands for
	due        int64 // the count of the next tick
	mark       int64 // where the next wait would begin
	event      *Span // the call, in the trace
	lastEvent  *Span // the same, unless a message has followed it

	steps stepTable
	sites []*site
	peers [2][]*Counter // Sent, then Received
	sizes [65]*Counter
}

type site struct {
	*Counter
	number uint32
	polls  bool
	// Most sites move the same to the same peer each time.
	direction      Kind
	peer, size     int
	byPeer, bySize *Counter
}

// Track returns the calling goroutine's.
func (r *Recorder) Track() *Track {
	g := goroutine.ID()
	if t := r.slot(g).Load(); t != nil && t.goroutine == g {
		return t
	}
	return r.findTrack(g)
}

func (r *Recorder) slot(g uintptr) *atomic.Pointer[Track] { return &r.recent[uint64(g)*golden>>56] }

func (r *Recorder) findTrack(g uintptr) *Track {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tracks[g] == nil {
		open := view[Span](r.claim(openArea, 2*sizeOf[Span]()))
		if open == nil {
			open = make([]Span, 2)
		}
		r.tracks[g] = &Track{r: r, goroutine: g, number: uint32(len(r.tracks)), call: &open[0], wait: &open[1], steps: stepTable{slots: make([]step, 16)}}
	}
	r.slot(g).Store(r.tracks[g])
	return r.tracks[g]
}

// Enter begins a call of the program's, which it finds on the stack. It returns nil if
// nothing is being recorded, the goroutine is in a call already, or it is the library's own.
//
// A short call cannot afford to defer Leave, and calls itself again instead. It asks [On]
// first: the compiler would join Enter's two ways, and cost it two jumps to part them again.
func Enter() *Track {
	if active.Load() == nil {
		return nil
	}
	return enter()
}

//go:noinline
func enter() *Track {
	r := active.Load()
	if r == nil {
		return nil
	}
	g, own := here()
	t := r.slot(g).Load() // Track, without its call
	if t == nil || t.goroutine != g {
		t = r.findTrack(g)
	}
	if t.Inside() {
		return nil
	}
	// The counter waits for earlier loads, and the call's own work overlaps with later ones.
	var now int64
	if r.clock.fromCPU { // Now, without its call
		now = readCounter()
	} else {
		now = r.clock.sinceEpoch()
	}
	f, key := own.near()
	s := t.steps.find(key).site // locate, without its call
	if s == nil {
		if s = t.locate(own, f, key); s == nil {
			return nil
		}
	}
	if t.begin(s, now); r.tracing {
		t.trace()
	}
	return t
}

// Current returns the calling goroutine's track if that is in a call, and else nil.
func Current() *Track {
	if r := active.Load(); r != nil {
		if t := r.Track(); t.Inside() {
			return t
		}
	}
	return nil
}

// Inside reports whether a call has begun.
func (t *Track) Inside() bool { return t.inside.Load() != 0 }

// Begin begins a call at the site with that number, at a count.
func (t *Track) Begin(site int32, at int64) {
	if t.begin(t.siteOf(site), at); t.r.tracing {
		t.trace()
	}
}

func (t *Track) begin(s *site, at int64) {
	spin.StoreRelease(&t.inside, 1)
	c := t.call
	t.site, t.calls, t.mark = s, 1, at
	c.From, c.Name, c.Peer, c.Kind = at, s.number, Unknown, Call
}

// Repeats are calls that were just like one before them. Their times are counts.
type Repeats struct{ Count, Time, Longest int64 }

// Repeat follows Begin, and makes the call stand for its repeats too.
func (t *Track) Repeat(r Repeats) {
	s := t.site
	t.calls, s.Count, s.Time, s.Longest = 1+r.Count, s.Count+r.Count, s.Time+r.Time, max(s.Longest, r.Longest)
}

func (t *Track) siteOf(n int32) *site {
	if int(n) >= len(t.sites) || t.sites[n] == nil {
		t.sites = reaching(t.sites, int(n))
		t.r.mu.Lock()
		t.sites[n] = &site{Counter: t.r.counter(Call, int(n)), number: uint32(n), polls: t.r.polls[n]}
		t.r.mu.Unlock()
	}
	return t.sites[n]
}

func reaching[T any](list []T, index int) []T {
	return append(list, make([]T, max(index+1-len(list), 0))...)
}

func (t *Track) trace() {
	c := t.call
	if e := t.lastEvent; e != nil && e.Name == c.Name && t.site.polls && c.From-e.To < pollGap {
		e.Number++
	} else {
		t.lastEvent = t.r.event(Span{From: c.From, Need: Need{Kind: Call, Number: 1}, Name: c.Name, Track: t.number})
	}
	t.event = t.lastEvent
}

// Leave ends the call now.
func (t *Track) Leave() {
	if t != nil {
		t.leave()
	}
}

func (t *Track) leave() {
	var now int64
	switch {
	case !t.Inside():
		return
	case t.r.clock.fromCPU: // as in enter
		now = readCounter()
	default:
		now = t.r.clock.sinceEpoch()
	}
	if now < t.due && t.event == nil {
		t.end(now)
	} else {
		t.End(now)
	}
}

// Leave is [Track.Leave] for a call that returns a result.
func Leave[T any](t *Track, result T) T {
	if t != nil {
		t.leave()
	}
	return result
}

// End ends the call at a count.
func (t *Track) End(at int64) {
	if c := t.call; at >= t.due {
		t.endWait(at)
		t.due = t.r.sample(Span{From: c.From, To: at, Need: c.Need, Name: c.Name})
	}
	if t.event != nil {
		t.event.To = at
	}
	t.end(at)
}

func (t *Track) end(at int64) {
	t.site.add(max(at-t.call.From, 0))
	t.call.Kind, t.wait.Kind = 0, 0
	spin.StoreRelease(&t.inside, 0)
}

// Moved counts a message or a one-sided transfer that the call has started.
func (t *Track) Moved(direction Kind, peer, size int) {
	s := t.site
	if s.peer != peer || s.size != size || s.direction != direction {
		t.aim(direction, peer, size)
		return
	}
	t.call.Peer = int32(peer)
	t.carry(s.byPeer, size)
	t.carry(s.bySize, size)
	s.Bytes += t.calls * int64(size)
}

// aim is Moved for what differs from the site's last.
func (t *Track) aim(direction Kind, peer, size int) {
	s := t.site
	s.direction, s.peer, s.size, s.byPeer, s.bySize = direction, peer, size, t.peerCounter(direction, peer), t.sizeCounter(size)
	t.Moved(direction, peer, size)
}

// Handled counts a buffer of a collective.
func (t *Track) Handled(size int) {
	t.site.Bytes += t.calls * int64(size)
	t.carry(t.sizeCounter(size), size)
}

// Carried counts a block of a collective that goes to a process.
func (t *Track) Carried(peer, size int) { t.carry(t.peerCounter(Sent, peer), size) }

func (t *Track) carry(c *Counter, size int) {
	c.Count += t.calls
	c.Bytes += t.calls * int64(size)
}

func (t *Track) sizeCounter(size int) *Counter {
	n := bits.Len(uint(size))
	if t.sizes[n] == nil {
		t.sizes[n] = t.r.counter(Sized, n)
	}
	return t.sizes[n]
}

// peerCounter is for what is Sent to a process, or Received from its window. Guests from other worlds share one.
func (t *Track) peerCounter(direction Kind, peer int) *Counter {
	list, peer := &t.peers[direction-Sent], min(peer, t.r.size)
	if peer >= len(*list) || (*list)[peer] == nil {
		*list = reaching(*list, peer)
		(*list)[peer] = t.r.counter(direction, peer)
	}
	return (*list)[peer]
}
