package sm

import (
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

// module is a transport.Shared. The engine's lock guards it.
type module struct {
	// Receiving.
	receiver transport.Receiver
	queue    *fifo.QueueReader
	inboxes  []inbox // the open ones
	turn     int     // where the next poll starts: an inbox, or past them the queue
	failed   bool

	// Sending.
	pool      pool
	bounces   []bounce // those that this rank holds, the warmest last
	endpoints []*endpoint
	sends     uint64 // records since the last review of the boxes

	// Fixed once New returns.
	segment        *shm.Segment
	layout         layout
	area           area
	bell           *transport.Bell
	heap           *heap.Heap
	nodes          []int
	node           int
	ranks          []int // world ranks by local rank, ascending
	local          int
	oversubscribed bool
	boxesScarce    bool // a rank has more neighbours than boxes
	useCMA         bool
}

var _ transport.Shared = (*module)(nil)

func (t *module) Name() string { return string(param.SM) }

func (t *module) Start(r transport.Receiver, _ *transport.Bell) { t.receiver = r }

func (t *module) Reaches(peer int) bool { return t.nodes[peer] == t.node }

func (t *module) Bell() *transport.Bell { return t.bell }

func (t *module) Oversubscribed() bool { return t.oversubscribed }

// Arm has nothing to do: senders ring the bell themselves.
func (t *module) Arm() {}

func (t *module) Disarm() {}

func (t *module) Endpoint(peer int) transport.Endpoint {
	local, _ := slices.BinarySearch(t.ranks, peer)
	ep := &endpoint{t: t, local: local, area: t.layout.area(local), bell: *t.layout.bell(local)}
	var err error
	if ep.queue, err = fifo.NewQueueWriter(ep.area.queue(), slotSize); err != nil {
		panic(err) // the layout's constants are wrong
	}
	t.endpoints = append(t.endpoints, ep)
	return ep
}

// Close leaves nothing unsent: the peers keep the segment for as long as they
// map it. Its addresses stay valid, since a collective may still ring a bell.
func (t *module) Close() error {
	err := t.segment.Abandon()
	for _, ep := range t.endpoints {
		err = errors.Join(err, ep.direct.close())
	}
	return err
}
