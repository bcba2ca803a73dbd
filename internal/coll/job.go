package coll

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/shm"
)

const (
	// The timer that looks for stalled operations backs off, since each tick takes
	// a core for some microseconds.
	firstTick = 5 * time.Millisecond
	lastTick  = 160 * time.Millisecond

	// A rank can still answer for so many freed channels, and name their last few calls.
	maxRetired  = 128
	retiredRuns = 4
)

// A Job is what all channels of a process share.
type Job struct {
	engine   *p2p.Engine
	heap     *heap.Heap
	self     int32
	check    bool
	forced   [kindCount]algorithm
	segments shm.Options
	last     channelID // that of Finalize's own calls

	troubled atomic.Bool  // a call has failed on this rank
	opening  atomic.Int32 // calls under way that will open a channel
	bereaved atomic.Bool  // a process has died
	revoked  atomic.Bool  // a communicator has been revoked
	unheard  atomic.Int32 // questions of Finalize

	heard notice // the reader's

	// mu guards the rest. It is taken after a channel's lock.
	mu         sync.Mutex
	channels   map[channelID]*Channel
	retired    [maxRetired]*Channel // a ring of the freed ones among them
	retirees   int
	finalizing bool
	balance    balance

	commBytes, persistentBytes int // of shared memory
	persistentKept             int // by the last reclaim

	watched  map[*Channel]struct{}
	timer    *time.Timer
	interval time.Duration // 0 while the timer is off
}

// NewJob takes the heap that AllocMem's memory comes from.
func NewJob(engine *p2p.Engine, shared *heap.Heap, settings *param.Values) *Job {
	j := &Job{
		engine: engine, heap: shared, self: int32(engine.Procs().Self()), last: channelID{uint64(comm.Finalize), byNumber},
		check: param.Check.Get(settings), forced: forcedAlgorithms(settings), segments: param.Segments(settings),
		channels: map[channelID]*Channel{}, watched: map[*Channel]struct{}{},
	}
	return j
}

// Serve starts to answer other ranks, once the world's channel is open.
func (j *Job) Serve() { j.engine.Serve(comm.Notices, comm.AuditNotice, j.noticed) }

// Opening brackets a call that will open a channel. Meanwhile, one that another rank
// asks about may be yet to come.
func (j *Job) Opening() (end func()) {
	j.opening.Add(1)
	return func() { j.opening.Add(-1) }
}

func (j *Job) register(ch *Channel) {
	ch.gate.Open()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.channels[ch.id] = ch
}

// unregister keeps a closed channel for a while. The caller holds its lock.
func (j *Job) unregister(ch *Channel) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case ch.unaudited:
		if j.channels[ch.id] == ch {
			delete(j.channels, ch.id)
		}
	case !j.finalizing:
		ch.ledger.Forget(retiredRuns)
		oldest := &j.retired[j.retirees%maxRetired]
		if j.retirees++; *oldest != nil {
			delete(j.channels, (*oldest).id)
		}
		*oldest = ch
	}
}

// lookUp returns a channel, or else what to answer for it.
func (j *Job) lookUp(id channelID) (ch *Channel, absent state) {
	opening := j.opening.Load() != 0 // before the look, as a channel is registered before that ends
	j.mu.Lock()
	defer j.mu.Unlock()
	switch _, use := comm.UseOf(id.Context); {
	case use == comm.CreateGroup || use == comm.Bridge:
		if j.finalizing {
			absent = finalized
		}
	case !opening:
		absent = forgotten
	}
	return j.channels[id], absent
}

func (j *Job) all() []*Channel {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Collect(maps.Values(j.channels))
}

// Uses reports whether an operation that has yet to finish involves any byte of mem.
func (j *Job) Uses(mem []byte) bool {
	return slices.ContainsFunc(j.busy(nil), func(ch *Channel) bool { return ch.uses(mem) })
}

// busy appends the watched channels: all those with an operation that has outlasted its start.
func (j *Job) busy(channels []*Channel) []*Channel {
	j.mu.Lock()
	defer j.mu.Unlock()
	for ch := range j.watched {
		channels = append(channels, ch)
	}
	return channels
}

func (j *Job) watch(ch *Channel) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.watched[ch] = struct{}{}; j.interval != 0 {
		return
	}
	if j.interval = firstTick; j.timer == nil {
		j.timer = time.AfterFunc(firstTick, j.tick)
	} else {
		j.timer.Reset(firstTick)
	}
}

func (j *Job) unwatch(ch *Channel) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.watched, ch)
}

func (j *Job) tick() {
	due := j.busy(make([]*Channel, 0, 64)) // on the stack
	for _, ch := range due {
		ch.tick()
	}
	closed := j.engine.IsClosed()

	j.mu.Lock()
	defer j.mu.Unlock()
	if j.interval = min(2*j.interval, lastTick); j.troubled.Load() { // one failure tends to bring more
		j.interval = min(j.interval, 2*firstTick)
	}
	if len(due)+len(j.watched) == 0 || closed {
		j.interval = 0
	} else {
		j.timer.Reset(j.interval)
	}
}
