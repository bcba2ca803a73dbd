package hang

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

var world = Comm{Name: "world"}

func running(r Report) Rank { return Rank{Host: "h", PID: 7, State: Running, Report: r.Encode()} }

func TestExplain(t *testing.T) {
	barrier := running(Report{Calls: []Call{{callsite.Site{Call: "Barrier", File: "a.go", Line: 9}, Blocked, nil, &Collective{world, []int{0, 1, 2, 3, 4, 5}}, nil}}})
	assert.Equal(t, `where the ranks are:
  rank 0 (pid 7 on h): blocked in Recv at a.go:5: receive from rank 1 with tag 5 on world
      has not received 2 messages from rank 1 with tag 6 on world
      has not received a message from rank 2 with tag 6 on world
  ranks 1-2: blocked in Barrier at a.go:9: collective on world
  rank 3 (pid 7 on h): not blocked in MPI
      has started to receive from any rank with any tag on world
  ranks 4-5: did not answer; is it stopped, or in a debugger?
  cycle: rank 0 waits for rank 1, which waits for rank 0
  near match: rank 0 wants to receive from rank 1 with tag 5 on world, and holds 2 messages from rank 1 with tag 6 on world: only the tag differs`,
		Explain([]Rank{
			running(Report{
				Calls:      []Call{{callsite.Site{Call: "Recv", File: "a.go", Line: 5}, Blocked, []Transfer{{Envelope: Envelope{1, 5, world}}}, nil, nil}},
				Unexpected: []Message{{Envelope{1, 6, world}, 2}, {Envelope{2, 6, world}, 1}},
			}),
			barrier, barrier,
			running(Report{Started: []Transfer{{Envelope: Envelope{Any, Any, world}}}}),
			{State: Silent},
			{State: Running, Report: []byte("{garbage")},
		}))
}

func TestWhoHoldsUpAWindow(t *testing.T) {
	other := Comm{ID: 1}
	var reports []Report
	for _, owed := range []Claim{{SharedLock, 0, world}, {ExclusiveLock, 0, world}, {Complete, 0, world}, {ExclusiveLock, 1, world}, {ExclusiveLock, 0, other}} {
		reports = append(reports, Report{Owes: []Claim{owed}})
	}
	for need, want := range map[Need][]int{SharedLock: {1}, ExclusiveLock: {0, 1}, Complete: {2}, Post: {0}} {
		edges := waitsFor(append(reports, Report{Wants: []Claim{{need, 0, world}}}))
		assert.Equal(t, want, edges[len(reports)], need)
	}
}

func TestCyclesAreRealAndNoneIsMissed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const n = 6
		edges := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 2), n, n).Draw(t, "edges")
		// Ranks that wait only for free ranks become free. Any others are stuck.
		free := map[int]bool{}
		for range n {
			for rank, peers := range edges {
				if !slices.ContainsFunc(peers, func(peer int) bool { return !free[peer] }) {
					free[rank] = true
				}
			}
		}
		found := cycles(edges)
		require.Equal(t, len(free) < n, len(found) > 0)
		for _, cycle := range found {
			for i, rank := range cycle {
				require.Contains(t, edges[rank], cycle[(i+1)%len(cycle)])
			}
		}
	})
}
