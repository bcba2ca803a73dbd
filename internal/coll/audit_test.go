package coll

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

// No transport reaches the other member, so the call stalls for good and the auditor's
// questions are dropped. It also gets one from itself, and hears its own answer.
func TestAStalledCallAllocatesNothing(t *testing.T) {
	procs := proc.New(0, nodemap.Of([]int{0, 1}))
	engine := p2p.New(p2p.Config{Procs: procs, Budget: 1 << 20})
	j := NewJob(engine, heap.New(heap.Config{}), nil)
	ch := j.Open(&comm.Comm{Engine: engine, Procs: procs, Local: []int32{0, 1}, Peers: []int32{0, 1}})
	replies := make(chan state)
	engine.Serve(comm.Notices, comm.AuditNotice, func(from int, message []byte) {
		asked := j.heard.decode(message) && j.heard.Kind == question
		if j.noticed(from, message); !asked {
			replies <- j.heard.State
		}
	})
	stalled := ch.Start(&Call{Kind: Barrier, Name: "Ibarrier"}, nil)

	require.Zero(t, testing.AllocsPerRun(200, func() {
		for range askEvery {
			j.tick()
		}
		j.post(0, &notice{header: header{Kind: question, ID: ch.id, Number: 1}})
		if <-replies != open {
			t.Error("the call is not open")
		}
	}))
	ch.mu.Lock()
	ticks := ch.unfinished.First().audit.ticks
	ch.mu.Unlock()
	require.Greater(t, ticks, askEvery)
	require.True(t, stalled.Pending())
	require.NoError(t, engine.Close())
}
