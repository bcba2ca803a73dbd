package p2p

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

func TestShortSynchronousSendTakesOneMessageAndItsFIN(t *testing.T) {
	p, e := newPuppet()
	b := datatype.Bytes([]byte("short"))
	q := e.Isend(&b, 1, Envelope{}, Synchronous)
	require.True(t, q.Pending())
	e.Lock()
	heard := slices.Clone(p.heard)
	p.receiver.DeliverWhole(1, idHeader(kindFIN, binary.LittleEndian.Uint64(heard), b.Size()), nil)
	e.Release()
	require.Equal(t, b.Mem, heard[idSize:])
	require.True(t, q.Succeeded())
	require.EqualValues(t, 1, e.Traffic(1).SentMessages)
	require.NoError(t, e.Close())
}

// A read of a socket may end at any byte.
func TestShortSynchronousMessageIsAnsweredOnlyAtItsMatch(t *testing.T) {
	p, e := newPuppet()
	from, payload := Envelope{Source: 1}, append(make([]byte, idSize), peersBytes[:100]...)
	for step := 1; step <= len(payload); step++ {
		before, offset := e.Traffic(1).SentMessages, 0
		e.Lock()
		for part := range slices.Chunk(payload, step) {
			p.receiver.Deliver(1, from.key().header(kindSync), len(payload), offset, part)
			offset += len(part)
		}
		e.Release()
		require.Equal(t, before, e.Traffic(1).SentMessages)
		got := make([]byte, 200)
		status, err := e.RecvBytes(got, from)
		require.NoError(t, err)
		require.Equal(t, payload[idSize:], got[:status.Bytes])
		require.Equal(t, before+1, e.Traffic(1).SentMessages)
	}
	require.False(t, p.failed.Load())
	require.NoError(t, e.Close())
}

func TestSynchronousSendCanBeCancelledWhileItsBytesGo(t *testing.T) {
	p, e := newPuppet()
	b := datatype.Bytes(make([]byte, 2*transport.MaxShort))
	e.Lock()
	r := e.startSend(&b, 1, Envelope{}, Synchronous)
	q, id, begun := r.handle(), r.id, r.state == sending
	p.full.Store(true)
	e.Release()
	require.True(t, begun)
	require.NoError(t, q.Cancel())
	p.full.Store(false)
	require.NoError(t, e.Poll())
	require.EqualValues(t, 3, e.Traffic(1).SentMessages, "the id, the bytes and the wish")
	p.say(func() { p.receiver.DeliverWhole(1, idHeader(kindCancelled, id, 0), nil) })
	status, err := q.Wait()
	require.NoError(t, err)
	require.True(t, status.Cancelled)
	require.NoError(t, e.Close())
}
