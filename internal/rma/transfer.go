package rma

import (
	"cmp"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A transfer is one request on a link, from its issue until it is retired.
type transfer struct {
	header header
	// message is the header, the target's wire form, and the data if it is short.
	message      []byte
	data, result datatype.Buffer

	// If region is set, a device is to move local to or from the byte at in it.
	region *region
	local  []byte
	at     int

	// link.mu guards these.
	link    *link
	next    *transfer
	promise p2p.Promise
	waiting int // for how many of the engine's requests
	err     error
	done    bool
}

var transfers = sync.Pool{New: func() any { return new(transfer) }}

func newTransfer(h header) *transfer {
	x := transfers.Get().(*transfer)
	x.header, x.message = h, h.append(x.message)
	return x
}

func (x *transfer) recycle() {
	if cap(x.message) <= 2*maxRequest {
		*x = transfer{message: x.message[:0]}
		transfers.Put(x)
	}
}

// operate sends an operation on its way to a region that no CPU here can reach.
func (l *link) operate(o *Operation, a *attempt, r *region, wanted bool) (p2p.Request, error) {
	if err := l.throttle(); err != nil {
		return p2p.Request{}, err
	}
	x := newTransfer(header{Kind: o.Kind, Op: a.id, Offset: a.target.Origin, Count: o.Count, Size: o.Origin.Size() + o.Compare.Size()})
	h := &x.header
	switch {
	case o.Kind <= Get && a.contiguous():
		h.Elem, h.Offset, h.Count = datatype.Byte, a.lo, a.size
	case o.Type.Predefined():
		h.Elem = o.Type.Kind()
	default:
		if x.message = o.Type.AppendWire(x.message); len(x.message)-headerSize > maxLayout {
			return p2p.Request{}, mpierr.Type.Errorf("the description of the target's datatype passes the limit of %d bytes; split the operation", maxLayout)
		}
		h.Layout = uint32(len(x.message) - headerSize)
	}

	local, flat := a.local(o)
	if r.reach.Access == transport.DeviceAccess && flat && a.contiguous() {
		x.region, x.local, x.at = r, local, a.lo-r.base
	}
	if len(x.message) > maxRequest-2*maxElement {
		h.Flags |= layoutApart
	}
	if end := len(x.message); o.Kind == CompareAndSwap || end+h.Size <= maxRequest && x.region == nil {
		x.message = append(x.message, make([]byte, h.Size)...)
		o.Compare.Pack(x.message[end+o.Origin.Pack(x.message[end:], 0):], 0)
	} else if h.Size != 0 {
		h.Flags |= dataApart
		x.data = o.Origin
	}
	if o.Kind.fetches() {
		h.Flags |= wantsReply
		x.result = o.Result
	}
	return l.issue(x, wanted)
}

// launch starts x. It is entered with the link's mutex held, and releases that.
func (x *transfer) launch() {
	l, w := x.link, x.link.w
	if x.region != nil {
		l.mu.Unlock()
		move := w.engine.Write
		if x.header.Kind == Get {
			move = w.engine.Read
		}
		move(x.local, w.peer(l.rank), x.region.remote, x.at).Follow((*deviceTransfer)(x))
		return
	}

	h := x.header
	started := make([]p2p.Request, 0, 4)
	if h.Flags&wantsReply != 0 {
		started = append(started, w.receive(&x.result, l.rank, forReplies))
	}
	h.append(x.message[:0])
	request, layout := datatype.Bytes(x.message), datatype.Buffer{}
	if h.Flags&layoutApart != 0 {
		end := headerSize + int(h.Layout)
		layout = datatype.Bytes(x.message[headerSize:end])
		request = datatype.Bytes(append(x.message[:headerSize:headerSize], x.message[end:]...))
	}
	started = append(started, w.send(&request, l.rank, forRequests, 0))
	if h.Flags&layoutApart != 0 {
		started = append(started, w.send(&layout, l.rank, forParts, 0))
	}
	if h.Flags&dataApart != 0 {
		started = append(started, w.send(&x.data, l.rank, forParts, 0))
	}
	switch {
	case h.Kind == kindPing || h.Kind == kindUnlock:
		l.unconfirmed = false
	case h.Kind <= CompareAndSwap && h.Flags&wantsReply == 0:
		l.unconfirmed = true
	}
	x.waiting = len(started)
	l.mu.Unlock()
	for _, q := range started {
		q.Follow(x)
	}
}

// Completed takes the result of one of x's sends, or of its receive.
func (x *transfer) Completed(status p2p.Status, err error) {
	l := x.link
	if status.Tag > 0 {
		err = l.refused(status.Tag)
	}
	l.mu.Lock()
	x.err = cmp.Or(x.err, err)
	x.waiting--
	last := x.waiting == 0
	l.mu.Unlock()
	if last {
		l.retire(x)
	}
}

// A deviceTransfer is a transfer while a device moves its bytes.
type deviceTransfer transfer

// Completed falls back to messages if the device could not do the work.
func (d *deviceTransfer) Completed(_ p2p.Status, err error) {
	x := (*transfer)(d)
	if err == nil {
		x.link.retire(x)
		return
	}
	x.link.mu.Lock()
	x.region = nil
	x.header.Flags |= wantsReply // a flush may be waiting already, and would not ask
	x.launch()
}
