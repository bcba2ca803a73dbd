package rdma

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/internal/transport/regcache"
	"github.com/tandem-mpi/tandem/net/verbs"
)

// maxProbeInterval bounds how long a peer that has died goes unnoticed.
const maxProbeInterval = 5 * time.Second

type module struct {
	rank        int
	site        *network.Site
	device      *verbs.Device
	domain      *verbs.ProtectionDomain
	completions *verbs.CompletionQueue // of all queue pairs, so that one poll serves them
	cache       *regcache.Cache[*verbs.MemoryRegion]
	endpoints   []atomic.Pointer[endpoint] // by rank; made on first use
	started     chan struct{}              // closed once peers may be answered
	open        context.Context            // done once Close has begun
	shut        context.CancelFunc
	workers     sync.WaitGroup
	pacer       network.Pacer
	alert       func() // the pacer's Alert, bound once
	// withheld is the credits that an endpoint gets only once a request has completed. The
	// device dials on first use, and what it holds meanwhile would die with this rank.
	withheld int

	pending   atomic.Bool // there is something under mu for Poll to do
	mu        sync.Mutex
	connected []*endpoint // only ever appended to
	unreached []failure
	probeDue  bool

	// These are the engine's.
	receiver transport.Receiver
	batch    [32]verbs.Completion
}

type failure struct {
	endpoint *endpoint
	err      error
}

func init() { transport.Register(param.RDMA, open) }

func open(job transport.Job) (transport.Transport, error) {
	site, err := network.NewSite(job, param.RDMA)
	if err != nil {
		return nil, err
	}
	t := &module{rank: job.Rank, site: site, started: make(chan struct{}),
		endpoints: make([]atomic.Pointer[endpoint], job.Nodes.Len())}
	if t.alert = t.pacer.Alert; param.Continues(job.Settings) {
		t.withheld = window
	}
	t.open, t.shut = context.WithCancel(context.Background()) // before the device can call answer
	t.device, err = verbs.Open(verbs.Config{Secret: site.Secret, Encrypt: verbs.Encryption(site.Encrypt), Addrs: site.Addrs,
		FirstPort: site.Ports.First, LastPort: site.Ports.Last, Answer: t.answer})
	if err != nil {
		return nil, err
	}
	t.domain = t.device.NewProtectionDomain()
	t.cache = regcache.New(job, t.register)
	t.completions, err = t.device.NewCompletionQueue(min(job.Nodes.Len()*(sendDepth+receiveSlots), verbs.MaxDepth))
	if err == nil {
		err = site.Publish(string(t.device.Address()))
	}
	if err == nil {
		close(t.started)
		t.workers.Go(t.keepTime)
		err = site.Preconnect(func(peer int) error { return t.endpoint(peer).introduce() })
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *module) Name() string { return string(param.RDMA) }

func (t *module) Start(r transport.Receiver, bell *transport.Bell) {
	t.receiver = r
	t.pacer.Start(t.site, bell)
	t.completions.Notify(t.alert)
}

func (t *module) Reaches(peer int) bool { return t.site.IsPeer(uint64(peer)) }

func (t *module) Endpoint(peer int) transport.Endpoint { return t.endpoint(peer) }

func (t *module) endpoint(peer int) *endpoint {
	t.endpoints[peer].CompareAndSwap(nil, &endpoint{t: t, peer: peer, credits: window - t.withheld})
	return t.endpoints[peer].Load()
}

func (t *module) CacheCounters() transport.CacheCounters { return t.cache.Counters() }

func (t *module) Poll() bool { return t.pacer.Due() && t.progress() }

func (t *module) progress() bool {
	worked := t.drain()
	if t.pending.Load() {
		t.doPending()
	}
	if t.pacer.Polled(worked) {
		t.completions.Notify(t.alert)
	}
	return worked
}

// drain handles one batch of completions.
func (t *module) drain() bool {
	n, err := t.completions.Poll(t.batch[:])
	if err != nil {
		t.receiver.Fail(t.rank, err)
	}
	for i := range n {
		c := &t.batch[i]
		t.endpoints[c.ID>>32].Load().completed(c)
	}
	return n > 0
}

// postpone leaves pending work for Poll; note runs under the lock.
func (t *module) postpone(note func()) {
	t.mu.Lock()
	note()
	t.pending.Store(true)
	t.mu.Unlock()
	t.pacer.Alert()
}

func (t *module) doPending() {
	t.mu.Lock()
	connected, unreached, probeDue := t.connected, t.unreached, t.probeDue
	t.unreached, t.probeDue = nil, false
	t.pending.Store(false)
	t.mu.Unlock()
	for _, f := range unreached {
		if e := f.endpoint; !e.ready.Load() { // or else the peer's own call has worked
			e.end(f.err)
		}
	}
	for _, e := range connected {
		e.pump() // transfers may have waited for the connection
		if probeDue || t.withheld != 0 && e.stepsPosted == 0 {
			e.probe()
		}
	}
}

func (t *module) Arm() {
	t.pacer.SetArmed(true)
	t.completions.Notify(t.alert)
}

// Disarm leaves the notification in place: it cannot be withdrawn, and ends by itself.
func (t *module) Disarm() { t.pacer.SetArmed(false) }

func (t *module) keepTime() {
	interval := maxProbeInterval
	if t.site.Liveness > 0 {
		interval = min(interval, wire.BeatPeriod(t.site.Liveness))
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-t.open.Done():
			return
		case <-ticker.C:
			t.postpone(func() { t.probeDue = true })
		}
	}
}

// Close says goodbye, and waits until the peers' devices have that and so all
// that went before. The queue pairs' timeout bounds the wait.
func (t *module) Close() error {
	t.shut()
	t.workers.Wait()
	t.receiver = network.Discard{}
	t.mu.Lock()
	leaving := slices.Clone(t.connected)
	t.mu.Unlock()
	for began := time.Now(); len(leaving) > 0; {
		leaving = slices.DeleteFunc(leaving, (*endpoint).leave)
		if !t.drain() && len(leaving) > 0 {
			network.Nap(time.Since(began))
		}
	}
	t.cache.Close()
	return t.device.Close()
}
