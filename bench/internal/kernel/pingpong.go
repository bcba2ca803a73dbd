package kernel

import (
	"errors"

	"github.com/tandem-mpi/tandem/mpi"
)

const line = 64 // a fresh buffer has one byte in so many written, and read

func (t *trial) pingPong() error {
	t.bounce(t.buffers(t.bytes))
	return nil
}

func (t *trial) unaligned() error {
	t.bounce(t.fill(aligned[byte](t.bytes + 1)[1:]), aligned[byte](t.bytes + 3)[3:])
	return nil
}

// allocMem is a ping-pong between buffers that the peer can map.
func (t *trial) allocMem() error {
	send, err := mpi.AllocMem[byte](t.bytes)
	if err != nil {
		return err
	}
	recv, err := mpi.AllocMem[byte](t.bytes)
	if err != nil {
		return err
	}
	clear(recv)
	t.bounce(t.fill(send), recv)
	t.check = func() error { return errors.Join(expect(recv, t.peer, 0), mpi.FreeMem(send), mpi.FreeMem(recv)) }
	return nil
}

func (t *trial) bounce(send, recv []byte) {
	c, rank, peer, tag := t.comm, t.rank, t.peer, t.tag
	t.ops, t.check = 2, t.expectOn(rank, recv)
	t.run = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			if rank == 0 {
				err = mpi.Send(c, send, peer, tag)
			}
			if err == nil {
				_, err = mpi.Recv(c, recv, peer, tag)
			}
			if rank == 1 && err == nil {
				err = mpi.Send(c, send, peer, tag)
			}
		}
		return err
	}
}

// fresh is a ping-pong in which the sender has just written every cache line, and
// the receiver then reads every one.
func (t *trial) fresh() error {
	send, recv := t.buffers(t.bytes)
	var round int
	var differences byte
	t.ops = 2
	t.run = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			round++
			stamp := byte(round % 251)
			if t.rank == 0 {
				err = mpi.Send(t.comm, stampLines(send, stamp), t.peer, 0)
			}
			if err == nil {
				_, err = mpi.Recv(t.comm, recv, t.peer, 0)
			}
			differences |= readLines(recv, stamp)
			if t.rank == 1 && err == nil {
				err = mpi.Send(t.comm, stampLines(send, stamp), t.peer, 0)
			}
		}
		return err
	}
	t.check = func() error {
		if differences != 0 {
			return errors.New("stale data")
		}
		for i := 0; i < len(recv); i += line {
			recv[i] = pattern(t.peer, i)
		}
		return expect(recv, t.peer, 0)
	}
	return nil
}

func stampLines(b []byte, stamp byte) []byte {
	for i := uint(0); i < uint(len(b)); i += line {
		b[i] = stamp
	}
	return b
}

func readLines(b []byte, stamp byte) (differences byte) {
	for i := uint(0); i < uint(len(b)); i += line {
		differences |= b[i] ^ stamp
	}
	return differences
}
