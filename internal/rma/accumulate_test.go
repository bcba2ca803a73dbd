package rma

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// While another process is within a short accumulate, a second one changes no word.
func TestShortAccumulatesTakeTurns(t *testing.T) {
	words, m := make([]atomic.Uint64, 2), mutex{held: new(atomic.Uint32)}
	target := datatype.Bytes(datatype.AsBytes(words))
	o := Operation{Kind: Accumulate, Op: reduce.Replace.Op(), Origin: datatype.Bytes(datatype.AsBytes([]uint64{1, 2})), Count: 16, Type: target.Type}
	var a attempt
	require.NoError(t, a.check(&o))
	m.held.Store(1)
	done := make(chan struct{})
	go func() {
		o.accumulate(&target, a.combiner, &m, false)
		close(done)
	}()
	time.Sleep(20 * time.Millisecond)
	require.Zero(t, words[0].Load())
	m.held.Store(0)
	<-done
	require.EqualValues(t, 2, words[1].Load())
}
