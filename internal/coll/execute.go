package coll

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A transfer is a send or receive that has been started.
type transfer struct {
	request p2p.Request
	step    *step
}

// nothing is what a failed operation sends and receives.
var nothing datatype.Buffer

func (s *schedule) buffer(b *datatype.Buffer) *datatype.Buffer {
	if s.err != nil {
		return &nothing
	}
	return b
}

// envelope names the sender by its world rank, which is the same in every view.
func (s *schedule) envelope(source int32) p2p.Envelope {
	return p2p.Envelope{Context: s.team.context, Source: int(source), Tag: s.tag}
}

// begin lets a member whose call is bad take its full part in a check.
func (s *schedule) begin() {
	if s.check != nil {
		s.err = nil
	}
}

// runOnce walks a blocking schedule and recycles it.
func (s *schedule) runOnce() error {
	s.begin()
	for s.next < len(s.steps) {
		if len(s.pending) == 0 && s.shortcut() {
			continue
		}
		if s.perform() {
			for _, t := range s.pending {
				status, err := t.request.Wait()
				s.judge(t.step, status, err)
			}
			s.pending = s.pending[:0]
		}
	}
	err := s.err
	s.recycle()
	return err
}

// shortcut takes steps that amount to one of the engine's blocking calls, which
// cost less and tell the peer that this rank will help to copy.
func (s *schedule) shortcut() bool {
	steps, job := s.steps[s.next:], s.team.job
	first := &steps[0]
	if first.do > doRecv { // else a wait is still to come
		return false
	}
	var status p2p.Status
	var err error
	switch second := &steps[1]; {
	case second.do == doWait && first.do == doSend:
		err = job.engine.Send(s.buffer(&first.a), int(first.peer), s.envelope(job.rank), 0)
	case second.do == doWait:
		status, err = job.engine.Recv(s.buffer(&first.dst), s.envelope(first.peer))
	case first.do == doRecv && second.do == doSend && steps[2].do == doWait:
		status, err = job.engine.SendRecv(s.buffer(&second.a), int(second.peer), s.envelope(job.rank), s.buffer(&first.dst), s.envelope(first.peer))
		s.next++
	default:
		return false
	}
	s.next += 2
	s.judge(first, status, err)
	return true
}

// perform takes the next step, and reports whether that is to wait.
func (s *schedule) perform() (wait bool) {
	st, job := &s.steps[s.next], s.team.job
	s.next++
	switch st.do {
	case doSend:
		var mode p2p.Mode
		if s.form != blocking {
			mode = p2p.Urgent
		}
		s.pending = append(s.pending, transfer{job.engine.Isend(s.buffer(&st.a), int(st.peer), s.envelope(job.rank), mode), st})
	case doRecv:
		s.pending = append(s.pending, transfer{job.engine.Irecv(s.buffer(&st.dst), s.envelope(st.peer)), st})
	case doWait:
		return true
	case doCopy:
		if s.err == nil {
			datatype.Copy(&st.dst, &st.a, st.a.Size())
		}
	case doCombine:
		if s.err == nil {
			s.kernel.Packed(flat(&st.dst), flat(&st.a), flat(&st.b))
		}
	case doAreaBcast:
		s.err = s.area.bcast(s.kind, &st.dst, int(st.peer), s.err)
	case doAreaReduce:
		s.err = s.area.reduce(s.kind, s.kernel, &st.a, &st.dst, int(st.peer), s.err)
	case doCheck:
		s.advanceCheck()
	}
	return false
}

// judge notes how a transfer went.
func (s *schedule) judge(st *step, status p2p.Status, err error) {
	switch {
	case s.err != nil:
	case err != nil && mpierr.ClassOf(err) == mpierr.Truncate:
		s.err = mpierr.Truncate.Errorf("in %s, %s sent more than the %d bytes that this rank expects; %s",
			s.kind, s.team.name(st.peer), st.dst.Size(), tryCheck)
	case err != nil:
		s.err = err
	case st.do == doRecv && status.Bytes == 0 && st.dst.Size() != 0:
		s.err = s.team.silent(s.kind, st.peer)
	case st.do == doRecv && status.Bytes != st.dst.Size():
		s.err = s.team.wrongSize(s.kind, st.peer, status.Bytes, st.dst.Size())
	}
}

const tryCheck = "the setting check=true shows which calls disagree"

func (t *Team) wrongSize(k Kind, peer int32, sent, room int) error {
	return sizeClass(sent, room).Errorf("in %s, %s sent %d bytes where this rank expects %d; %s", k, t.name(peer), sent, room, tryCheck)
}

func (t *Team) silent(k Kind, peer int32) error {
	return mpierr.Count.Errorf("in %s, %s sent nothing, because its call failed or its count is 0; %s", k, t.name(peer), tryCheck)
}

// name says what the program calls a world rank.
func (t *Team) name(world int32) string {
	if i := slices.Index(t.own.ranks, world); i >= 0 {
		return fmt.Sprint("rank ", i)
	}
	return fmt.Sprint("remote rank ", slices.Index(t.peers, world))
}

// start walks the schedule in the background.
func (s *schedule) start() p2p.Request {
	s.begin()
	s.promise = s.team.job.engine.PromiseFor(s)
	request := s.promise.Request
	s.advance()
	return request
}

// Completed takes the result of the transfer that advance stopped at.
func (s *schedule) Completed(status p2p.Status, err error) {
	s.settle(status, err)
	s.advance()
}

// Uses makes s a [p2p.MemoryUser].
func (s *schedule) Uses(mem []byte) bool {
	return slices.ContainsFunc(s.steps, func(st step) bool { return st.dst.Touches(mem) || st.a.Touches(mem) || st.b.Touches(mem) })
}

// Promised makes s a [p2p.Promiser].
func (s *schedule) Promised() p2p.Promise { return s.promise }

func (s *schedule) settle(status p2p.Status, err error) {
	s.judge(s.pending[s.settled].step, status, err)
	s.settled++
}

// advance goes on until a transfer is not complete. From the moment that it asks
// for a callback, s may belong to another goroutine.
func (s *schedule) advance() {
	for {
		for s.settled < len(s.pending) {
			status, done, err := s.pending[s.settled].request.Then(s)
			if !done {
				return
			}
			s.settle(status, err)
		}
		s.pending, s.settled = s.pending[:0], 0
		if s.next == len(s.steps) {
			break
		}
		for s.next < len(s.steps) && !s.perform() {
		}
	}
	promise, err := s.promise, s.err
	if s.form == persistent {
		s.next, s.err = 0, nil
	} else {
		defer s.recycle()
	}
	promise.Fulfil(p2p.Empty, err)
}
