// Package transporttest is the conformance suite of every transport. It runs all ranks
// in one process, each on its own goroutine, over the transport's real memory
// and sockets.
package transporttest

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// patience is how long a test waits for anything, on a loaded machine too.
const patience = time.Minute

// Config describes the transport under test.
type Config struct {
	Open     func(transport.Job) (transport.Transport, error)
	Settings map[string]string
}

// Received is a whole message that has arrived.
type Received struct {
	From   int
	Header transport.Header
	Data   []byte
}

// A Rank plays the engine's part for one transport. It belongs to one goroutine
// at a time.
type Rank struct {
	Number    int
	Transport transport.Transport
	Bell      *transport.Bell
	Heap      *heap.Heap
	Inbox     []Received
	// Failures holds what the transport reported to Fail.
	Failures []error

	t         testing.TB
	endpoints map[int]transport.Endpoint
	partial   map[int]*partial
	transfers map[uint64]error
	stopEarly bool // ask Poll to return after every part
}

type partial struct {
	Received
	filled int
}

// Open makes the transports of a job of n ranks on one node, not yet started.
// The caller closes them.
func Open(t testing.TB, cfg Config, n int) ([]transport.Transport, []*heap.Heap) {
	settings, err := param.Load(nil, cfg.Settings)
	require.NoError(t, err)
	secret := []byte(rand.Text())
	exchange := newExchange(n)
	transports, heaps, errs := make([]transport.Transport, n), make([]*heap.Heap, n), make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		heaps[i] = heap.New(heap.Config{})
		t.Cleanup(func() { require.NoError(t, heaps[i].Close()) })
		wg.Go(func() {
			transports[i], errs[i] = cfg.Open(transport.Job{
				Rank: i, Nodes: nodemap.Of(make([]int, n)), Exchange: exchange, Settings: settings, Heap: heaps[i],
				Secret: func() ([]byte, error) { return secret, nil },
			})
			if errs[i] != nil {
				exchange.abandon()
			}
		})
	}
	wg.Wait()
	require.Equal(t, make([]error, n), errs)
	return transports, heaps
}

// Start opens and starts a job of n ranks, which is closed when the test ends.
func Start(t testing.TB, cfg Config, n int) []*Rank { return start(t, cfg, n, func(*Rank) {}) }

// start lets wrap replace each rank's transport before it starts.
func start(t testing.TB, cfg Config, n int, wrap func(*Rank)) []*Rank {
	transports, heaps := Open(t, cfg, n)
	ranks := make([]*Rank, n)
	for i, opened := range transports {
		r := &Rank{
			Number: i, Transport: opened, Heap: heaps[i], Bell: transport.NewBell(make([]byte, transport.BellSize)),
			t: t, endpoints: map[int]transport.Endpoint{}, partial: map[int]*partial{}, transfers: map[uint64]error{},
		}
		if shared, ok := opened.(transport.Shared); ok {
			r.Bell = shared.Bell()
		}
		wrap(r)
		r.Transport.Start(r, r.Bell)
		ranks[i] = r
	}
	t.Cleanup(func() {
		var wg sync.WaitGroup
		for _, r := range ranks {
			wg.Go(func() {
				if err := r.Transport.Close(); err != nil {
					t.Errorf("closing rank %d: %v", r.Number, err)
				}
			})
		}
		wg.Wait()
	})
	return ranks
}

// Each runs body for all ranks at once. A rank that has finished polls until all
// have, as it would in the barrier before Close.
func Each(ranks []*Rank, body func(r *Rank)) {
	var bodies, all sync.WaitGroup
	bodies.Add(len(ranks))
	finished := make(chan struct{})
	for _, r := range ranks {
		all.Go(func() {
			defer r.PollUntil("the other ranks finish", func() bool {
				select {
				case <-finished:
					return true
				default:
					return false
				}
			})
			defer bodies.Done()
			body(r)
		})
	}
	bodies.Wait()
	close(finished)
	all.Wait()
}

// PollUntil polls until done reports true. If that takes too long it panics,
// since the other ranks' goroutines cannot be stopped.
func (r *Rank) PollUntil(what string, done func() bool) {
	deadline := time.Now().Add(patience)
	for idle := 0; !done(); {
		switch idle++; {
		case r.Transport.Poll():
			idle = 0
		case time.Now().After(deadline):
			panic(fmt.Sprintf("rank %d waited in vain until %s; failures: %v", r.Number, what, r.Failures))
		case idle < 20:
			spin.Yield()
		default:
			time.Sleep(20 * time.Microsecond)
		}
	}
}

// Endpoint returns the endpoint for a peer.
func (r *Rank) Endpoint(peer int) transport.Endpoint {
	if r.endpoints[peer] == nil {
		r.endpoints[peer] = r.Transport.Endpoint(peer)
	}
	return r.endpoints[peer]
}

// Send sends data of any length, and polls while there is no room.
func (r *Rank) Send(peer int, h transport.Header, data []byte) {
	if len(data) > transport.MaxShort {
		b := datatype.Bytes(data)
		r.Stream(peer, transport.Message{Header: h, Buffer: &b, Size: len(data), Exchanged: h.A%2 == 1})
		return
	}
	r.PollUntil("there is room", func() bool { return r.Endpoint(peer).Send(h, data) })
}

// Stream sends m, and polls while there is no room.
func (r *Rank) Stream(peer int, m transport.Message) {
	r.PollUntil("there is room", func() bool {
		r.Endpoint(peer).Stream(&m)
		return m.Sent == m.Size
	})
}

// Receive polls for the next message.
func (r *Rank) Receive() Received {
	r.PollUntil("a message arrives", func() bool { return len(r.Inbox) != 0 })
	m := r.Inbox[0]
	r.Inbox = r.Inbox[1:]
	return m
}

// Deliver checks that the parts of a message come as transport.Receiver promises.
func (r *Rank) Deliver(peer int, h transport.Header, size, offset int, part []byte) bool {
	p := r.partial[peer]
	if p == nil {
		p = &partial{Received: Received{peer, h, make([]byte, size)}}
		r.partial[peer] = p
	}
	if h != p.Header || size != len(p.Data) || offset != p.filled || len(part) > size-offset || len(part) == 0 && size != 0 {
		panic(fmt.Sprintf("rank %d got %d bytes at %d of %d (%v) from rank %d, after %d of %d (%v)",
			r.Number, len(part), offset, size, h, peer, p.filled, len(p.Data), p.Header))
	}
	if p.filled += copy(p.Data[offset:], part); p.filled == size {
		r.Inbox = append(r.Inbox, p.Received)
		delete(r.partial, peer)
	}
	return !r.stopEarly
}

// DeliverWhole is part of transport.Receiver.
func (r *Rank) DeliverWhole(peer int, h transport.Header, data []byte) bool {
	return r.Deliver(peer, h, len(data), 0, data)
}

// Drain overwrites the part, as it may.
func (r *Rank) Drain(peer int, h transport.Header, size, offset int, part []byte) bool {
	defer clear(part)
	return r.Deliver(peer, h, size, offset, part)
}

// Target offers by turns no memory, too little, and all.
func (r *Rank) Target(peer int) []byte {
	p := r.partial[peer]
	if p == nil || p.Header.A%3 == 0 {
		return nil
	}
	rest := p.Data[p.filled:]
	if p.Header.A%3 == 1 {
		return rest[:min(len(rest), 50_000)]
	}
	return rest
}

// Transferred records the end of a Read or Write.
func (r *Rank) Transferred(token uint64, err error) {
	if _, again := r.transfers[token]; again {
		r.t.Errorf("transfer %d ended twice", token)
	}
	r.transfers[token] = err
}

// AwaitTransfer polls until a Read or Write has ended, and returns its error.
func (r *Rank) AwaitTransfer(token uint64) error {
	r.PollUntil("a transfer ends", func() bool {
		_, ended := r.transfers[token]
		return ended
	})
	return r.transfers[token]
}

// Fail records a failure.
func (r *Rank) Fail(peer int, err error) {
	r.Failures = append(r.Failures, fmt.Errorf("rank %d: %w", peer, err))
}

// Pattern returns n bytes that depend on seed, with no period that divides a
// power of two.
func Pattern(seed uint64, n int) []byte {
	var period [251]byte
	for i := range period {
		period[i] = byte(seed*31 + seed>>8 + uint64(i))
	}
	return bytes.Repeat(period[:], n/len(period)+1)[:n]
}
