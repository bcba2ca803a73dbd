package tcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
)

// The next message mostly comes from the peer that sent the last, and reading
// its socket at a guess gets it sooner than asking epoll first. So while there
// is traffic, only one poll in guessesPerPoll asks.
const guessesPerPoll = 4

type module struct {
	rank      int
	site      *network.Site
	identity  wire.Identity
	listener  *wire.Listener
	endpoints sync.Map        // each *endpoint by its peer; made on first use
	open      context.Context // done once Close has begun
	shut      context.CancelFunc
	workers   sync.WaitGroup
	pacer     network.Pacer

	// mu guards the poller, these fields and the endpoints' incoming halves.
	// Poll holds it, so Send and Stream must not take it. It comes before an
	// endpoint's own lock.
	mu        sync.Mutex
	poller    *wire.Poller
	connected []*endpoint
	unreached []*endpoint // whose dialling has failed, for Poll to report
	beaten    bool        // a heartbeat has passed since Poll last checked for silence

	// These are the engine's.
	receiver transport.Receiver
	latest   *endpoint // the last to receive anything, if that was recent
	polls    uint
	input    [chunkSize]byte
	packed   [chunkSize]byte
}

func init() { transport.Register(param.TCP, open) }

func open(job transport.Job) (transport.Transport, error) {
	site, err := network.NewSite(job, param.TCP)
	if err != nil {
		return nil, err
	}
	t := &module{
		rank:     job.Rank,
		site:     site,
		identity: wire.Identity{Secret: site.Secret, Purpose: "tcp", ID: uint64(job.Rank), Encrypt: site.Encrypt},
	}
	if t.poller, err = wire.NewPoller(); err != nil {
		return nil, err
	}
	if t.listener, err = wire.Listen(t.identity, site.Addrs, site.Ports); err != nil {
		t.poller.Close()
		return nil, err
	}
	t.open, t.shut = context.WithCancel(context.Background())
	if err = site.Publish(wire.FormatAddrs(t.listener.Addrs())); err == nil {
		t.workers.Go(t.accept)
		t.workers.Go(t.watch)
		t.workers.Go(t.beat)
		err = site.Preconnect(t.preconnect)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *module) Name() string { return string(param.TCP) }

func (t *module) Start(r transport.Receiver, bell *transport.Bell) {
	t.receiver = r
	t.pacer.Start(t.site, bell)
	t.poller.Watch()
}

func (t *module) Reaches(peer int) bool { return t.site.IsPeer(uint64(peer)) }

func (t *module) Endpoint(peer int) transport.Endpoint { return t.endpoint(peer) }

func (t *module) endpoint(peer int) *endpoint {
	e, _ := t.endpoints.LoadOrStore(peer, &endpoint{t: t, peer: peer, established: make(chan struct{})})
	return e.(*endpoint)
}

func (t *module) Poll() bool { return t.pacer.Due() && t.progress() }

func (t *module) progress() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	var worked bool
	if t.polls++; t.latest != nil && t.polls%guessesPerPoll != 0 {
		worked = t.latest.receive()
	} else {
		worked = t.poller.Poll()
	}
	if t.beaten {
		t.beaten = false
		for _, e := range t.connected {
			e.checkSilence()
		}
	}
	for _, e := range t.unreached {
		if e.state == dialling { // or else the peer's own dialling has worked
			e.end(e.dialErr)
		}
	}
	t.unreached = nil
	if t.pacer.Polled(worked) {
		t.latest = nil
		t.poller.Watch()
	}
	return worked
}

func (t *module) Arm() {
	t.pacer.SetArmed(true)
	t.poller.Watch()
}

// Disarm leaves the watch in place: ending it would cost a system call on every
// wake-up, and it ends by itself with the next packet.
func (t *module) Disarm() { t.pacer.SetArmed(false) }

// watch is the thread that notices traffic while polls skip the sockets.
func (t *module) watch() {
	for t.open.Err() == nil {
		t.poller.Await(-1)
		t.pacer.Alert()
	}
}

// beat sends heartbeats, and has Poll check the peers'.
func (t *module) beat() {
	if t.site.Liveness == 0 {
		return
	}
	ticker := time.NewTicker(wire.BeatPeriod(t.site.Liveness))
	defer ticker.Stop()
	for {
		select {
		case <-t.open.Done():
			return
		case <-ticker.C:
		}
		t.mu.Lock()
		for _, e := range t.connected {
			e.signal(heartbeat)
		}
		t.beaten = true
		t.mu.Unlock()
		t.pacer.Alert()
	}
}

// Close says goodbye, and waits until the peers' kernels have all that was sent.
func (t *module) Close() error {
	t.shut()
	t.listener.Close()
	t.poller.Interrupt()
	t.workers.Wait()
	defer t.poller.Close()

	t.receiver = network.Discard{}
	for _, e := range t.connected {
		e.signal(goodbye)
	}
	began := time.Now()
	for _, e := range t.connected {
		// Reading goes on, because the peer may be waiting for room in its own Close.
		for t.poller.Poll(); e.socket != nil && !e.socket.Delivered(); t.poller.Poll() {
			waited := time.Since(began)
			if t.site.Liveness > 0 && waited > t.site.Liveness {
				return t.site.Lost(e.peer, fmt.Errorf("rank %d did not take the last messages within %v", e.peer, t.site.Liveness))
			}
			network.Nap(waited)
		}
	}
	return nil
}
