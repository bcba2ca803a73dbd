package p2p

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// A relay is a callback that queues itself again, as a flooded server does.
type relay struct {
	engine *Engine
	end    time.Time // only so that a failing test ends
}

func (r *relay) Completed(Status, error) {
	if time.Now().Before(r.end) {
		next := r.engine.Promise()
		_, _, _ = next.Then(r)
		next.Fulfil(Empty, nil)
	}
}

func TestEndlessCallbacksKeepNoWaiter(t *testing.T) {
	p, e := newPuppet()
	q := e.IrecvFlat(nil, nil, Envelope{Source: 1})
	r := &relay{e, time.Now().Add(time.Minute)}
	r.Completed(Empty, nil)
	require.NoError(t, e.Poll())
	p.say(func() { p.receiver.Deliver(1, Envelope{Source: 1}.key().header(kindEager), 0, 0, nil) })
	_, err := q.Wait()
	require.NoError(t, err)
	require.NoError(t, e.Close())
	require.True(t, time.Now().Before(r.end), "the calls waited for the last callback")
}

func TestSilentPeerIsWokenDuringAFlood(t *testing.T) {
	p, e := newPuppet()
	p.flooded.Store(true)
	e.Isend(&datatype.Buffer{}, 1, Envelope{}, Synchronous)
	for i := 0; i < 1<<16 && !p.woken.Load(); i++ {
		require.NoError(t, e.Poll())
	}
	require.True(t, p.woken.Load())
	require.NoError(t, e.Close())
}
