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
	q := e.IrecvFlat(nil, nil, Envelope{Source: 1})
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

func TestSleepingBetweenTestsIsNotComputing(t *testing.T) {
	const ms = int64(time.Millisecond)
	for name, c := range map[string]struct {
		tests    int64
		used     usage
		computes bool
	}{
		"a tight loop":            {1_000_000, usage{1000 * ms, 100}, false},
		"costly sleeps":           {900, usage{150 * ms, 1800}, false},
		"short steps":             {5000, usage{1000 * ms, 700}, true},
		"steps that read a lot":   {500, usage{500 * ms, 20_000}, true},
		"steps on a share of CPU": {100, usage{100 * ms, 700}, true},
	} {
		require.Equal(t, c.computes, (&streak{tests: c.tests}).computes(c.used), name)
	}
}
