package p2p

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/proc"
)

func TestAStoppedProcessKeepsItsGrace(t *testing.T) {
	t.Parallel()
	_, e := newPuppet()
	e.Open(0, nil)
	q := e.IrecvBytes(nil, Envelope{Source: 1})
	done := q.Done()

	e.Lock() // which stops the reviews, as a signal would
	e.Procs().Mark(1, proc.Left)
	e.departures.nextReview = 0
	first := e.review()
	time.Sleep(time.Duration(grace))
	second, state := e.review(), q.r.state
	e.Delegate()
	e.Release()
	require.True(t, first && second)
	require.Equal(t, posted, state)

	<-done
	_, err := q.Wait()
	require.ErrorContains(t, err, "has entered Finalize")
	require.NoError(t, e.Close())
}
