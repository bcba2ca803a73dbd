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
	graves   map[int]uint64 // for each peer that is being buried, where the queue ended

	// Sending.
	pool      pool
	bounces   []bounce // those that this rank holds, the warmest last
	endpoints []*endpoint
	sends     uint64 // records since the last review of the boxes
	// minBounced is where a bounce buffer beats the lines of a box, which its reader shares.
	// A rank spends none on so short a message if it holds fewer than it began with.
	minBounced    int
	firstFragment int    // of contiguous bytes
	stage         []byte // where a datatype packs its fragments for the cells, or nil to pack in place

	// Neighbours: the world's by local rank, and then the guests.
	seats          []seat
	guests         guests
	oversubscribed bool

	// Fixed once New returns.
	segment     *shm.Segment
	layout      layout
	area        area
	bell        *transport.Bell
	heap        *heap.Heap
	size        int   // of the world
	ranks       []int // world ranks by local rank, ascending
	local       int
	boxesScarce bool // a rank has more neighbours than boxes
	useCMA      bool
}

// A seat is a neighbour's place at this rank. Its number is in the label of each
// record that the neighbour puts in the queue.
type seat struct {
	peer     int // vacant after a guest has gone
	area     area
	endpoint *endpoint // nil until it is needed
}

const vacant = -1

var _ transport.Host = (*module)(nil)

// seatOf returns the number of a peer's seat.
func (t *module) seatOf(peer int) (number int, found bool) {
	if peer < t.size {
		return slices.BinarySearch(t.ranks, peer)
	}
	number, found = t.guests.seats[peer]
	return number, found
}

func (t *module) Name() string { return string(param.SM) }

func (t *module) Start(r transport.Receiver, _ *transport.Bell) { t.receiver = r }

func (t *module) Reaches(peer int) bool {
	_, found := t.seatOf(peer)
	return found
}

func (t *module) Bell() *transport.Bell { return t.bell }

func (t *module) Oversubscribed() bool { return t.oversubscribed }

// Arm has nothing to do: senders ring the bell themselves.
func (t *module) Arm() {}

func (t *module) Disarm() {}

func (t *module) Endpoint(peer int) transport.Endpoint {
	number, _ := t.seatOf(peer)
	s := &t.seats[number]
	if s.endpoint == nil {
		if err := t.connect(s, t.layout, number, t.local); err != nil {
			panic(err) // the layout's constants are wrong
		}
	}
	return s.endpoint
}

// connect makes the endpoint for the rank that lies at local in l, and has given this one a seat.
func (t *module) connect(s *seat, l layout, local, given int) error {
	queue, err := fifo.NewQueueWriter(l.area(local).queue(), slotSize)
	if err != nil {
		return err
	}
	s.area = l.area(local)
	s.endpoint = &endpoint{t: t, queue: queue, label: uint16(given), area: s.area, bell: *l.bell(local), card: l.card(local)}
	t.endpoints = append(t.endpoints, s.endpoint)
	return nil
}

// Close leaves nothing unsent: the peers keep the segment for as long as they
// map it. Its addresses stay valid, since a collective may still ring a bell.
func (t *module) Close() error {
	err := t.segment.Abandon()
	for _, h := range t.guests.homes {
		err = errors.Join(err, h.segment.Abandon())
	}
	for _, ep := range t.endpoints {
		err = errors.Join(err, ep.direct.close())
	}
	return err
}
