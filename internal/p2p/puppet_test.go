package p2p

import (
	"bytes"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A puppet is a transport, and its endpoint to a neighbour that says whatever a
// test has it say. A region's Key picks its Access, and an odd Addr fails.
type puppet struct {
	receiver transport.Receiver
	bell     *transport.Bell
	full     atomic.Bool // it takes no message
	extra    int         // bytes past MaxShort that Stream takes at once
	flooded  atomic.Bool // every Poll reports work
	woken    atomic.Bool
	failed   atomic.Bool // the engine would have ended the job

	mu   sync.Mutex
	next func() // the delivery for the next Poll

	heard []byte // the last short message, under the engine's lock
}

type puppetEndpoint struct{ *puppet }

var (
	_ transport.Shared    = (*puppet)(nil)
	_ transport.Neighbour = puppetEndpoint{}
)

// newPuppet returns rank 1, and the engine of rank 0.
func newPuppet() (*puppet, *Engine) {
	p := &puppet{bell: transport.NewBell(make([]byte, transport.BellSize))}
	return p, New(Config{Procs: proc.New(0, nodemap.Of([]int{0, 0})), Transports: []transport.Transport{p}, Budget: 1 << 12, Fail: func(int, error) { p.failed.Store(true) }})
}

func (*puppet) Name() string                                    { return "puppet" }
func (p *puppet) Start(r transport.Receiver, _ *transport.Bell) { p.receiver = r }
func (*puppet) Reaches(int) bool                                { return true }
func (p *puppet) Endpoint(int) transport.Endpoint               { return puppetEndpoint{p} }
func (*puppet) Arm()                                            {}
func (*puppet) Disarm()                                         {}
func (*puppet) Close() error                                    { return nil }
func (p *puppet) Bell() *transport.Bell                         { return p.bell }
func (*puppet) Oversubscribed() bool                            { return false }

func (p *puppet) say(delivery func()) (unsaid func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	unsaid, p.next = p.next, delivery
	return unsaid
}

func (p *puppet) Poll() bool {
	delivery := p.say(nil)
	if delivery != nil {
		delivery()
	}
	return delivery != nil || p.flooded.Load()
}

func (puppetEndpoint) EagerLimit() int             { return 2 * transport.MaxShort }
func (puppetEndpoint) Deregister(transport.Region) {}
func (p puppetEndpoint) WakeUp()                   { p.woken.Store(true) }
func (puppetEndpoint) Mappable([]byte) bool        { return false }
func (puppetEndpoint) Process() (int, bool)        { return 0, false }

func (p puppetEndpoint) Send(_ transport.Header, data []byte) bool {
	p.heard = append(p.heard[:0], data...)
	return !p.full.Load()
}

func (p puppetEndpoint) Stream(m *transport.Message) {
	if !p.full.Load() {
		part := make([]byte, min(m.Size-m.Sent, transport.MaxShort+p.extra))
		m.Buffer.Pack(part, m.Offset+m.Sent)
		m.Sent += len(part)
	}
}

func (puppetEndpoint) Register(mem []byte) (transport.Region, bool) {
	return transport.Region{Size: len(mem)}, true
}

func (p puppetEndpoint) Access(r transport.Region) transport.Access {
	if access := transport.Access(r.Key % 3); access != transport.MappedAccess || p.Map(r) != nil {
		return access
	}
	return transport.NoAccess
}

func (puppetEndpoint) Map(r transport.Region) []byte {
	if uint(r.Size) > uint(len(peersBytes)) {
		return nil
	}
	return peersBytes[:r.Size]
}

func (p puppetEndpoint) Read(dst []byte, from transport.Region, _ int, token uint64) {
	copy(dst, peersBytes)
	p.Write(nil, from, 0, token)
}

func (p puppetEndpoint) Write(_ []byte, to transport.Region, _ int, token uint64) {
	p.receiver.Transferred(token, []error{nil, errors.ErrUnsupported}[to.Addr%2])
}

var peersBytes = bytes.Repeat([]byte{0xee}, 1<<13)
