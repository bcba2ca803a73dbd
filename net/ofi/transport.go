package ofi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/internal/transport/regcache"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// What the provider has refused is tried again after a completion, or else after a pause,
// which grows because each try may start a connection to a peer that is dead.
const (
	firstRetry = time.Millisecond
	lastRetry  = 64 * time.Millisecond
)

type module struct {
	rank     int
	site     *network.Site
	fabric   *fabric.Endpoint
	card     card
	cache    *regcache.Cache[*fabric.Region]
	open     context.Context // done once Close has begun
	shut     context.CancelFunc
	workers  sync.WaitGroup
	pacer    network.Pacer
	watcher  watcher
	retry    *time.Timer
	nextBeat *time.Timer

	pending atomic.Bool // Poll should look at the events and the backlog
	mu      sync.Mutex
	events  []func() // for Poll to run

	// These are the engine's.
	receiver   transport.Receiver
	endpoints  map[int]*endpoint // by rank; made on first use
	operations []operation       // by slot
	free       []int             // slots for operations
	share      int               // of those, for one peer
	unposted   []int             // slots for receives
	backlog    list.List[endpoint]
	pause      time.Duration // before the next retry
	transfers  list.Pool[transfer]
	armed      bool
	batch      [fabric.Batch]fabric.Completion
}

// An operation is a send, or a part of a transfer, that the provider has taken.
type operation struct {
	endpoint *endpoint
	transfer *transfer
	dst      []byte // where bytes belong that are being read into the slot
}

func init() { transport.Register(param.OFI, open) }

func open(job transport.Job) (transport.Transport, error) {
	if param.Encrypt(job.Settings) == wire.EncryptAlways {
		return nil, errors.New("it carries clear text, which encrypt=always forbids; change that setting, or use btl=sm,tcp")
	}
	site, err := network.NewSite(job, param.OFI)
	if err != nil {
		return nil, err
	}
	f, provider, err := openEndpoint(job, site)
	if err != nil {
		return nil, err
	}
	t := &module{rank: job.Rank, site: site, fabric: f, card: card{provider, rand.Uint64(), f.Name},
		receiver: network.Discard{}, endpoints: map[int]*endpoint{}, operations: make([]operation, f.Sends),
		share: max(f.Sends/peersAtOnce, 1), transfers: list.Pool[transfer]{Batch: window}}
	t.open, t.shut = context.WithCancel(context.Background())
	t.cache = regcache.New(job, t.register)
	t.retry = time.AfterFunc(math.MaxInt64, t.alert)
	t.nextBeat = time.AfterFunc(math.MaxInt64, func() { t.postpone(t.beat) })
	for slot := range f.Sends {
		t.free = append(t.free, slot)
	}
	for i := range f.Receives {
		t.unposted = append(t.unposted, f.Sends+i)
	}
	if f.MaxMessage < prefaceSize+network.HeaderSize+transport.MaxShort {
		err = fmt.Errorf("provider %s takes messages of only %d bytes; choose another with ofi_provider", provider, f.MaxMessage)
	} else if err = t.postReceives(); err == nil {
		err = site.Publish(t.card.String())
	}
	if err == nil && param.Preconnect.Get(job.Settings) {
		err = t.preconnect(job.Exchange)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *module) Name() string { return string(param.OFI) }

func (t *module) Start(r transport.Receiver, bell *transport.Bell) {
	t.receiver = r
	t.pacer.Start(t.site, bell)
	t.watcher.want(true)
	t.workers.Go(func() { t.watcher.run(t.fabric, t.pacer.Alert) })
	t.awaitBeat()
}

func (t *module) Reaches(peer int) bool { return t.site.IsPeer(uint64(peer)) }

func (t *module) Endpoint(peer int) transport.Endpoint { return t.endpoint(peer) }

func (t *module) endpoint(peer int) *endpoint {
	e := t.endpoints[peer]
	if e == nil {
		e = &endpoint{t: t, peer: peer, contact: contact{settled: make(chan struct{})}}
		e.link.Owner, t.endpoints[peer] = e, e
	}
	return e
}

func (t *module) CacheCounters() transport.CacheCounters { return t.cache.Counters() }

func (t *module) Poll() bool {
	if !t.pacer.Due() {
		return false
	}
	worked := t.progress()
	if cold := t.pacer.Polled(worked); !t.armed || !worked {
		t.watcher.want(cold || t.armed)
	}
	return worked
}

// progress handles one batch of completions. Their receives are posted again only in the
// next call, which keeps that out of the way of a reply.
func (t *module) progress() (worked bool) {
	if err := t.postReceives(); err != nil {
		t.breakDown(err)
	}
	for _, c := range t.fabric.Poll(&t.batch) {
		switch worked = true; {
		case c.Slot == fabric.Broken:
			t.breakDown(c.Err)
			worked = false
		case c.Slot < len(t.operations):
			t.completed(c.Slot, c.Err)
		default:
			// A fragment that failed leaves a gap, which makes its sender silent.
			if t.unposted = append(t.unposted, c.Slot); c.Err == nil {
				t.arrived(t.fabric.Buffer(c.Slot)[:c.Size])
			}
		}
	}
	pending := t.pending.Load()
	if pending && t.runEvents() {
		worked = true
	}
	if (worked || pending) && !t.backlog.Empty() {
		t.resume(worked)
	}
	return worked
}

func (t *module) postReceives() error {
	for n := len(t.unposted); n > 0; n-- {
		if err := t.fabric.Receive(t.unposted[n-1]); errors.Is(err, fabric.ErrAgain) {
			break
		} else if err != nil {
			return err
		}
		t.unposted = t.unposted[:n-1]
	}
	return nil
}

// breakDown loses every peer, because the provider has failed.
func (t *module) breakDown(cause error) {
	for _, e := range t.endpoints {
		e.lose(cause)
	}
}

// completed frees the slot of an operation.
func (t *module) completed(slot int, err error) {
	op := t.operations[slot]
	e := op.endpoint
	if e == nil { // a failed injection, for which a provider may name any context
		return
	}
	if err == nil && !e.buried {
		copy(op.dst, t.fabric.Buffer(slot))
	}
	t.operations[slot] = operation{}
	t.free = append(t.free, slot)
	if e.operations--; op.transfer != nil {
		e.moved(op.transfer, err)
	} else if err != nil {
		e.lose(fmt.Errorf("%w: %w", transport.ErrHungUp, err))
	}
}

// postpone has a Poll run event. It is safe from any goroutine.
func (t *module) postpone(event func()) {
	t.mu.Lock()
	t.events = append(t.events, event)
	t.mu.Unlock()
	t.alert()
}

func (t *module) alert() {
	t.pending.Store(true)
	t.pacer.Alert()
}

func (t *module) runEvents() (worked bool) {
	t.pending.Store(false)
	t.mu.Lock()
	events := t.events
	t.events = nil
	t.mu.Unlock()
	for _, event := range events {
		event()
	}
	return len(events) > 0
}

// resume gives each endpoint in the backlog a turn. The first of them then goes last.
func (t *module) resume(worked bool) {
	turn := t.backlog
	t.backlog = list.List[endpoint]{}
	for e := turn.First(); e != nil; e = turn.First() {
		turn.Remove(&e.link)
		if e.backlogged = !e.post(); e.backlogged {
			t.backlog.Push(&e.link)
		}
	}
	if e := t.backlog.First(); e != nil {
		t.backlog.Remove(&e.link)
		t.backlog.Push(&e.link)
		if t.pause = min(2*t.pause, lastRetry); worked {
			t.pause = firstRetry
		}
		t.retry.Reset(t.pause)
	}
}

func (t *module) Arm() {
	t.armed = true
	t.pacer.SetArmed(true)
	t.watcher.want(true)
}

// Disarm leaves the watcher to the next poll, since the program may compute until then.
func (t *module) Disarm() {
	t.armed = false
	t.pacer.SetArmed(false)
}
