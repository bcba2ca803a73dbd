package kernel

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

func (t *trial) barrier() error {
	t.run, t.check = repeat(t.comm.Barrier), func() error { return nil }
	return nil
}

// bcast moves the root on each time. With one root, the time would be that of handing
// data to the transport, while the others fell behind.
func (t *trial) bcast() error {
	send, recv := t.buffers(t.bytes)
	t.ops, t.check = t.size, func() error {
		if last := t.size - 1; t.rank != last {
			return expect(recv, last, 0)
		}
		return expect(recv, t.size-2, 0)
	}
	t.run = repeat(func() (err error) {
		for root := 0; root < t.size && err == nil; root++ {
			buf := recv
			if root == t.rank {
				buf = send
			}
			err = mpi.Bcast(t.comm, buf, root)
		}
		return err
	})
	return nil
}

// allreduce sums float64.
func (t *trial) allreduce() error {
	send, recv := aligned[float64](t.bytes/8), aligned[float64](t.bytes/8)
	for i := range send {
		send[i] = float64(i + t.rank + 1)
	}
	t.run = repeat(func() error { return mpi.Allreduce(t.comm, send, recv, mpi.Sum) })
	t.check = func() error {
		for i, got := range recv {
			if want := float64(i*t.size + t.size*(t.size+1)/2); got != want {
				return fmt.Errorf("wrong sum: element %d is %v, not %v", i, got, want)
			}
		}
		return nil
	}
	return nil
}

// alltoall's size is what each rank sends to each.
func (t *trial) alltoall() error {
	send, recv := t.buffers(t.bytes * t.size)
	t.run = repeat(func() error { return mpi.Alltoall(t.comm, send, recv) })
	t.check = func() (err error) {
		for from := 0; from < t.size && err == nil; from++ {
			err = expect(recv[from*t.bytes:][:t.bytes], from, t.rank*t.bytes)
		}
		return err
	}
	return nil
}

// sparse is an Alltoallv in which only neighbours on a ring have data for each other.
func (t *trial) sparse() error {
	send, recv := t.buffers(t.bytes * t.size)
	counts, displs := make([]int, t.size), make([]int, t.size)
	counts[(t.rank+1)%t.size], counts[(t.rank+t.size-1)%t.size] = t.bytes, t.bytes
	for i := range displs {
		displs[i] = i * t.bytes
	}
	t.run = repeat(func() error { return mpi.Alltoallv(t.comm, send, counts, displs, recv, counts, displs) })
	t.check = func() (err error) {
		for from := 0; from < t.size && err == nil; from++ {
			err = expect(recv[displs[from]:][:counts[from]], from, displs[t.rank])
		}
		return err
	}
	return nil
}
