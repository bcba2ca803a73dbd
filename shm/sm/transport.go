package sm

import (
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/btl"
	"github.com/tandem-mpi/tandem/internal/heap"
	"github.com/tandem-mpi/tandem/internal/param"
	"github.com/tandem-mpi/tandem/shm"
)

// transport is a btl.Shared. The engine's lock guards it.
type transport struct {
	// Receiving.
	receiver btl.Receiver
	queue    *fifo.QueueReader
	inboxes  []inbox // the open ones
	turn     int     // where the next poll starts: an inbox, or past them the queue
	failed   bool

	// Sending.
	pool      pool
	shuttles  []shuttle // those that this rank holds, the warmest last
	endpoints []*endpoint
	sends     uint64 // records since the last review of the boxes

	// Fixed once New returns.
	segment     *shm.Segment
	layout      layout
	area        area
	bell        *btl.Bell
	heap        *heap.Heap
	nodes       []int
	node        int
	ranks       []int // world ranks by local rank, ascending
	local       int
	crowded     bool
	boxesScarce bool // a rank has more neighbours than boxes
	useCMA      bool
}

var _ btl.Shared = (*transport)(nil)

func (t *transport) Name() string { return string(param.SM) }

func (t *transport) Start(r btl.Receiver, _ *btl.Bell) { t.receiver = r }

func (t *transport) Reaches(peer int) bool { return t.nodes[peer] == t.node }

func (t *transport) Bell() *btl.Bell { return t.bell }

func (t *transport) Crowded() bool { return t.crowded }

// Arm has nothing to do: senders ring the bell themselves.
func (t *transport) Arm() {}

func (t *transport) Disarm() {}

func (t *transport) Endpoint(peer int) btl.Endpoint {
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
func (t *transport) Close() error {
	err := t.segment.Abandon()
	for _, ep := range t.endpoints {
		err = errors.Join(err, ep.direct.close())
	}
	return err
}
