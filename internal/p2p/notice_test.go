package p2p

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/transport"
)

func TestNoticesAreNoTraffic(t *testing.T) {
	p, e := newPuppet()
	heard := make(chan []byte)
	e.Serve(7, 0, func(_ int, notice []byte) { heard <- slices.Clone(notice) })
	p.extra = 1
	for _, size := range []int{8, transport.MaxShort + 1, transport.MaxShort + 2} {
		e.Post(1, 0, peersBytes[:size])
		p.say(func() { p.receiver.DeliverWhole(1, Envelope{Context: 7}.header(), peersBytes[:size]) })
		require.NoError(t, e.Poll())
		require.Equal(t, peersBytes[:size], <-heard)
	}
	require.Equal(t, Traffic{Transport: p.Name()}, e.Traffic(1))
	require.NoError(t, e.Close())
}

func TestANoticeThatWaitsForRoomKeepsItsBytes(t *testing.T) {
	p, e := newPuppet()
	e.Serve(7, 0, func(int, []byte) {})
	p.full.Store(true)
	notice := []byte("waits")
	e.Post(1, 0, notice)
	copy(notice, "other")
	e.Post(0, 0, notice)

	p.full.Store(false)
	require.NoError(t, e.Poll())
	require.NoError(t, e.Close())
	require.Equal(t, "waits", string(p.heard))
}
