package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// ring shifts a message round, in any mode, into a plain or a strided buffer.
func (w *worker) ring() error {
	n, shift, stride := w.length(), w.random.IntN(w.size), 1+w.random.IntN(2)
	to, from := (w.rank+shift)%w.size, (w.rank+w.size-shift)%w.size
	out, freeOut, outErr := w.buffer(n)
	in, freeIn, inErr := w.buffer(n * stride)
	layout, layoutErr := mpi.Vector(n, 1, stride, mpi.TypeOf[uint64]())
	if err := errors.Join(outErr, inErr, layoutErr); err != nil {
		return err
	}
	start := []func(mpi.Buffer, int, int) mpi.Request{w.comm.Isend, w.comm.Issend, w.comm.Ibsend}[w.random.IntN(3)]
	send := start(mpi.Slice(w.fill(out)), to, 0)
	recv := w.comm.Irecv(mpi.View(in, 1, layout), from, 0)
	if w.random.IntN(4) == 0 {
		<-recv.Done()
	}
	if err := mpi.WaitAll(send, recv); err != nil {
		return cmp.Or(freeOut(), freeIn(), err)
	}
	err := check("ring", in, func(i int) uint64 {
		if i%stride != 0 {
			return 0
		}
		return w.word(from, i/stride)
	})
	return errors.Join(err, freeOut(), freeIn())
}

// gatherByWildcard has all ranks send several messages to one, which takes them
// as they come. Each has its own length, so one out of order shows.
func (w *worker) gatherByWildcard() error {
	n, root, count, tag := w.length(), w.random.IntN(w.size), 1+w.random.IntN(4), 1+w.step%mpi.MaxTag
	out := w.fill(make([]uint64, n+count))
	var sends []mpi.Request
	for i := range count {
		sends = append(sends, mpi.Isend(w.comm, out[:n+i], root, tag))
	}
	if w.rank == root {
		if err := w.takeByWildcard(n, count, tag); err != nil {
			for _, send := range sends {
				_ = send.Free() // nobody will receive them
			}
			return err
		}
	}
	return mpi.WaitAll(sends...)
}

func (w *worker) takeByWildcard(n, count, tag int) error {
	received := make([]int, w.size)
	for range count * w.size {
		got, status, err := mpi.RecvAppend(context.Background(), w.comm, []uint64(nil), mpi.AnySource, tag)
		if err != nil {
			return err
		}
		if want := n + received[status.Source]; len(got) != want {
			return fmt.Errorf("wildcard: %d words from rank %d, not %d", len(got), status.Source, want)
		}
		received[status.Source]++
		if err := w.expect("wildcard", got, status.Source, 0); err != nil {
			return err
		}
	}
	return nil
}
