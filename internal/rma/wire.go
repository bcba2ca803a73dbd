package rma

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A window's contexts.
const (
	forRequests = iota
	forParts    // what did not fit in a request
	forReplies  // the tag is an error class, and a refusal is empty
	forGrants   // apart from the replies, which a lock must not hold up
)

// The requests that are not operations.
const (
	kindPing     = CompareAndSwap + 1 + iota // look at the lock's queue, and report earlier refusals
	kindLock                                 // answered by a grant
	kindUnlock                               // and then as kindPing
	kindPost                                 // the sender has posted
	kindComplete                             // the sender has completed
	kindAsk                                  // which region holds Size bytes at Offset?
	kindForget                               // the sender's region at Offset is gone
)

// A header's flags.
const (
	wantsReply = 1 << iota
	exclusiveLock
	layoutApart
	dataApart
)

// A header starts each request. The wire form of the target's type follows it,
// and then the data, unless the flags say that they are messages of their own.
// Like data, it travels in the machine's own representation.
type header struct {
	Kind   Kind
	Flags  uint8
	Op     reduce.ID
	Elem   datatype.Kind // the target's type, if there is no wire form
	Layout uint32        // the bytes of the wire form
	Offset int           // of the target buffer, in bytes of the window
	Count  int
	Size   int // the bytes of data
}

const (
	headerSize = 32
	// maxRequest is the size of the receive that each server keeps posted.
	maxRequest = 4 << 10
	// maxLayout bounds a type's wire form, and so what a request can make the
	// target allocate before it has been checked.
	maxLayout = 1 << 30
)

func (h header) append(dst []byte) []byte { return append(dst, datatype.AsBytes([]header{h})...) }

// parseHeader returns a header of no kind if src is too short.
func parseHeader(src []byte) (h header, rest []byte) {
	if len(src) < headerSize {
		return h, nil
	}
	var one [1]header
	copy(datatype.AsBytes(one[:]), src)
	return one[0], src[headerSize:]
}

func (w *Window) send(b *datatype.Buffer, rank int, use uint64, tag int) p2p.Request {
	return w.engine.Isend(b, w.peer(rank), p2p.Envelope{Context: w.team.Context + use, Source: w.team.Rank, Tag: tag}, p2p.Urgent)
}

func (w *Window) receive(b *datatype.Buffer, rank int, use uint64) p2p.Request {
	tag := 0
	if use == forReplies {
		tag = p2p.AnyTag
	}
	return w.engine.Irecv(b, p2p.Envelope{Context: w.team.Context + use, Source: rank, Tag: tag})
}
