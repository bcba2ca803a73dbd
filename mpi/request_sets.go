package mpi

import (
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// WaitAll waits for all of the requests, even if some fail. Its error joins
// theirs, each with its index.
func WaitAll(reqs ...Request) error {
	var errs failures
	p2p.WaitEach(unwrapRequests(reqs), errs.add)
	return errs.join()
}

// WaitAllStatus is [WaitAll] that stores each request's status at its index in
// statuses, and zeroes the requests.
func WaitAllStatus(reqs []Request, statuses []Status) error {
	_, err := all(reqs, statuses, true)
	return err
}

// TestAll is [WaitAllStatus] if all of the requests are complete, and otherwise
// changes nothing. statuses may be nil.
func TestAll(reqs []Request, statuses []Status) (done bool, err error) {
	return all(reqs, statuses, false)
}

func all(reqs []Request, statuses []Status, block bool) (bool, error) {
	if statuses != nil && len(statuses) < len(reqs) {
		return false, mpierr.Arg.Errorf("%d statuses for %d requests; pass one for each, or nil", len(statuses), len(reqs))
	}
	var errs failures
	done := p2p.Gather(unwrapRequests(reqs), p2p.All, block, func(i int, s p2p.Status, err error) {
		if statuses != nil {
			statuses[i] = statusOf(s)
		}
		errs.add(i, err)
	})
	if !done {
		return false, nil
	}
	for i, r := range reqs {
		if statuses != nil && r.q.IsNull() {
			statuses[i] = emptyStatus
		}
	}
	clear(reqs)
	return true, errs.join()
}

// WaitAny waits for one of the requests, zeroes it, and returns its index and its
// result. If all are null, the index is [Undefined].
func WaitAny(reqs []Request) (int, Status, error) {
	index, status, _, err := anyOne(reqs, true)
	return index, status, err
}

// TestAny is [WaitAny] if that would not block.
func TestAny(reqs []Request) (index int, status Status, done bool, err error) {
	return anyOne(reqs, false)
}

func anyOne(reqs []Request, block bool) (index int, status Status, done bool, err error) {
	index, status = Undefined, emptyStatus
	done = p2p.Gather(unwrapRequests(reqs), p2p.Any, block, func(i int, s p2p.Status, failure error) {
		index, status, err = i, statusOf(s), failure
		reqs[i] = Request{}
	})
	return index, status, done, err
}

// A Completion is the result of the request at Index.
type Completion struct {
	Index  int
	Status Status
	Err    error
}

// WaitSome waits for at least one of the requests, unless all are null. It zeroes
// those that are complete, and appends their results to dst. The error joins
// theirs.
func WaitSome(dst []Completion, reqs []Request) ([]Completion, error) { return some(dst, reqs, true) }

// TestSome is [WaitSome] that appends nothing rather than block.
func TestSome(dst []Completion, reqs []Request) ([]Completion, error) { return some(dst, reqs, false) }

func some(dst []Completion, reqs []Request, block bool) ([]Completion, error) {
	var errs failures
	p2p.Gather(unwrapRequests(reqs), p2p.Some, block, func(i int, s p2p.Status, err error) {
		dst = append(dst, Completion{i, statusOf(s), err})
		reqs[i] = Request{}
		errs.add(i, err)
	})
	return dst, errs.join()
}

type failures []error

func (f *failures) add(index int, err error) {
	if err != nil {
		*f = append(*f, fmt.Errorf("request %d: %w", index, err))
	}
}

func (f failures) join() error { return errors.Join(f...) }
