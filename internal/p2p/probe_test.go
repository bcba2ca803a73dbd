package p2p

import (
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A poll looks at no waiting probe: an arrival finds its own through the index.
func TestWaitingProbesAreIndexed(t *testing.T) {
	const probes = 2000
	_, e := newPuppet()
	var waiters sync.WaitGroup
	for i := range probes {
		waiters.Go(func() {
			_, status, err := e.Probe(t.Context(), Envelope{Source: AnySource, Tag: i / 2}, i%2 == 0)
			assert.NoError(t, err)
			assert.Equal(t, i/2, status.Tag)
		})
	}
	waiting := func() (n, indexed int) {
		e.Lock()
		defer e.Unlock()
		for l := e.probes.order.Head(); l != nil; l = l.Next() {
			n++
		}
		return n, e.probes.byKey.count
	}
	for n := 0; n < probes; n, _ = waiting() {
		runtime.Gosched()
	}
	for tag := probes/2 - 1; tag >= 0; tag-- {
		for range 2 { // one is taken, and one stays
			e.IsendBytes(nil, 0, Envelope{Tag: tag})
		}
		if tag == probes/4 {
			n, indexed := waiting()
			require.Equal(t, []int{probes / 2, probes / 2}, []int{n, indexed})
		}
	}
	waiters.Wait()
	require.NoError(t, e.Close())
}
