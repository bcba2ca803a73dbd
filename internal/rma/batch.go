package rma

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// An operation is short, and joins others in a batch, if it sends and fetches at
// most so many bytes. Up to there, a copy costs less than a message of its own.
const (
	maxShortNear = 2 << 10
	maxShortFar  = 16 << 10
)

// A batch is one request on a link, from its first record until it is retired. The
// link's mutex guards it.
type batch struct {
	link    *link
	next    *batch
	message []byte
	locks   bool // its first record asks for the lock

	// Short results arrive one after the other in reply.
	reply   []byte
	results []result

	// The parts of an operation that travels apart.
	layout       []byte
	data, result datatype.Buffer
	// If region is set, a device is to move local to or from the byte at in it.
	region *region
	local  []byte
	at     int
	loose  bool // see link.loose

	promise p2p.Promise
	waiting int // for how many of the engine's requests
	err     error
	done    bool
}

type result struct {
	datatype.Buffer
	size int
}

var batches = sync.Pool{New: func() any { return new(batch) }}

func newBatch(l *link) *batch {
	b := batches.Get().(*batch)
	b.link = l
	return b
}

func (b *batch) recycle() {
	if cap(b.layout) <= maxStage {
		clear(b.results)
		*b = batch{message: b.message[:0], reply: b.reply[:0], results: b.results[:0], layout: b.layout[:0]}
		batches.Put(b)
	}
}

func (b *batch) setFlags(flags uint8) { b.message[0] |= flags }
func (b *batch) has(flag uint8) bool  { return b.message[0]&flag != 0 }

func (b *batch) uses(mem []byte) bool {
	return b.data.Touches(mem) || b.result.Touches(mem) || slices.ContainsFunc(b.results, func(r result) bool { return r.Touches(mem) })
}

// operate sends an operation on its way to a region that no CPU here reaches. If
// wanted, it returns a request unless o's buffers are free already.
func (l *link) operate(o *Operation, a *attempt, r *region, wanted bool) (q p2p.Request, err error) {
	if issued := l.issued.Load(); issued >= l.retired.Load()+maxPending {
		if err := l.waitFor(issued - maxPending/2); err != nil {
			return q, err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	rights := l.w.rights(l.t) // again, since the end of the epoch must not miss this operation
	if rights&mayAccess == 0 {
		if err := l.w.Failure(); err != nil && l.w.closing.Load() { // it has taken the rights away
			return q, err
		}
		return q, noEpoch(l.t)
	}
	h, err := l.describe(o, a)
	if err != nil {
		return q, err
	}
	l.claim(hold(rights >> holdShift))

	fetches, limit := 0, maxShortFar
	if o.Kind.fetches() {
		fetches = a.size
	}
	if l.t.near {
		limit = maxShortNear
	}
	short := max(len(l.layout)+h.Size, fetches) <= limit
	local, flat := a.local(o)
	// A device would have to wait for the lock, which a short record need not.
	device := r.reach.Access == transport.DeviceAccess && flat && a.contiguous() && (!short || !l.asking)
	var b *batch
	if short && !device {
		if b = l.addShort(&h, o, fetches); fetches == 0 || !wanted {
			return q, nil
		}
	} else if b = l.addApart(&h, o, device); device {
		b.region, b.local, b.at = r, local, a.lo-r.base
	}
	if wanted {
		b.promise = l.w.engine.Promise()
		q = b.promise.Request
	}
	l.issue()
	return q, nil
}

// describe returns an operation's header, and leaves its layout in l.layout.
func (l *link) describe(o *Operation, a *attempt) (header, error) {
	h := header{Kind: o.Kind, Op: a.id, Offset: a.target.Origin, Count: o.Count, Size: o.Origin.Size() + o.Compare.Size()}
	switch l.layout = l.layout[:0]; {
	case o.Kind <= Get && a.contiguous():
		h.Elem, h.Offset, h.Count = datatype.Byte, a.lo, a.size
	case o.Kind == CompareAndSwap || o.Type.Predefined():
		h.Elem, h.Offset = o.Type.Kind(), a.lo
	default:
		if l.layout = o.Type.AppendWire(l.layout); len(l.layout) > maxLayout {
			l.layout = nil
			return h, mpierr.Type.Errorf("the description of the target's datatype passes the limit of %d bytes; split the operation", maxLayout)
		}
		h.Layout = uint32(len(l.layout))
	}
	return h, nil
}

func (l *link) addShort(h *header, o *Operation, fetches int) *batch {
	b := l.record(h, len(l.layout)+h.Size, fetches)
	b.message = append(b.message, l.layout...)
	end := len(b.message)
	b.message = slices.Grow(b.message, h.Size)[:end+h.Size]
	if end += o.Origin.Pack(b.message[end:], 0); o.Kind == CompareAndSwap {
		o.Compare.Pack(b.message[end:], 0)
	}
	if fetches == 0 {
		l.unconfirmed = true
	} else {
		b.setFlags(wantsReply)
		b.reply = slices.Grow(b.reply, fetches)[:len(b.reply)+fetches]
		b.results = append(b.results, result{o.Result, fetches})
	}
	return b
}

func (l *link) addApart(h *header, o *Operation, device bool) *batch {
	l.issue()
	h.Flags = apart | wantsReply
	b := l.record(h, 0, 0)
	b.layout, l.layout = l.layout, b.layout
	b.data, b.result = o.Origin, o.Result
	// The target sends a long Get's reply straight from its memory, and goes on meanwhile.
	if b.loose = device || o.Kind == Get; b.loose {
		l.loose++
	}
	return b
}

// launch starts b's transfers. It may recycle b.
func (b *batch) launch() {
	l, w, rank := b.link, b.link.w, b.link.t.rank
	if b.region != nil && w.beginMove() {
		move := w.engine.Write
		if b.result.Size() != 0 {
			move = w.engine.Read
		}
		if _, done, err := move(b.local, w.peer(rank), b.region.remote, b.at).Then((*deviceBatch)(b)); done {
			b.moved(err)
		}
		return
	}

	// The receive is posted while the request travels. The link's mutex keeps both in order.
	b.region, b.waiting = nil, 1
	b.follow(w.sendBytes(b.message, rank, forRequests, 0))
	if len(b.layout) != 0 {
		b.follow(w.sendBytes(b.layout, rank, forParts, 0))
	}
	if b.data.Size() != 0 {
		b.follow(w.send(&b.data, rank, forParts, 0))
	}
	if b.has(wantsReply) {
		into, use := b.result, forReplies
		if !b.has(apart) {
			into = datatype.Bytes(b.reply)
		}
		if b.locks {
			use, l.blocked = forGrants, true
			l.t.awaiting(b.hold().need())
		}
		b.follow(w.receive(&into, rank, use))
	}
	b.count(nil)
}

// hold returns what the first record asks of the lock.
func (b *batch) hold() hold {
	var h header
	h.parse(b.message)
	return hold(h.Count)
}

func (b *batch) follow(q p2p.Request) {
	if status, done, err := q.Then(b); !done {
		b.waiting++
	} else if b.err == nil {
		b.err = b.link.verdict(status, err)
	}
}

// Completed takes the result of one of b's sends, or of its receive.
func (b *batch) Completed(status p2p.Status, err error) {
	l := b.link
	l.mu.Lock()
	b.count(l.verdict(status, err))
	l.mu.Unlock()
	l.w.engine.Ring()
}

func (b *batch) count(err error) {
	b.err = cmp.Or(b.err, err)
	if b.waiting--; b.waiting == 0 {
		b.finish(b.err)
	}
}

// finish hands over b's results, and may recycle b.
func (b *batch) finish(err error) {
	l := b.link
	if err == nil {
		reply := b.reply
		for i := range b.results {
			r := &b.results[i]
			reply = reply[r.Unpack(reply[:r.size], 0):]
		}
	} else if l.refusal == nil {
		l.refusal = err
	}
	if b.loose {
		l.loose--
	}
	if b.locks && l.blocked {
		l.granted(err)
	}
	if !b.promise.IsNull() {
		b.promise.Fulfil(p2p.Empty, err)
	}
	b.done = true
	l.retire()
}

// A deviceBatch is a batch while a device moves its bytes.
type deviceBatch batch

func (d *deviceBatch) Completed(_ p2p.Status, err error) {
	l := d.link
	l.mu.Lock()
	(*batch)(d).moved(err)
	l.mu.Unlock()
	l.w.engine.Ring()
}

// moved falls back to messages if the device could not do the work.
func (b *batch) moved(err error) {
	b.link.w.endMove()
	if b.region = nil; err == nil {
		b.finish(nil)
	} else {
		b.launch()
	}
}
