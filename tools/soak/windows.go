package main

import (
	"errors"

	"github.com/tandem-mpi/tandem/mpi"
)

// A window holds a counter, and then room for the longest buffer.
type window struct {
	*mpi.Window[uint64]
	counted uint64 // what rank 0's counter must be
}

const windowLength = 1 + 1<<maxBits

// newWindows returns an allocated window and one over Go's memory.
func newWindows(comm *mpi.Comm) ([]*window, error) {
	allocated, err := mpi.AllocateWindow[uint64](comm, windowLength)
	if err != nil {
		return nil, err
	}
	created, err := mpi.CreateWindow(comm, make([]uint64, windowLength))
	return []*window{{Window: allocated}, {Window: created}}, err
}

// putAndGet writes to another rank under a lock, and reads back between fences.
func (w *worker) putAndGet() error {
	win, n, shift := w.windows[w.random.IntN(2)], w.length(), w.random.IntN(w.size)
	to, from := (w.rank+shift)%w.size, (w.rank+w.size-shift)%w.size
	back := make([]uint64, n)
	return errors.Join(
		win.Lock(mpi.LockExclusive, to), win.Put(w.fill(make([]uint64, n)), to, 1), win.Unlock(to),
		win.Fence(), w.expect("put", win.Local()[1:][:n], from, 0),
		win.Get(back, to, 1), win.Fence(mpi.NoSucceed), w.expect("get", back, w.rank, 0))
}

// count has all ranks add to one word, in two ways at once.
func (w *worker) count() error {
	win, adds := w.windows[w.random.IntN(2)], 1+w.random.IntN(16)
	err := win.LockAll()
	for i := 0; i < adds && err == nil; i++ {
		if (i+w.rank)%2 == 0 {
			_, err = win.FetchAndOp(1, 0, 0, mpi.Sum)
		} else {
			err = win.Accumulate([]uint64{1}, 0, 0, mpi.Sum)
		}
	}
	win.counted += uint64(adds * w.size)
	err = errors.Join(err, win.Flush(0), w.comm.Barrier())
	got, getErr := win.FetchAndOp(0, 0, 0, mpi.NoOp)
	return errors.Join(err, getErr, win.UnlockAll(), w.comm.Barrier(),
		check("count", []uint64{got}, func(int) uint64 { return win.counted }))
}
