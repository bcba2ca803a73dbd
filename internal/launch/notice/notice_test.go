package notice

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

func FuzzALineHoldsItsNotice(f *testing.F) {
	f.Add(3, -17, "a reason=\n\xff", "cmd=died rank=x value=0")
	f.Fuzz(func(t *testing.T, rank, status int, reason, noise string) {
		n := Notice{Ended, pmiwire.Process{World: "tandem-A.2", Rank: rank}, status, reason}
		require.Equal(t, n, Parse(pmiwire.Parse(n.Line())))
		read := Parse(pmiwire.Parse(noise))
		require.Equal(t, read, Parse(pmiwire.Parse(read.Line())))
	})
}

func TestEachFollowerGetsEachNoticeOnceAndInOrder(t *testing.T) {
	const count = 200
	var log Log
	stuck := make(chan struct{})
	defer log.Follow(func(Notice) { <-stuck })()
	defer close(stuck)

	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for rank := range count {
				log.Add(Death(pmiwire.Process{Rank: rank}))
			}
		})
		all.Go(func() {
			next, done := 0, make(chan struct{})
			defer log.Follow(func(n Notice) {
				assert.Equal(t, next, n.Process.Rank)
				if next++; next == count {
					close(done)
				}
			})()
			<-done
		})
	}
	all.Wait()
}
