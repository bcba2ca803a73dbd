package kernel

import (
	"errors"
	"sync"

	"github.com/tandem-mpi/tandem/mpi"
)

// goroutines is a ping-pong by so many goroutines of each rank at once, each with its own tag.
func goroutines(count int) func(*trial) error {
	return func(t *trial) error {
		runs, checks := make([]func(int) error, count), make([]func() error, count)
		for tag := range count {
			t.tag = tag
			t.bounce(t.buffers(t.bytes))
			runs[tag], checks[tag] = t.run, t.check
		}
		errs := make([]error, count)
		t.ops *= count
		t.run = func(n int) error {
			var all sync.WaitGroup
			for i, run := range runs {
				all.Go(func() { errs[i] = run(n) })
			}
			all.Wait()
			return errors.Join(errs...)
		}
		t.check = func() (err error) {
			for _, check := range checks {
				err = errors.Join(err, check())
			}
			return err
		}
		return nil
	}
}

// listener is a ping-pong while another goroutine of each rank waits for another tag.
func (t *trial) listener() error {
	const farewell = 1
	heard := make(chan error)
	go func() {
		_, err := mpi.Recv(t.comm, []byte{}, t.peer, farewell)
		heard <- err
	}()
	t.bounce(t.buffers(t.bytes))
	check := t.check
	t.check = func() error { return errors.Join(mpi.Send(t.comm, []byte{}, t.peer, farewell), <-heard, check()) }
	return nil
}
