package fileio

import (
	"cmp"
	"errors"
	"io"
	"math"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The offsets that stand for a pointer. No slip in arithmetic produces them.
const (
	AtPointer = math.MinInt + iota
	AtShared
)

// An Access is a read or a write.
type Access struct {
	Buffer datatype.Buffer
	// Offset counts etypes of the view, or is AtPointer or AtShared. A pointer
	// moves when the access starts, by all that was asked for.
	Offset int
	Write  bool
	// Collective together with AtShared makes an ordered access.
	Collective bool
	// Err is why the caller could not make Buffer. The access fails with it, and
	// a collective one on all ranks.
	Err error
	// Finish, if set, follows an access that has moved n bytes of Buffer without an
	// error, and gives its count and error instead.
	Finish func(n int) (int, error)
}

// Uses makes a pending access a [p2p.MemoryUser].
func (a *Access) Uses(mem []byte) bool { return a.Buffer.Touches(mem) }

func (a *Access) ordered() bool { return a.Collective && a.Offset == AtShared }

func (a *Access) call() call {
	switch {
	case a.ordered() && a.Write:
		return callWriteOrdered
	case a.ordered():
		return callReadOrdered
	case a.Write:
		return callWrite
	}
	return callRead
}

// A transfer is an access that has been checked.
type transfer struct {
	stream
	view     *view
	write    bool
	atomic   bool
	etypes   int
	from, to int // indices of the view; the stream's byte 0 goes with from
}

func (t *transfer) place(offset int) error {
	if err := t.view.checkRange(offset, t.etypes); err != nil || t.etypes == 0 {
		return err
	}
	t.from, t.to = offset*t.view.unit, (offset+t.etypes)*t.view.unit
	return nil
}

// status counts the buffer's bytes among the first n of the stream.
func (t *transfer) status(n int) p2p.Status {
	status := p2p.Empty
	if status.Bytes = n; t.external && n > 0 {
		status.Bytes = t.buffer.Type.NativeBytes(n)
	}
	return status
}

// prepare does what must happen in the order of the calls: it checks an access,
// and moves the pointer. If it returns a transfer, even with an error, that must
// be passed to perform.
func (f *File) prepare(a *Access) (*transfer, error) {
	if err := f.lock(); err != nil {
		return nil, err
	}
	f.calls.Add(1)
	t := &transfer{stream: stream{buffer: a.Buffer, external: f.view.external}, view: f.view, write: a.Write, atomic: f.atomic}
	err := cmp.Or(a.Err, f.mode.permit(a.Write), t.measure())
	if a.Offset == AtShared {
		err = cmp.Or(err, f.unshared)
	} else {
		err = cmp.Or(err, f.mode.permitSeeking())
	}
	switch {
	case a.ordered():
		f.ordered++
	case err != nil || a.Offset == AtShared:
	case a.Offset != AtPointer:
		err = t.place(a.Offset)
	default:
		if err = t.place(f.pointer); err == nil {
			f.pointer += t.etypes
		}
	}
	f.mu.Unlock()

	if err == nil && a.Offset == AtShared && !a.Collective && t.etypes > 0 {
		f.awaitOrdered()
		var offset int
		if offset, err = f.advanceShared(t.etypes, t.view.lastOffset()); err == nil {
			err = t.place(offset)
		}
	}
	return t, err
}

// measure counts the etypes.
func (t *transfer) measure() error {
	size := t.size()
	switch {
	case size == 0:
	case t.view.empty() && t.write:
		return mpierr.Type.Errorf("the view's filetype is empty, so %d bytes have no place in it; write nothing, or set another view", size)
	case t.view.empty():
	case size%t.view.unit != 0:
		return mpierr.Type.Errorf("%d bytes are no whole number of the view's etypes of %d; access whole etypes, or set another view", size, t.view.unit)
	default:
		t.etypes = size / t.view.unit
	}
	return nil
}

// perform runs a prepared access. A collective one must be on its queue.
func (f *File) perform(a *Access, t *transfer, err error) (p2p.Status, error) {
	defer f.calls.Done()
	defer t.release()
	if a.ordered() {
		offset, failure := f.order(a.call(), t.etypes, err)
		f.mu.Lock()
		f.ordered--
		f.mu.Unlock()
		if failure != nil { // ranks in another call have had one agreement too
			return t.status(0), failure
		}
		err = t.place(offset)
	}
	n := 0
	if a.Collective {
		n, err = f.moveTogether(a.call(), t, err)
	} else if err == nil {
		n, err = f.moveAlone(t)
	}
	if a.Finish != nil && err == nil {
		n, err = a.Finish(n)
	}
	return t.status(n), err
}

// Do returns when the access is complete. The status counts the bytes moved,
// which for a read are fewer at the end of the file.
func (f *File) Do(a Access) (status p2p.Status, err error) {
	t, err := f.prepare(&a)
	switch {
	case t == nil:
		return p2p.Empty, err
	case a.Collective:
		f.collective.do(func() { status, err = f.perform(&a, t, err) })
		return status, err
	}
	return f.perform(&a, t, err)
}

// Start starts an access, which goes on while the program computes. It fails only
// if the file is not open: every other error comes from the request.
func (f *File) Start(a Access) (p2p.Request, error) {
	t, err := f.prepare(&a)
	if t == nil {
		return p2p.Request{}, err
	}
	tasks := &f.independent
	if a.Collective {
		tasks = &f.collective
	}
	promise := f.comm.Engine.PromiseFor(&a)
	tasks.start(func() {
		if status, err := f.perform(&a, t, err); err != nil && a.Write && !errors.Is(err, errSplitUnderWay) {
			f.failWrite(promise, status, err)
		} else {
			promise.Fulfil(status, err)
		}
	})
	return promise.Request, nil
}

// A split is a collective access between its Begin and End.
type split struct {
	write   bool
	started chan p2p.Request
}

// errSplitUnderWay reaches the program from Begin itself, and not from a request.
var errSplitUnderWay = mpierr.IO.Errorf("a split collective access is under way; end it before beginning another")

// Begin starts a split collective access. A file has one at a time.
func (f *File) Begin(a Access) error {
	a.Collective = true
	if err := f.lock(); err != nil {
		return err
	}
	if f.split != nil {
		f.mu.Unlock()
		a.Err = errSplitUnderWay
		if q, err := f.Start(a); err == nil { // so that ranks which have ended theirs fail too
			_ = q.Free() // it is fresh
		}
		return a.Err
	}
	s := &split{write: a.Write, started: make(chan p2p.Request, 1)}
	f.split = s
	f.mu.Unlock()
	q, err := f.Start(a)
	s.started <- q
	return err
}

// End waits for the split collective read or write, and returns its result.
func (f *File) End(write bool) (p2p.Status, error) {
	if err := f.lock(); err != nil {
		return p2p.Empty, err
	}
	s := f.split
	if s == nil || s.write != write {
		f.mu.Unlock()
		return p2p.Empty, mpierr.IO.Errorf("no split collective access of this direction is under way; begin one before ending it")
	}
	f.split = nil
	f.mu.Unlock()
	return (<-s.started).Wait()
}

// ReadAt is io.ReaderAt: it reads the file's own bytes, whatever the view.
func (f *File) ReadAt(p []byte, address int64) (int, error) {
	n, err := f.moveBytes(p, int(address), false)
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

// WriteAt is io.WriterAt: it writes the file's own bytes, whatever the view.
func (f *File) WriteAt(p []byte, address int64) (int, error) {
	return f.moveBytes(p, int(address), true)
}

func (f *File) moveBytes(p []byte, address int, write bool) (int, error) {
	if err := f.lock(); err != nil {
		return 0, err
	}
	t := &transfer{stream: stream{buffer: datatype.Bytes(p)}, view: wholeFile(), write: write, atomic: f.atomic, etypes: len(p)}
	f.calls.Add(1)
	f.mu.Unlock()
	defer f.calls.Done()
	if err := cmp.Or(f.mode.permit(write), f.mode.permitSeeking(), t.place(address)); err != nil {
		return 0, err
	}
	return f.moveAlone(t)
}
