package core

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// burstGap is the time, in nanoseconds, within which the next short partition makes a
// burst. Those of a burst are held back to go as one, until the engine's next poll.
const burstGap = 1000

type partitionedSend struct {
	partitioned
	process  int
	ready    []bool
	from, to int   // the partitions that are ready and held back; to is past the last
	lastSent int64 // when a Pready last sent any
	stepDue  bool  // a poll will send them
}

// PsendInit prepares a send of b in so many equal partitions.
func (c *Comm) PsendInit(b datatype.Buffer, partitions, dest, tag int) (*Persistent, error) {
	s := new(partitionedSend)
	if err := c.checkSend(dest, tag); err != nil {
		return nil, err
	}
	if err := s.init(c, b, partitions, dest); err != nil {
		return nil, err
	}
	if dest != ProcNull {
		tags := 1
		if s.long() {
			tags = partitions
		}
		first, err := s.tags.take(tags)
		if err != nil {
			return nil, err
		}
		runtime.AddCleanup(s, s.tags.release, first)
		s.process, s.ready = int(c.base.Peers[dest]), make([]bool, partitions)
		s.envelope = c.base.Envelope(comm.Partitions, c.base.Rank, first)

		offer, message := offerBuffer()
		*offer = partitionOffer{s.partitioning, first, int(c.signature(b.Type))}
		_ = s.engine.Isend(&message, s.process, c.base.Envelope(comm.PartitionOffers, c.base.Rank, tag), 0).Free() // it is fresh
	}
	return c.persistent(&Persistent{comm: c, start: s.start, partitioned: s}), nil
}

func (s *partitionedSend) start() p2p.Request {
	if s.peer == ProcNull {
		return s.engine.Finished(p2p.Empty, nil)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	q := s.begin()
	clear(s.ready)
	s.left = s.Partitions
	s.settle()
	return q
}

func (s *partitionedSend) settle() {
	if s.finished() {
		s.promise.Fulfil(p2p.Empty, s.err)
	}
}

// Pready sends the partitions from first through last of a started partitioned send.
// It never waits.
func (p *Persistent) Pready(first, last int) error {
	return p.pready(1, func(int) (int, int) { return first, last })
}

// PreadyList is Pready for each of some partitions.
func (p *Persistent) PreadyList(partitions []int) error {
	return p.pready(len(partitions), func(i int) (int, int) { return partitions[i], partitions[i] })
}

// pready takes n ranges, and sends all of them or none.
func (p *Persistent) pready(n int, rangeAt func(i int) (first, last int)) error {
	var s *partitionedSend
	if p != nil {
		s, _ = p.partitioned.(*partitionedSend)
	}
	if s == nil {
		return errNoPartitionedSend
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range n {
		if err := s.mark(rangeAt(i)); err != nil {
			for i--; i >= 0 && s.peer != ProcNull; i-- {
				first, last := rangeAt(i)
				clear(s.ready[first : last+1])
			}
			return err
		}
	}
	if s.peer == ProcNull || n == 0 {
		return nil
	}
	for i := range n {
		first, last := rangeAt(i)
		if first != s.to {
			s.flush()
			s.from = first
		}
		s.to = last + 1
	}
	switch held := s.to - s.from; {
	case held == s.left || held >= s.maxRun() || !s.stepDue && progress.Now()-s.lastSent > burstGap:
		s.flush()
		s.settle()
		s.lastSent = progress.Now()
	case !s.stepDue:
		s.stepDue = true
		_ = s.engine.Start(s).Free() // it is fresh
	}
	return nil
}

// Step makes s the task that sends what a burst has left.
func (s *partitionedSend) Step() (worked, done bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stepDue = false
	s.flush()
	s.settle()
	return true, true, nil
}

func (s *partitionedSend) flush() {
	for s.from < s.to {
		n := min(s.maxRun(), s.to-s.from)
		s.send(s.from, n)
		s.from += n
	}
}

func (s *partitionedSend) mark(first, last int) error {
	switch err := cmp.Or(s.check(first), s.check(last)); {
	case err != nil:
		return err
	case first > last:
		return mpierr.Arg.Errorf("the range of partitions from %d to %d runs backwards; give the lower first", first, last)
	case s.peer == ProcNull:
		return nil
	case !s.active:
		return mpierr.Request.Errorf("the partitioned send is not active; start it, and then mark each partition once")
	}
	marks := s.ready[first : last+1]
	if i := slices.Index(marks, true); i >= 0 {
		return mpierr.Request.Errorf("partition %d is ready already; mark each once after a start", first+i)
	}
	for i := range marks {
		marks[i] = true
	}
	return nil
}

// send names the first partition by the tag if it is long, and else in place of a signature.
func (s *partitionedSend) send(first, n int) {
	b, _ := s.part(first*s.Each, n*s.Each) // a partition is whole instances
	envelope := s.envelope
	if s.long() {
		envelope.Tag += first
	} else {
		envelope.Signature = uint32(first)
	}
	s.left -= n
	if _, done, err := s.engine.Isend(&b, s.process, envelope, 0).Then(s); done {
		s.note(err)
	} else {
		s.inFlight++
	}
}

func (s *partitionedSend) Completed(_ p2p.Status, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.note(err)
	s.inFlight--
	s.settle()
}
