package verbs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Errors of calls. A request that was accepted fails with a [Status] instead.
var (
	ErrInvalid   = errors.New("verbs: invalid argument")
	ErrState     = errors.New("verbs: wrong queue pair state")
	ErrQueueFull = errors.New("verbs: work queue is full")
	ErrOverrun   = errors.New("verbs: completion queue has overrun")
	ErrBusy      = errors.New("verbs: still in use")
	ErrClosed    = errors.New("verbs: already closed")
)

// The limits of every device.
const (
	MaxMessage  = 1 << 30 // bytes that one request moves
	MaxInline   = 1024    // bytes of an inline request
	MaxSegments = 32      // of one request
	MaxDepth    = 1 << 20 // entries of a queue
)

const (
	// tick is the period of acknowledgements that nobody asked for, and the unit
	// in which silence is counted. Counting ticks rather than time keeps a
	// process that was suspended from blaming its peers.
	tick = 50 * time.Millisecond

	// handOver is how often the device's thread checks that the program still polls.
	handOver = time.Millisecond
)

// Encryption says which of a device's connections are encrypted and authenticated.
type Encryption uint8

// The choices of [Config.Encrypt].
const (
	EncryptAuto   = Encryption(wire.EncryptAuto) // all but those within a host; the default
	EncryptAlways = Encryption(wire.EncryptAlways)
	EncryptOff    = Encryption(wire.EncryptOff)
)

// Config describes a device.
type Config struct {
	// Secret is shared by all devices that may connect. It must not be empty, and
	// should be random, as from [crypto/rand.Text]. A device that listens beyond
	// loopback refuses one that is shorter than 16 bytes or plainly weak.
	Secret []byte

	// Encrypt says which connections are encrypted. Devices connect only if they agree on it.
	Encrypt Encryption

	// Addrs are the local addresses to listen on, best first. The default is 127.0.0.1.
	Addrs []netip.Addr

	// FirstPort and LastPort bound the port to listen on. By default the kernel chooses.
	FirstPort, LastPort uint16

	// Answer, if set, replies to [Device.Introduce], with at most
	// [MaxIntroduction] bytes. It runs on goroutines of the device, and may
	// call any method but [Device.Close].
	Answer func(request []byte) (reply []byte)
}

// A Device stands for one adapter.
type Device struct {
	identity wire.Identity
	address  Address
	table    wire.Table
	answer   func([]byte) []byte
	listener *wire.Listener
	open     context.Context // done once Close has begun
	shut     context.CancelFunc
	workers  sync.WaitGroup

	// mu guards the rest, and everything that was made on the device.
	mu       sync.Mutex
	closed   bool
	poller   *wire.Poller
	polled   bool                          // by the program, since the device's thread last looked
	awaited  map[*CompletionQueue]struct{} // the queues that somebody sleeps on
	pairs    map[uint32]*QueuePair
	regions  map[uint32]*MemoryRegion // by local key
	lastPair uint32
	lastKey  uint32
}

// Open starts a device.
func Open(config Config) (*Device, error) {
	if config.FirstPort > config.LastPort || config.FirstPort == 0 && config.LastPort != 0 {
		return nil, fmt.Errorf("%w: %d to %d is not a range of ports", ErrInvalid, config.FirstPort, config.LastPort)
	}
	if config.Encrypt > EncryptOff {
		return nil, fmt.Errorf("%w: %d is no choice of encryption", ErrInvalid, config.Encrypt)
	}
	exposed := slices.ContainsFunc(config.Addrs, func(addr netip.Addr) bool { return !addr.IsLoopback() })
	if err := wire.CheckSecret(config.Secret); err != nil && exposed {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if len(config.Addrs) == 0 {
		config.Addrs = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	d := &Device{
		identity: wire.Identity{Secret: slices.Clone(config.Secret), Purpose: "verbs", ID: rand.Uint64(), Encrypt: wire.Encryption(config.Encrypt)},
		answer:   config.Answer,
		awaited:  map[*CompletionQueue]struct{}{},
		pairs:    map[uint32]*QueuePair{},
		regions:  map[uint32]*MemoryRegion{},
	}
	var err error
	if d.table, err = wire.LocalTable(); err != nil {
		return nil, fmt.Errorf("verbs: %w", err)
	}
	if d.poller, err = wire.NewPoller(); err != nil {
		return nil, fmt.Errorf("verbs: %w", err)
	}
	d.listener, err = wire.Listen(d.identity, config.Addrs, wire.PortRange{First: config.FirstPort, Last: config.LastPort})
	if err != nil {
		d.poller.Close()
		return nil, fmt.Errorf("verbs: %w", err)
	}
	d.address = location{d.identity.ID, d.listener.Addrs()}.address()
	d.open, d.shut = context.WithCancel(context.Background())
	d.workers.Go(d.accept)
	d.workers.Go(d.run)
	return d, nil
}

// Address returns the name by which other devices find this one.
func (d *Device) Address() Address { return d.address }

// Close ends the device and everything made on it. Outstanding work gets no completion.
func (d *Device) Close() error {
	d.mu.Lock()
	if d.closed {
		d.mu.Unlock()
		return ErrClosed
	}
	d.closed = true
	for _, qp := range d.pairs {
		qp.destroy()
	}
	for _, mr := range d.regions {
		mr.destroy()
	}
	for cq := range d.awaited {
		cq.wake()
	}
	d.mu.Unlock()

	d.shut()
	d.poller.Interrupt()
	d.listener.Close()
	d.workers.Wait()
	d.poller.Close()
	return nil
}

// run is the device's thread. It keeps time, and serves the sockets unless the
// program does.
func (d *Device) run() {
	for nextTick := time.Now().Add(tick); ; {
		d.mu.Lock()
		if d.closed {
			d.mu.Unlock()
			return
		}
		now := time.Now()
		due := now.After(nextTick)
		if due || !d.polled || len(d.awaited) > 0 {
			d.poller.Poll()
		}
		if due {
			nextTick = now.Add(tick)
			for _, qp := range d.pairs {
				qp.responder.tick()
				qp.requester.tick()
			}
		}
		pause := handOver
		if !d.polled || len(d.awaited) > 0 {
			d.poller.Watch()
			pause += nextTick.Sub(now)
		}
		d.polled = false
		d.mu.Unlock()
		d.poller.Await(pause)
	}
}

func checkDepth(what string, depth int) error {
	if depth < 1 || depth > MaxDepth {
		return fmt.Errorf("%w: the depth of a %s is %d, but must be from 1 to %d", ErrInvalid, what, depth, MaxDepth)
	}
	return nil
}

// resource is what domains and queues share: they close once, and not while in use.
type resource struct {
	device *Device
	users  int
	closed bool
}

// usable needs the device's lock.
func (r *resource) usable() error {
	if r.closed || r.device.closed {
		return ErrClosed
	}
	return nil
}

// release needs the device's lock.
func (r *resource) release() error {
	if err := r.usable(); err != nil {
		return err
	}
	if r.users > 0 {
		return fmt.Errorf("%w: close the regions and queues that use it first", ErrBusy)
	}
	r.closed = true
	return nil
}
