package kernel

import (
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

const (
	usualBacklog = 10_000
	backlogBytes = 8
)

func (t *trial) shuffled() error { return t.receiveWaiting(usualBacklog, t.bytes) }

// waiting is shuffled with so many messages.
func (t *trial) waiting() error { return t.receiveWaiting(t.bytes, backlogBytes) }

// receiveWaiting times rank 0 as it receives, in a random order of tags, messages that
// have all arrived.
func (t *trial) receiveWaiting(count, bytes int) error {
	c, peer := t.comm, t.peer
	send, recv := t.buffers(bytes * count)
	requests, order := make([]mpi.Request, count), shuffledTags(count)
	t.ops, t.check = count, t.expectOn(0, recv)
	sendAll := func() error {
		for tag := range requests {
			requests[tag] = mpi.Isend(c, send[tag*bytes:][:bytes], peer, tag)
		}
		if err := mpi.Send(c, send[:0], peer, count); err != nil {
			return err
		}
		if err := mpi.WaitAll(requests...); err != nil {
			return err
		}
		_, err := mpi.Recv(c, recv[:0], peer, count)
		return err
	}
	receiveAll := func() error {
		start := time.Now()
		if _, err := mpi.Recv(c, recv[:0], peer, count); err != nil {
			return err
		}
		t.untimed += time.Since(start)
		for _, tag := range order {
			if _, err := mpi.Recv(c, recv[int(tag)*bytes:][:bytes], peer, int(tag)); err != nil {
				return err
			}
		}
		start = time.Now()
		err := mpi.Send(c, send[:0], peer, count)
		t.untimed += time.Since(start)
		return err
	}
	if t.run = repeat(receiveAll); t.rank == 1 {
		t.run = repeat(sendAll)
	}
	return nil
}

// posted has rank 0 post so many receives, which rank 1 then meets in a random order.
func (t *trial) posted() error {
	c, peer, count := t.comm, t.peer, t.bytes
	send, recv := t.buffers(backlogBytes * count)
	requests, order := make([]mpi.Request, count), shuffledTags(count)
	t.ops, t.check = count, t.expectOn(0, recv)
	sendAll := func() error {
		_, err := mpi.Recv(c, recv[:0], peer, count)
		for i := 0; i < count && err == nil; i++ {
			err = mpi.Send(c, send[order[i]*backlogBytes:][:backlogBytes], peer, int(order[i]))
		}
		return err
	}
	receiveAll := func() error {
		for tag := range requests {
			requests[tag] = mpi.Irecv(c, recv[tag*backlogBytes:][:backlogBytes], peer, tag)
		}
		if err := mpi.Send(c, send[:0], peer, count); err != nil {
			return err
		}
		return mpi.WaitAll(requests...)
	}
	if t.run = repeat(receiveAll); t.rank == 1 {
		t.run = repeat(sendAll)
	}
	return nil
}

// shuffledTags uses a generator simple enough for the twin to have the same order.
func shuffledTags(count int) []int32 {
	order, state := make([]int32, count), uint32(1)
	for i := range order {
		state = state*1664525 + 1013904223
		j := int(state>>8) % (i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	return order
}
