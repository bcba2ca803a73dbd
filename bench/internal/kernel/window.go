package kernel

import (
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// openWindow returns a window on which all ranks hold a shared lock. prepare sets
// this rank's part.
func openWindow[T any](t *trial, n int, prepare func(local []T), check func(local []T) error) (*mpi.Window[T], error) {
	w, err := mpi.AllocateWindow[T](t.comm, n)
	if err != nil {
		return nil, err
	}
	prepare(w.Local())
	t.check = func() error {
		if err := errors.Join(w.UnlockAll(), t.comm.Barrier()); err != nil {
			return err
		}
		return errors.Join(check(w.Local()), w.Free())
	}
	return w, errors.Join(t.comm.Barrier(), w.LockAll())
}

// put times rank 0 alone, as it writes to rank 1.
func (t *trial) put() error {
	send := t.fill(aligned[byte](t.bytes))
	w, err := openWindow(t, t.bytes, func(local []byte) { clear(local) }, func(local []byte) error { return t.expectOn(1, local)() })
	t.run = func(n int) (err error) {
		for ; n > 0 && t.rank == 0 && err == nil; n-- {
			if err = w.Put(send, 1, 0); err == nil {
				err = w.Flush(1)
			}
		}
		return err
	}
	return err
}

// get times rank 0 alone, as it reads from rank 1.
func (t *trial) get() error {
	recv := aligned[byte](t.bytes)
	w, err := openWindow(t, t.bytes, func(local []byte) { t.fill(local) }, func([]byte) error { return t.expectOn(0, recv)() })
	t.run = func(n int) (err error) {
		for ; n > 0 && t.rank == 0 && err == nil; n-- {
			if err = w.Get(recv, 1, 0); err == nil {
				err = w.Flush(1)
			}
		}
		return err
	}
	return err
}

// fetchAdd has all ranks count in one word of rank 0.
func (t *trial) fetchAdd() error {
	w, err := openWindow(t, 1, func(local []int64) { clear(local) }, func(local []int64) error {
		if want := int64(t.done * t.size); t.rank == 0 && local[0] != want {
			return fmt.Errorf("the counter is %d after %d additions", local[0], want)
		}
		return nil
	})
	t.run = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			if _, err = w.FetchAndOp(1, 0, 0, mpi.Sum); err == nil {
				err = w.Flush(0)
			}
		}
		return errors.Join(err, t.comm.Barrier()) // rank 0 holds the word and the clock, and may be done first
	}
	return err
}
