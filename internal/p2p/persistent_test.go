package p2p

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

func TestPersistentStartsOnceAtATimeAndAllocatesNothing(t *testing.T) {
	_, e := newPuppet()
	in, out := datatype.Bytes(make([]byte, 4)), datatype.Bytes([]byte("data"))
	recv, send := e.RecvInit(in, Envelope{}), e.SendInit(out, 0, Envelope{}, 0)
	fromNobody, toNobody := e.RecvInit(in, Envelope{Source: ProcNull}), e.SendInit(out, ProcNull, Envelope{}, 0)

	active := recv.Start()
	_, err := recv.Start().Wait()
	require.ErrorIs(t, err, ErrActive)
	require.True(t, send.Start().Succeeded())
	require.True(t, active.Succeeded())
	require.Equal(t, out.Mem, in.Mem)
	status, err := fromNobody.Start().Wait()
	require.NoError(t, err)
	require.Equal(t, FromNobody, status)

	require.Zero(t, testing.AllocsPerRun(100, func() {
		all := [...]Request{recv.Start(), fromNobody.Start(), send.Start(), toNobody.Start()}
		WaitEach(all[:], func(int, error) { t.Fail() })
	}))
	require.NoError(t, e.Close())
	_, err = toNobody.Start().Wait()
	require.ErrorIs(t, err, ErrClosed)
}

func BenchmarkPersistentToNobody(b *testing.B) {
	_, e := newPuppet()
	p := e.SendInit(datatype.Buffer{}, ProcNull, Envelope{}, 0)
	for b.Loop() {
		_, _ = p.Start().Wait()
	}
	require.NoError(b, e.Close())
}
