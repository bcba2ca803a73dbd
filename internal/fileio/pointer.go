package fileio

import (
	"cmp"
	"fmt"
	"io"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Position returns the individual pointer, in etypes.
func (f *File) Position() (int, error) {
	if err := f.lock(); err != nil {
		return 0, err
	}
	defer f.mu.Unlock()
	return f.pointer, f.mode.permitSeeking()
}

// SetPosition moves the individual pointer as io.Seeker does, but in etypes.
func (f *File) SetPosition(offset, whence int) (int, error) {
	if err := f.lock(); err != nil {
		return 0, err
	}
	defer f.mu.Unlock()
	to, err := f.seek(f.pointer, offset, whence)
	if err != nil {
		return 0, err
	}
	f.pointer = to
	return to, nil
}

// SharedPosition returns the shared pointer, in etypes.
func (f *File) SharedPosition() (int, error) {
	if err := f.enter(); err != nil {
		return 0, err
	}
	defer f.calls.Done()
	if err := f.mode.permitSeeking(); err != nil {
		return 0, err
	}
	f.awaitOrdered()
	return f.sharedPosition()
}

// SetSharedPosition is SetPosition for the shared pointer. It is collective.
func (f *File) SetSharedPosition(offset, whence int) (to int, err error) {
	err = f.collectively(func() error {
		if err := f.agreeOn(callSeek, nil, operands{offset, whence}, describeSeek); err != nil {
			return err
		}
		to, err = f.atRoot(callSeek, func() (int, error) {
			from, err1 := f.sharedPosition()
			to, err2 := f.seek(from, offset, whence)
			if err := cmp.Or(err1, err2); err != nil {
				return 0, err
			}
			return to, f.setSharedPosition(to)
		})
		return err
	})
	return to, err
}

func describeSeek(o operands) string { return fmt.Sprintf("offset %d and whence %d", o[0], o[1]) }

// seek returns where a pointer would go.
func (f *File) seek(from, offset, whence int) (int, error) {
	if err := f.mode.permitSeeking(); err != nil {
		return 0, err
	}
	switch whence {
	case io.SeekStart:
		from = 0
	case io.SeekCurrent:
	case io.SeekEnd:
		size, err := f.disk.size()
		if err != nil {
			return 0, err
		}
		from = f.view.end(size)
	default:
		return 0, mpierr.Arg.Errorf("whence is %d; seek from the start, the current position or the end", whence)
	}
	to := from + min(offset, 2*datatype.MaxSize) // too far either way, but without overflow
	return to, f.view.checkRange(to, 0)
}

func (f *File) sharedPosition() (int, error) { return f.advanceShared(0, datatype.MaxSize) }

func (f *File) setSharedPosition(to int) error {
	_, _, err := f.ask(request{opcode: setPointer, a: to})
	return err
}

// advanceShared claims n etypes at the shared pointer, and returns their offset.
func (f *File) advanceShared(n, limit int) (int, error) {
	offset, _, err := f.ask(request{advancePointer, n, limit})
	if err == nil && offset < 0 {
		err = mpierr.Arg.Errorf("%d etypes at the shared pointer pass the limit of 2^60 bytes in a file", n)
	}
	return offset, err
}

// awaitOrdered keeps a use of the shared pointer from overtaking an ordered
// access that this rank has begun.
func (f *File) awaitOrdered() {
	f.mu.Lock()
	pending := f.ordered > 0
	f.mu.Unlock()
	if pending {
		f.collective.flush()
	}
}

// order returns the offset of an ordered access: the ranks follow each other from
// the shared pointer on. It fails on all ranks or none, and then leaves the pointer alone.
func (f *File) order(c call, etypes int, failure error) (int, error) {
	all, err := f.allgather(c, failure, operands{etypes})
	if err != nil {
		return 0, err
	}
	before, total := 0, 0
	for rank, b := range all {
		if rank == f.comm.Rank {
			before = total
		}
		total = min(total+b.operands[0], 2*datatype.MaxSize)
	}
	start, err := f.atRoot(c, func() (int, error) { return f.advanceShared(total, datatype.MaxSize) })
	return start + before, err
}
