package p2p

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A read of a socket may end at any byte.
func TestControlMessageComesInParts(t *testing.T) {
	p, e := newPuppet()
	from := Envelope{Source: 1}
	for step := 1; step <= 16; step++ {
		c := wordsOf(0, uint64(step)<<40)
		payload, offset := c.encode(new([8 * maxWords]byte)), 0
		e.Lock()
		for part := range slices.Chunk(payload, step) {
			p.receiver.Deliver(1, from.key().header(kindRTS), len(payload), offset, part)
			offset += len(part)
		}
		e.Release()
		require.False(t, p.failed.Load(), "parts of %d bytes", step)
		_, status, _, err := e.Iprobe(from, true)
		require.NoError(t, err)
		require.Equal(t, step<<32, status.Bytes)
	}
	require.NoError(t, e.Close())
}

func TestQuietPollsGoOnBesideANetworkAndHearIt(t *testing.T) {
	node, network := &puppet{bell: transport.NewBell(make([]byte, transport.BellSize))}, new(puppet)
	e := New(Config{Procs: proc.New(0, nodemap.Of([]int{0, 0})), Transports: []transport.Transport{node, struct{ transport.Transport }{network}}, Budget: 1 << 12})
	from := Envelope{Source: 1}
	e.Lock()
	require.True(t, e.Quiet())
	network.say(func() { network.receiver.DeliverWhole(1, from.header(), []byte("far")) })
	require.False(t, e.PollQuietly(), "an idle network costs no poll")
	node.bell.Stir() // as a network's Pacer does
	require.True(t, e.PollQuietly())
	e.Release()
	got := make([]byte, 3)
	_, err := e.RecvBytes(got, from)
	require.NoError(t, err)
	require.Equal(t, "far", string(got))
	require.NoError(t, e.Close())
}
