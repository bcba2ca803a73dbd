package kernel

import "github.com/tandem-mpi/tandem/mpi"

const inFlight = 64

// rate sends from rank 0 to rank 1, each message in flight with buffers of its own.
func (t *trial) rate() error {
	send, recv := t.buffers(t.bytes * inFlight)
	t.flood(send, recv, t.bytes, t.rank == 0, t.rank == 1)
	t.ops, t.check = inFlight, t.expectOn(1, recv)
	return nil
}

// stream is rate with one buffer for all messages, as in the OSU benchmarks.
func (t *trial) stream() error {
	send, recv := t.buffers(t.bytes)
	t.flood(send, recv, 0, t.rank == 0, t.rank == 1)
	t.ops, t.check = inFlight, t.expectOn(1, recv)
	return nil
}

// twoWay streams in both directions at once.
func (t *trial) twoWay() error {
	send, recv := t.buffers(t.bytes)
	t.flood(send, recv, 0, true, true)
	t.ops, t.check = 2*inFlight, t.expectOn(t.rank, recv)
	return nil
}

// flood keeps messages in flight whose buffers are step bytes apart. A rank that
// only receives acknowledges each lot.
func (t *trial) flood(send, recv []byte, step int, sends, receives bool) {
	c, peer, bytes := t.comm, t.peer, t.bytes
	room := make([]mpi.Request, 0, 2*inFlight)
	t.run = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			requests := room
			for i := 0; receives && i < inFlight; i++ {
				requests = append(requests, mpi.Irecv(c, recv[i*step:][:bytes], peer, 0))
			}
			for i := 0; sends && i < inFlight; i++ {
				requests = append(requests, mpi.Isend(c, send[i*step:][:bytes], peer, 0))
			}
			switch err = mpi.WaitAll(requests...); {
			case err != nil:
			case !sends:
				err = mpi.Send(c, send[:0], peer, 1)
			case !receives:
				_, err = mpi.Recv(c, recv[:0], peer, 1)
			}
		}
		return err
	}
}

// repeat makes a trial's run out of one iteration.
func repeat(iteration func() error) func(int) error {
	return func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			err = iteration()
		}
		return err
	}
}
