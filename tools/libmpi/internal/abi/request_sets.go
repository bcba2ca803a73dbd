package abi

import (
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A set is the requests of one call, and what the engine has said of them.
type set struct {
	handles  []Handle
	requests []*Request // nil where null or inactive
	active   []p2p.Request
	results  []result
	idle     bool // all are null or inactive
	taking   bool // the results end their requests
}

type result struct {
	index  int
	status p2p.Status
	err    error
}

var spareSets spares[set]

func newSet(n int, list Addr) *set {
	s := spareSets.get()
	s.handles, s.results, s.idle, s.taking = array[Handle](list, n), s.results[:0], true, true
	s.requests, s.active = slices.Grow(s.requests[:0], n)[:n], slices.Grow(s.active[:0], n)[:n]
	for i, h := range s.handles {
		r := activeRequest(h)
		if s.requests[i], s.active[i] = r, (p2p.Request{}); r != nil {
			s.active[i], s.idle = r.active, false
		}
	}
	return s
}

// A way of looking at a set.
type way int

const (
	waiting way = iota
	polling
	peeking
)

// gather collects the results, and reports whether the quorum was reached.
func (s *set) gather(quorum p2p.Quorum, how way) bool {
	if how != peeking {
		return p2p.Gather(s.active, quorum, how == waiting, func(i int, status p2p.Status, err error) {
			s.results = append(s.results, result{i, status, err})
		})
	}
	s.taking = false
	for i, q := range s.active {
		switch status, done, err := q.Peek(); {
		case q.IsNull():
		case done:
			if s.results = append(s.results, result{i, status, err}); quorum == p2p.Any {
				return true
			}
		case quorum == p2p.All:
			return false
		}
	}
	return s.idle || len(s.results) > 0
}

func (s *set) deliver(res *result, to *Status) error {
	h := &s.handles[res.index]
	r := requests.find(*h)
	switch {
	case r == nil:
		return mpierr.Request.Errorf("request %d is in the array twice", res.index)
	case s.taking:
		return r.finish(h, to, res.status, res.err)
	}
	return r.report(to, res.status, res.err)
}

// deliverAll delivers each result to the status of its request's index, or with
// packed to the next. Each gets its code too, on which programs for MPICH rely even if all succeed.
func (s *set) deliverAll(statuses []Status, packed bool) error {
	status := func(i int) *Status {
		switch {
		case statuses == nil:
			return nil
		case packed:
			return &statuses[i]
		}
		return &statuses[s.results[i].index]
	}
	var first *result
	for i := range s.results {
		res := &s.results[i]
		if res.err = s.deliver(res, status(i)); res.err != nil && first == nil {
			first = res
		}
	}
	for i := 0; statuses != nil && i < len(s.results); i++ {
		if status(i).code = MPI_SUCCESS; s.results[i].err != nil {
			status(i).code = int32(codeOf(s.results[i].err))
		}
	}
	if first == nil {
		return nil
	}
	sited, _ := errors.AsType[sitedError](first.err)
	return sitedError{mpierr.InStatus.Errorf("request %d: %s", first.index, first.err.Error()), sited.site}
}

func statusArray(p Addr, n int) []Status {
	if p == MPI_STATUSES_IGNORE {
		return nil
	}
	return array[Status](p, n)
}

func completeAll(n int, list, to Addr, how way) (done bool, err error) {
	s, statuses := newSet(n, list), statusArray(to, n)
	defer spareSets.put(s)
	if !s.gather(p2p.All, how) {
		return false, nil
	}
	for i := range statuses {
		if s.active[i].IsNull() {
			statuses[i].setEmpty()
		}
	}
	return true, s.deliverAll(statuses, false)
}

func completeAny(n int, list Addr, index Ints, to *Status, how way) (done bool, err error) {
	index.set(MPI_UNDEFINED)
	s := newSet(n, list)
	defer spareSets.put(s)
	switch {
	case !s.gather(p2p.Any, how):
		return false, nil
	case s.idle:
		to.setEmpty()
		return true, nil
	}
	index.set(s.results[0].index)
	return true, s.deliver(&s.results[0], to)
}

func completeSome(n int, list Addr, count Ints, indexList, to Addr, how way) error {
	count.set(MPI_UNDEFINED)
	s := newSet(n, list)
	defer spareSets.put(s)
	if s.idle {
		return nil
	}
	indices := array[int32](indexList, n)
	s.gather(p2p.Some, how)
	count.set(len(s.results))
	for i, res := range s.results {
		indices[i] = int32(res.index)
	}
	return s.deliverAll(statusArray(to, n), true)
}

// flagged returns a function that stores a test's outcome at p, which it checks first.
func flagged(p Ints) func(done bool, err error) error {
	p.set(0)
	return func(done bool, err error) error {
		p.set(int(flag(done)))
		return err
	}
}

// mpiWaitall keeps no result that nobody wants.
func mpiWaitall(n int, list, to Addr) error {
	if to != MPI_STATUSES_IGNORE {
		_, err := completeAll(n, list, to, waiting)
		return err
	}
	s := newSet(n, list)
	defer spareSets.put(s)
	p2p.WaitEach(s.active, func(i int, err error) {
		s.results, s.requests[i] = append(s.results, result{i, p2p.Empty, err}), nil
	})
	for i, r := range s.requests {
		switch {
		case r == nil:
		case r.generalized != nil:
			s.results = append(s.results, result{index: i})
		default:
			r.retire(&s.handles[i])
		}
	}
	return s.deliverAll(nil, false)
}

func mpiTestall(n int, list Addr, done Ints, to Addr) error {
	return flagged(done)(completeAll(n, list, to, polling))
}

func mpiRequestGetStatusAll(n int, list Addr, done Ints, to Addr) error {
	return flagged(done)(completeAll(n, list, to, peeking))
}

func mpiWaitany(n int, list Addr, index Ints, to *Status) error {
	_, err := completeAny(n, list, index, to, waiting)
	return err
}

func mpiTestany(n int, list Addr, index, done Ints, to *Status) error {
	return flagged(done)(completeAny(n, list, index, to, polling))
}

func mpiRequestGetStatusAny(n int, list Addr, index, done Ints, to *Status) error {
	return flagged(done)(completeAny(n, list, index, to, peeking))
}

func mpiWaitsome(n int, list Addr, count Ints, indices, to Addr) error {
	return completeSome(n, list, count, indices, to, waiting)
}

func mpiTestsome(n int, list Addr, count Ints, indices, to Addr) error {
	return completeSome(n, list, count, indices, to, polling)
}

func mpiRequestGetStatusSome(n int, list Addr, count Ints, indices, to Addr) error {
	return completeSome(n, list, count, indices, to, peeking)
}
