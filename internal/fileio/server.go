package fileio

import (
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A request is what a rank asks of the server. Each gets one number as its answer.
type request struct {
	opcode opcode
	a, b   int
}

type opcode int

const (
	// advancePointer adds a to the shared pointer and answers its old value, unless
	// the sum would pass b: then it answers -1.
	advancePointer opcode = iota
	setPointer            // to a
	// The locks are on the bytes [a, b), and answer once granted.
	lockToRead
	lockToWrite
	unlock // the lock that this rank asked for with tag a
)

// ask sends a request to the server. That answers until all ranks have entered Finalize.
func (f *File) ask(p request) (answer, tag int, err error) {
	if err := f.brokenBy(); err != nil {
		return 0, 0, err
	}
	tag = int(f.tags.Add(1)) % p2p.MaxTag
	answers := make([]int, 1)
	in := irecv(f.comm, datatype.AsBytes(answers), 0, useAnswer, tag)
	out := isend(f.comm, datatype.AsBytes([]request{p}), 0, useRequest, tag, p2p.Urgent)
	if err = await(out, in); err == nil && answers[0] == tornAnswer {
		err = errTorn
	}
	return answers[0], tag, err
}

// A server holds, at rank 0, what all ranks of a file share.
type server struct {
	comm *comm.Comm

	mu      sync.Mutex
	inbox   [1]request
	posted  p2p.Request
	stopped bool
	pointer int         // in etypes
	locks   []rangeLock // granted or waiting, the oldest first
	torn    []rangeLock // those that dead ranks wrote under
}

type rangeLock struct {
	request
	rank, tag int
	granted   bool
}

func (c *rangeLock) excludes(d rangeLock) bool {
	return c.a < d.b && d.a < c.b && (c.opcode == lockToWrite || d.opcode == lockToWrite)
}

func startServer(c *comm.Comm, pointer int) *server {
	s := &server{comm: c, pointer: pointer}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listen()
	return s
}

// stop follows a barrier, after which no rank asks anything.
func (s *server) stop() {
	s.mu.Lock()
	s.stopped = true
	posted := s.posted
	s.mu.Unlock()
	_ = posted.Cancel() // fails only once the engine has closed
}

// listen serves the requests that have come, and leaves a receive for the next.
func (s *server) listen() {
	for {
		s.posted = irecv(s.comm, datatype.AsBytes(s.inbox[:]), p2p.AnySource, useRequest, p2p.AnyTag)
		status, done, err := s.posted.Then(s)
		if !done || !s.take(status, err) {
			return
		}
	}
}

// take reports whether more requests can come. One that a death has cut short is dropped.
func (s *server) take(status p2p.Status, err error) (more bool) {
	if err == nil {
		s.serve(status.Source, status.Tag)
	}
	return status.Source != p2p.AnySource
}

// Completed takes a request from the engine.
func (s *server) Completed(status p2p.Status, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped && s.take(status, err) {
		s.listen()
	}
}

func (s *server) serve(rank, tag int) {
	switch p := s.inbox[0]; p.opcode {
	case advancePointer:
		old := -1
		if p.a <= p.b-s.pointer {
			old, s.pointer = s.pointer, s.pointer+p.a
		}
		s.answer(rank, tag, old)
	case setPointer:
		s.pointer = p.a
		s.answer(rank, tag, 0)
	case lockToRead, lockToWrite:
		if c := (rangeLock{request: p, rank: rank, tag: tag}); !s.refuses(c) {
			s.locks = append(s.locks, c)
			s.grant(len(s.locks) - 1)
		}
	case unlock:
		if i := slices.IndexFunc(s.locks, func(c rangeLock) bool { return c.rank == rank && c.tag == p.a }); i >= 0 {
			s.locks = slices.Delete(s.locks, i, i+1)
			s.grant(i)
		}
		s.answer(rank, tag, 0)
	}
}

// grant answers the locks, from an index on, that no older one excludes. Waiting
// locks exclude too, so readers cannot starve a writer.
func (s *server) grant(from int) {
	for i := from; i < len(s.locks); i++ {
		if c := &s.locks[i]; !c.granted && !slices.ContainsFunc(s.locks[:i], c.excludes) {
			c.granted = true
			s.answer(c.rank, c.tag, 0)
		}
	}
}

func (s *server) answer(rank, tag, n int) {
	_ = isend(s.comm, datatype.AsBytes([]int{n}), rank, useAnswer, tag, 0).Free() // the request is fresh
}
