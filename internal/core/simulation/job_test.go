package simulation

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A cluster is where a job runs, and how it starts.
type cluster struct {
	nodes, perNode      int
	cyclic, coordinated bool
}

type job struct {
	cluster
	t        *testing.T
	ranks    []rank
	sleepers sync.Map
	hubBytes atomic.Int64 // that the head or the coordinator has sent

	mu       sync.Mutex
	inFlight []packet
}

type rank struct {
	number, node int
	job          *core.Job
	port         *port
	// All but its connections count from the start of a step.
	messages, bytes, connections int // to other nodes
	requests                     atomic.Int64
}

// A spread is a count's mean and its maximum.
type spread struct {
	mean float64
	most int
}

func spreadOf(counts []int) spread {
	sum := 0
	for _, count := range counts {
		sum += count
	}
	return spread{float64(sum) / float64(len(counts)), slices.Max(counts)}
}

// A cost is what a step took.
type cost struct {
	rounds                          int
	messages, connections, requests spread // of a rank
	bytes                           spread // of a node
	hubBytes                        int
}

// simulate calls program once Init has returned on all ranks, with its cost and the bytes
// of heap that it has taken in each. It returns the cost of Finalize.
func simulate(t *testing.T, c cluster, program func(j *job, init cost, heap int)) (finalize cost) {
	settings, err := param.Load(nil, map[string]string{"btl": string(transportName), "if_include": "lo"})
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		j := &job{cluster: c, t: t, ranks: make([]rank, c.nodes*c.perNode)}
		for i := range j.ranks {
			if j.ranks[i].number, j.ranks[i].node = i, i/c.perNode; c.cyclic {
				j.ranks[i].node = i % c.nodes
			}
		}
		running = j
		idleHeap = min(idleHeap, heapInUse())
		start := j.launch
		if c.coordinated {
			start = j.coordinate
		}
		connect := start()
		init := j.step(func(r *rank) error {
			client, err := connect(r)
			if err == nil {
				r.job, err = core.Simulate(client, settings)
			}
			return err
		})
		program(j, init, (heapInUse()-idleHeap)/len(j.ranks))
		finalize = j.step(func(r *rank) error { return r.job.Finalize() })
	})
	return finalize
}

// idleHeap is the least that has been in use without a job.
var idleHeap = math.MaxInt

// heapInUse collects twice, since pools outlast one collection.
func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// step has all ranks make a call, round by round.
func (j *job) step(call func(r *rank) error) (c cost) {
	var returned atomic.Int64
	var failure atomic.Pointer[error]
	for i := range j.ranks {
		go func() {
			if err := call(&j.ranks[i]); err != nil {
				failure.CompareAndSwap(nil, &err)
			}
			returned.Add(1)
		}()
	}
	for synctest.Wait(); len(j.inFlight) != 0; synctest.Wait() {
		arriving := j.inFlight
		j.inFlight = nil
		for _, m := range arriving {
			m.arrive()
		}
		c.rounds++
	}
	if err := failure.Load(); err != nil {
		require.NoError(j.t, *err)
	}
	require.EqualValues(j.t, len(j.ranks), returned.Load(), "the others wait for nothing")

	over := func(count func(r *rank) int) spread {
		counts := make([]int, len(j.ranks))
		for i := range counts {
			counts[i] = count(&j.ranks[i])
		}
		return spreadOf(counts)
	}
	c.messages, c.connections = over(func(r *rank) int { return r.messages }), over(func(r *rank) int { return r.connections })
	c.requests, c.hubBytes = over(func(r *rank) int { return int(r.requests.Swap(0)) }), int(j.hubBytes.Swap(0))
	bytes := make([]int, j.nodes)
	for i := range j.ranks {
		r := &j.ranks[i]
		bytes[r.node], r.bytes, r.messages = bytes[r.node]+r.bytes, 0, 0
	}
	c.bytes = spreadOf(bytes)
	return c
}
