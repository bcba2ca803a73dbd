package rma

import (
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A window's contexts. A request is a message of one or more records, and gets at
// most one reply, which holds what they fetched. A refusal is empty.
const (
	forRequests = comm.Owner + iota
	forParts    // what did not fit in a request
	forReplies
	forGrants // the replies to requests that start with a lock, which must hold up no others
)

// A reply's tag is an error class, or lostTag plus the rank that keeps a lock for ever.
const lostTag = 1 << 16

// The records that are not operations.
const (
	kindPing     = CompareAndSwap + 1 + iota // look at the lock's queue
	kindLock                                 // do the rest of the request once the hold in Count is granted
	kindUnlock                               // give back the hold in Count
	kindLose                                 // the sender has entered Finalize with the hold in Count
	kindPost                                 // the sender has posted
	kindComplete                             // the sender has completed
	kindAsk                                  // which region holds Count bytes at Offset?
	kindForget                               // the sender's region at Offset is gone
)

// A header's flags. Those of a request's first record hold for all of it.
const (
	// wantsReply is answered once the request is done. The reply also reports a
	// refusal of an earlier request that wanted none.
	wantsReply = 1 << iota
	// apart marks a request of one record, whose layout and data follow as
	// messages of their own, and whose reply has any length.
	apart
)

// A header starts each record. The wire form of the target's type follows it, and
// then the data. Like data, it travels in the machine's own representation.
type header struct {
	Flags  uint8
	Kind   Kind
	Op     reduce.ID
	Elem   datatype.Kind // the target's type, if there is no wire form
	Layout uint32        // the bytes of the wire form
	Offset int           // of the target buffer, in bytes of the window
	Count  int
	Size   int // the bytes of data
}

const (
	headerSize = 32
	// maxRequest bounds a request and its reply, unless they are apart. It is the
	// size of the receive that each server keeps posted.
	maxRequest = 32 << 10
	// maxLayout bounds a type's wire form, and so what a request can make the
	// target allocate before it has been checked.
	maxLayout = 1 << 30
)

// The requests that are only signals.
var (
	pingMessage = (&header{Kind: kindPing}).append(nil)
	postMessage = (&header{Kind: kindPost}).append(nil)
)

func (h *header) append(dst []byte) []byte { return append(dst, datatype.AsBytes([]header{*h})...) }

// parse leaves h of no kind if src is too short.
func (h *header) parse(src []byte) (rest []byte) {
	var one [1]header
	if len(src) >= headerSize {
		rest = src[copy(datatype.AsBytes(one[:]), src):]
	}
	*h = one[0]
	return rest
}

func (w *Window) send(b *datatype.Buffer, rank int, use comm.Use, tag int) p2p.Request {
	return w.engine.Isend(b, w.peer(rank), w.comm.Envelope(use, w.comm.Rank, tag), p2p.Urgent)
}

func (w *Window) sendBytes(message []byte, rank int, use comm.Use, tag int) p2p.Request {
	b := datatype.Bytes(message)
	return w.send(&b, rank, use, tag)
}

func (w *Window) receive(b *datatype.Buffer, rank int, use comm.Use) p2p.Request {
	tag := 0
	if use >= forReplies {
		tag = p2p.AnyTag
	}
	return w.engine.Irecv(b, w.comm.Envelope(use, rank, tag))
}
