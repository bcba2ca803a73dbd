package abi

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Request is an operation that the program has yet to complete or free.
type Request struct {
	object
	mark        uint64      //nolint:unused // tells C that it has met the request in this array before
	active      p2p.Request // null while a persistent one is inactive; any other has passed submission.Keep
	site        *site       // nil for MPI_COMM_SELF
	persistent  *core.Persistent
	generalized *generalized
	blocking    bool           // C has started it for an MPI_Ssend, which is to wait in Go
	submission  p2p.Submission // stands for active while C has the operation
}

// liveRequest returns h's object with its active field filled in, or fails.
func liveRequest(h Handle) *Request {
	r := requests.get(h)
	submissions.Adopt(&r.submission, &r.active)
	return r
}

// track gives q a handle.
func track(q p2p.Request, s *site) *Request {
	r, h := requests.reuse()
	r.handle, r.active, r.site = h, r.submission.Keep(q), s
	return r
}

// started is track, but if q has failed already, the call that started it fails.
// ULFM has only the completion report a failure.
func started(q p2p.Request, s *site) Handle {
	if err := q.Failure(); err != nil && mpierr.ClassOf(err) != mpierr.Truncate && !mpierr.IsFailure(err) {
		_ = q.Free() // q is live, so this succeeds
		check(err)
	}
	return track(q, s).handle
}

func persistent(p *core.Persistent, s *site) Handle {
	r := track(p2p.Request{}, s)
	r.persistent = p
	return r.handle
}

func (r *Request) recycle() {
	if r.persistent != nil {
		r.persistent.Free()
	}
	r.persistent, r.generalized = nil, nil
	requests.recycle(r.handle)
}

// activeRequest returns nil for a null or inactive request.
func activeRequest(h Handle) *Request {
	if h == MPI_REQUEST_NULL {
		return nil
	}
	if r := liveRequest(h); !r.active.IsNull() {
		return r
	}
	return nil
}

// report gives the program the result of a complete operation.
func (r *Request) report(to *Status, status p2p.Status, err error) error {
	if r.generalized != nil {
		return r.generalized.query(to)
	}
	if to.set(status); err != nil {
		r.goesOn(err)
	}
	return r.site.own(err)
}

// finish is report for a result that has been taken from the engine.
func (r *Request) finish(h *Handle, to *Status, status p2p.Status, err error) error {
	err = r.report(to, status, err)
	if r.generalized == nil {
		if err == nil || !r.goesOn(err) {
			r.retire(h)
		}
		return err
	}
	*h = MPI_REQUEST_NULL
	return cmp.Or(r.generalized.leave(), err)
}

// retire ends a request that is not generalized, or makes a persistent one inactive.
func (r *Request) retire(h *Handle) {
	if r.persistent != nil {
		r.active = p2p.Request{}
		return
	}
	requests.recycle(r.handle)
	*h = MPI_REQUEST_NULL
}

func mpiWait(h *Handle, to *Status) error {
	r := activeRequest(*h)
	if r == nil {
		to.setEmpty()
		return nil
	}
	status, err := r.active.Wait()
	return r.finish(h, to, status, err)
}

func mpiTest(h *Handle, isDone Ints, to *Status) error {
	isDone.set(1)
	r := activeRequest(*h)
	if r == nil {
		to.setEmpty()
		return nil
	}
	status, done, err := r.active.Test()
	if !done {
		isDone.set(0)
		return nil
	}
	if err != nil && r.goesOn(err) {
		isDone.set(0)
	}
	return r.finish(h, to, status, err)
}

func mpiRequestGetStatus(h Handle, isDone Ints, to *Status) error {
	isDone.set(1)
	r := activeRequest(h)
	if r == nil {
		to.setEmpty()
		return nil
	}
	status, done, err := r.active.Peek()
	if !done {
		isDone.set(0)
		return nil
	}
	return r.report(to, status, err)
}

func mpiRequestFree(h *Handle) error {
	r := liveRequest(*h)
	check(r.site.own(r.active.Free()))
	*h = MPI_REQUEST_NULL
	if r.generalized != nil {
		return r.generalized.leave()
	}
	r.recycle()
	return nil
}

func mpiCancel(h *Handle) error {
	r := liveRequest(*h)
	if g := r.generalized; g != nil {
		return errorOf(g.canceller.call(int(g.state), int(flag(g.completed.Load()))))
	}
	return r.site.own(r.active.Cancel())
}

func mpiStart(h *Handle) error {
	r := liveRequest(*h)
	if r.persistent == nil || !r.active.IsNull() {
		return r.site.own(mpierr.Request.Errorf("only an inactive persistent request can be started"))
	}
	r.active = r.submission.Keep(r.persistent.Start())
	return nil
}

func mpiStartall(n int, list Addr) {
	handles := array[Handle](list, n)
	for i := range handles {
		check(mpiStart(&handles[i]))
	}
}
