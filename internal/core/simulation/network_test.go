package simulation

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
)

const transportName param.Transport = "simulated"

// running is the one job that the process simulates at a time.
var running *job

func init() {
	transport.Register(transportName, open)
	spin.Simulate(futexes{})
}

// futexes has a channel for each word that somebody sleeps on.
type futexes struct{}

func (futexes) Sleep(word *atomic.Uint32, value uint32) {
	woken, known := running.sleepers.Load(word)
	if !known {
		woken, _ = running.sleepers.LoadOrStore(word, make(chan struct{}, 1))
	}
	if word.Load() == value {
		<-woken.(chan struct{})
	}
}

func (futexes) Wake(word *atomic.Uint32) {
	if woken, known := running.sleepers.Load(word); known {
		select {
		case woken.(chan struct{}) <- struct{}{}:
		default:
		}
	}
}

type packet struct {
	from, to int
	header   transport.Header
	data     []byte
}

// A port is a rank's transport. It publishes and looks up addresses as TCP's does.
type port struct {
	*rank
	site     *network.Site
	bell     *transport.Bell
	receiver transport.Receiver

	mu    sync.Mutex
	inbox []packet
}

func open(job transport.Job) (_ transport.Transport, err error) {
	p := &port{rank: &running.ranks[job.Rank], bell: transport.NewBell(make([]byte, transport.BellSize))}
	if p.site, err = network.NewSite(job, transportName); err != nil {
		return nil, err
	}
	p.port = p
	return p, p.site.Publish("192.0.2.1:40000")
}

func (p *port) Name() string                                  { return string(transportName) }
func (p *port) Start(r transport.Receiver, _ *transport.Bell) { p.receiver = r }
func (p *port) Reaches(int) bool                              { return true }
func (p *port) Bell() *transport.Bell                         { return p.bell }
func (p *port) Oversubscribed() bool                          { return true }
func (p *port) Arm()                                          {}
func (p *port) Disarm()                                       {}
func (p *port) Close() error                                  { return nil }

func (p *port) Endpoint(peer int) transport.Endpoint {
	if running.ranks[peer].node != p.node {
		if _, err := p.site.Lookup(peer); err != nil {
			running.t.Error(err)
		}
		p.connections++
	}
	return endpoint{p, peer}
}

func (p *port) Poll() bool {
	p.mu.Lock()
	arrived := p.inbox
	p.inbox = nil
	p.mu.Unlock()
	for _, m := range arrived {
		p.receiver.DeliverWhole(m.from, m.header, m.data)
	}
	return len(arrived) != 0
}

func (m packet) arrive() {
	p := running.ranks[m.to].port
	p.mu.Lock()
	p.inbox = append(p.inbox, m)
	p.mu.Unlock()
	p.bell.Ring()
}

type endpoint struct {
	*port
	peer int
}

func (endpoint) EagerLimit() int { return 63 << 10 }

func (e endpoint) Send(h transport.Header, data []byte) bool {
	e.post(h, append([]byte(nil), data...))
	return true
}

func (e endpoint) Stream(m *transport.Message) {
	data := make([]byte, m.Size)
	m.Buffer.Pack(data, m.Offset)
	e.post(m.Header, data)
	m.Sent = m.Size
}

func (e endpoint) post(h transport.Header, data []byte) {
	m := packet{e.number, e.peer, h, data}
	if running.ranks[e.peer].node == e.node {
		m.arrive()
		return
	}
	e.messages++
	e.bytes += network.HeaderSize + len(data)
	running.mu.Lock()
	defer running.mu.Unlock()
	running.inFlight = append(running.inFlight, m)
}
