package sm

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
)

// The dead rank has a box with a message, all the cells of the hub, and a claimed slot
// that hides a living rank's. That one is between its own Claim and Commit at first.
func TestBuryTakesBackAllThatTheDeadHeld(t *testing.T) {
	ranks := transporttest.Start(t, config, 3)
	hub, dead, living := ranks[0], ranks[1], ranks[2]
	m := hub.Transport.(*module)
	long := datatype.Bytes(make([]byte, 2*areaSize))
	for out, before := (transport.Message{Buffer: &long, Size: long.Size()}), -1; out.Sent > before; {
		before = out.Sent
		hub.Endpoint(1).Stream(&out)
	}
	require.Nil(t, m.pool.take(hub.Endpoint(2).(*endpoint), 1))

	dead.Send(0, transport.Header{A: 1}, nil)
	abandoned, slow := dead.Endpoint(0).(*endpoint).queue, living.Endpoint(0).(*endpoint)
	require.NotNil(t, abandoned.Claim(headerSize))
	abandoned.Close() // as the end of its process would
	putHeader(slow.queue.Claim(headerSize), transport.Header{A: 2})
	require.False(t, m.Bury(1, 0))
	slow.commit(formShort)
	require.True(t, m.Bury(1, 0))

	require.Len(t, hub.Inbox, 2)
	for _, got := range hub.Inbox {
		require.EqualValues(t, got.From, got.Header.A)
	}
	require.Empty(t, m.inboxes)
	require.Zero(t, m.area.owners()[0].Load())
	require.NotNil(t, m.pool.take(hub.Endpoint(2).(*endpoint), 1))
}
