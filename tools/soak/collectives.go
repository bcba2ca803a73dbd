package main

import (
	"cmp"

	"github.com/tandem-mpi/tandem/mpi"
)

// either makes the blocking call or the nonblocking one.
func (w *worker) either(blocking func() error, nonblocking func() mpi.Request) error {
	if w.random.IntN(2) == 0 {
		return blocking()
	}
	return mpi.WaitAll(nonblocking())
}

func (w *worker) allreduce() error {
	buf, free, err := w.buffer(w.length())
	if err != nil {
		return err
	}
	w.fill(buf)
	err = w.either(
		func() error { return mpi.Allreduce(w.comm, buf, buf, mpi.Sum) },
		func() mpi.Request { return mpi.Iallreduce(w.comm, buf, buf, mpi.Sum) })
	err = cmp.Or(err, check("allreduce", buf, func(i int) (sum uint64) {
		for rank := range w.size {
			sum += w.word(rank, i)
		}
		return sum
	}))
	return cmp.Or(free(), err)
}

func (w *worker) bcast() error {
	buf, root := w.fill(make([]uint64, w.length())), w.random.IntN(w.size)
	err := w.either(
		func() error { return mpi.Bcast(w.comm, buf, root) },
		func() mpi.Request { return mpi.Ibcast(w.comm, buf, root) })
	return cmp.Or(err, w.expect("bcast", buf, root, 0))
}

func (w *worker) alltoall() error {
	n := w.length() / w.size
	out, in := w.fill(make([]uint64, n*w.size)), make([]uint64, n*w.size)
	err := w.either(
		func() error { return mpi.Alltoall(w.comm, out, in) },
		func() mpi.Request { return mpi.Ialltoall(w.comm, out, in) })
	return cmp.Or(err, check("alltoall", in, func(i int) uint64 { return w.word(i/n, w.rank*n+i%n) }))
}

// split makes a communicator, uses it a few times or many, and frees it.
func (w *worker) split() error {
	parts, uses := 1+w.random.IntN(2), 1<<w.random.IntN(6)
	part, err := w.comm.Split(w.rank%parts, w.rank)
	if err != nil {
		return err
	}
	got := make([]uint64, part.Size())
	for i := 0; i < uses && err == nil; i++ {
		err = cmp.Or(mpi.Allgather(part, []uint64{w.word(w.rank, i)}, got),
			check("split", got, func(member int) uint64 { return w.word(member*parts+w.rank%parts, i) }))
	}
	return cmp.Or(part.Free(), err)
}
