package main

import (
	"cmp"

	"github.com/tandem-mpi/tandem/mpi"
)

// A window holds a counter, and then room for the longest buffer.
type window struct {
	*mpi.Window[uint64]
	counted uint64 // what rank 0's counter must be
}

const windowLength = 1 + 1<<maxBits

// openWindows makes an allocated window and one over Go's memory.
func (w *worker) openWindows() error {
	allocated, err := mpi.AllocateWindow[uint64](w.comm, windowLength)
	if err != nil {
		return err
	}
	w.windows = append(w.windows, &window{Window: allocated})
	created, err := mpi.CreateWindow(w.comm, make([]uint64, windowLength))
	if err != nil {
		return err
	}
	w.windows = append(w.windows, &window{Window: created})
	return nil
}

// putAndGet writes to another rank under a lock, and reads back between fences.
func (w *worker) putAndGet() error {
	win, n, shift := w.windows[w.random.IntN(2)], w.length(), w.random.IntN(w.size)
	to, from := (w.rank+shift)%w.size, (w.rank+w.size-shift)%w.size
	if err := win.Lock(mpi.LockExclusive, to); err != nil {
		return err
	}
	if err := cmp.Or(win.Put(w.fill(make([]uint64, n)), to, 1), win.Unlock(to)); err != nil {
		return err
	}
	if err := win.Fence(); err != nil {
		return err
	}
	if err := w.expect("put", win.Local()[1:][:n], from, 0); err != nil {
		return err
	}
	back := make([]uint64, n)
	if err := cmp.Or(win.Get(back, to, 1), win.Fence(mpi.NoSucceed)); err != nil {
		return err
	}
	return w.expect("get", back, w.rank, 0)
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
	if err == nil {
		err = win.Flush(0)
	}
	if err == nil {
		err = w.comm.Barrier()
	}
	if err != nil {
		return err
	}
	got, err := win.FetchAndOp(0, 0, 0, mpi.NoOp)
	if err = cmp.Or(err, win.UnlockAll()); err != nil {
		return err
	}
	return cmp.Or(check("count", []uint64{got}, func(int) uint64 { return win.counted }), w.comm.Barrier())
}
