package core

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A partitioned send and receive are matched once, by an offer that the sender sends
// with the program's tag as it is prepared. From then on partitions travel as ordinary
// messages as soon as they are ready, with tags that the offer names. Messages with
// one tag keep their order, so a sender may be any number of starts ahead.
//
// A long partition has a tag of its own, and goes straight into a receive that was
// posted for it. Short ones share a tag, so that a run of them can be one message.

const (
	// MaxPartitions bounds the memory that keeps their states.
	MaxPartitions = 1 << 24
	// minLongPartition is where a message stops fitting into one record.
	minLongPartition = 1 << 10
	// maxRunSize bounds a message of short partitions.
	maxRunSize = 32 << 10
)

var (
	errNoPartitionedSend = mpierr.Request.Errorf("only a partitioned send has partitions to mark as ready; make one with PsendInit")
	errNoPartitionedRecv = mpierr.Request.Errorf("only at a partitioned receive do partitions arrive; make one with PrecvInit")
)

// A partitioning says how one side divides its buffer.
type partitioning struct {
	Partitions int
	Each       int // the bytes of one
}

func (p partitioning) long() bool { return p.Each >= minLongPartition }

// maxRun returns the most partitions in one message. The size of a message tells how
// many it has, so empty ones go alone.
func (p partitioning) maxRun() int {
	if p.long() || p.Each == 0 {
		return 1
	}
	return min(maxRunSize/p.Each, p.Partitions)
}

func (p partitioning) check(partition int) error {
	if uint(partition) >= uint(p.Partitions) {
		return mpierr.Arg.Errorf("there is no partition %d; the operation has %d, counted from 0", partition, p.Partitions)
	}
	return nil
}

type partitionOffer struct {
	partitioning
	FirstTag  int
	Signature int // a datatype.Code
}

// offerBuffer returns memory for an offer.
func offerBuffer() (*partitionOffer, datatype.Buffer) {
	offer := make([]partitionOffer, 1)
	return &offer[0], datatype.Bytes(datatype.AsBytes(offer))
}

// partitioned is what the two sides have in common.
type partitioned struct {
	partitioning
	engine   *p2p.Engine
	tags     *partitionTags // keeps the contexts open
	buf      datatype.Buffer
	peer     int          // a rank, or ProcNull
	envelope p2p.Envelope // of the first partition

	mu       sync.Mutex // is taken before the engine's lock
	promise  p2p.Promise
	active   bool
	inFlight int // the messages whose callbacks are due
	left     int // the sender's partitions that have no message yet
	err      error
}

func (p *partitioned) init(c *Comm, b datatype.Buffer, partitions, peer int) error {
	switch {
	case partitions < 0 || partitions > MaxPartitions:
		return mpierr.Arg.Errorf("a buffer cannot have %d partitions; give 0 to %d", partitions, MaxPartitions)
	case b.Count != 0 && (partitions == 0 || b.Count%partitions != 0):
		return mpierr.Count.Errorf("%d elements do not make %d equal partitions; give a multiple of that", b.Count, partitions)
	}
	p.partitioning = partitioning{partitions, b.Size() / max(partitions, 1)}
	p.engine, p.tags, p.buf, p.peer = c.base.Engine, c.partitionTags(), b, peer
	return nil
}

func (p *partitioned) Uses(mem []byte) bool { return p.buf.Touches(mem) }

func (p *partitioned) Promised() p2p.Promise { return p.promise }

// begin is the start of every start. The caller holds the lock.
func (p *partitioned) begin() p2p.Request {
	p.promise, p.active, p.inFlight, p.err = p.engine.PromiseFor(p), true, 0, nil
	return p.promise.Request
}

// finished reports whether the start has just come to its end.
func (p *partitioned) finished() bool {
	if !p.active || p.left != 0 || p.inFlight != 0 {
		return false
	}
	p.active = false
	return true
}

func (p *partitioned) note(err error) { p.err = cmp.Or(p.err, err) }

// part returns the buffer of n packed bytes from offset on, unless those cut an instance with gaps.
func (p *partitioned) part(offset, n int) (datatype.Buffer, bool) {
	if flat, ok := p.buf.Contiguous(); ok {
		return datatype.Bytes(flat[offset:][:n]), true
	}
	b, size := p.buf, p.buf.Type.Size()
	b.Origin, b.Count = b.Origin+offset/size*b.Type.Extent(), n/size
	return b, offset%size == 0 && n%size == 0
}

// partitionTags are the tags that a communicator's partitioned sends have. A tag is
// given again only after all 2^31 have been, and then not while its send exists.
type partitionTags struct {
	mu      sync.Mutex
	next    int
	wrapped bool
	taken   map[int]int // how many, by the first
}

// partitionTags opens the contexts for as long as c or one of its operations could use them.
func (c *Comm) partitionTags() *partitionTags {
	c.partitions.once.Do(func() {
		c.partitions.tags = &partitionTags{taken: map[int]int{}}
		for _, use := range [...]comm.Use{comm.PartitionOffers, comm.Partitions} {
			context := c.base.Context + uint64(use)
			c.base.Engine.Open(context, c.base.Peers)
			runtime.AddCleanup(c.partitions.tags, c.base.Engine.Retire, context)
		}
	})
	return c.partitions.tags
}

// lazyPartitionTags cost nothing in a communicator without partitioned operations.
type lazyPartitionTags struct {
	once sync.Once
	tags *partitionTags
}

// take returns the first of n tags in a row.
func (t *partitionTags) take(n int) (first int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for laps := 0; laps < 2; {
		if t.next > MaxTag-n {
			t.next, t.wrapped = 0, true
			laps++
		}
		if first = t.next; !t.wrapped || !t.skipTaken(n) {
			t.next, t.taken[first] = first+n, n
			return first, nil
		}
	}
	return 0, mpierr.NoMem.Errorf("the communicator's partitioned sends have used up its 2^31 tags; free some, or use another communicator")
}

// skipTaken moves next past a range that overlaps the n tags from there, if there is one.
func (t *partitionTags) skipTaken(n int) bool {
	for first, length := range t.taken {
		if first < t.next+n && t.next < first+length {
			t.next = first + length
			return true
		}
	}
	return false
}

func (t *partitionTags) release(first int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.taken, first)
}
