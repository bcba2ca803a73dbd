package pml

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/datatype"
)

// floodLength stands in for a flood without end.
const floodLength = 1 << 20

// A relay is a callback that queues itself again, as a flooded server does.
type relay struct {
	engine *Engine
	turns  atomic.Int64
}

func (r *relay) Completed(Status, error) {
	if r.turns.Add(1) < floodLength {
		next := r.engine.Promise()
		_, _, _ = next.Then(r)
		next.Fulfil(Empty, nil)
	}
}

func TestEndlessCallbacksKeepNoWaiter(t *testing.T) {
	p, e := newPuppet()
	q := e.IrecvBytes(nil, Envelope{Source: 1})
	r := &relay{engine: e}
	r.Completed(Empty, nil)
	require.NoError(t, e.Poll())
	p.say(func() { p.receiver.Deliver(1, Envelope{Source: 1}.key().header(kindEager), 0, 0, nil) })
	_, err := q.Wait()
	require.NoError(t, err)
	require.NoError(t, e.Close())
	require.Less(t, r.turns.Load(), int64(floodLength))
}

func TestSilentPeerIsNudgedDuringAFlood(t *testing.T) {
	p, e := newPuppet()
	p.flooded.Store(true)
	e.Isend(&datatype.Buffer{}, 1, Envelope{}, Synchronous)
	for i := 0; i < floodLength && !p.nudged.Load(); i++ {
		require.NoError(t, e.Poll())
	}
	require.True(t, p.nudged.Load())
	require.NoError(t, e.Close())
}
