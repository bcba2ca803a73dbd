package pml

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// follow sends n messages of 1 MiB at the given costs for each KiB, and returns
// how many went in halves.
func follow(t *route, n int, cost [ways]int64) (halves int) {
	for range n {
		w := t.choose()
		t.record(w, 1<<20, cost[w]<<10)
		halves += int(w)
	}
	return halves
}

func TestRouteFollowsTheCheaperWay(t *testing.T) {
	r := new(peer).route(1 << 20)
	sharedCache, separateCaches := [ways]int64{streamed: 40, halved: 60}, [ways]int64{streamed: 160, halved: 60}
	require.Zero(t, follow(r, 1000, sharedCache), "a fast stream needs no trial")
	require.Greater(t, follow(r, 1000, separateCaches), 950)
	follow(r, lastPause+trialLength, sharedCache)
	require.Zero(t, follow(r, 1000, sharedCache))

	follow(r, 1, [ways]int64{streamed: 100_000}) // as after a preemption
	require.Zero(t, follow(r, 1000, sharedCache))
}
