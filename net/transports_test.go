package net_test

import (
	"io"
	"net"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
)

type opener = transport.Opener

func forEachTransport(t *testing.T, test func(t *testing.T, name string, open opener)) {
	for _, name := range []string{"tcp", "rdma"} {
		open, err := transport.Lookup(param.Transport(name))
		require.NoError(t, err)
		t.Run(name, func(t *testing.T) { test(t, name, open) })
	}
}

// A relay stands between the ranks of a job, which publish its ports for theirs.
type relay struct {
	t       *testing.T
	budget  atomic.Int64 // bytes that it forwards before it breaks
	hangsUp bool         // when it breaks; or else it only stops forwarding
	dialled atomic.Int32
	// damage, if set, gives what is forwarded in place of each long read.
	damage func(data []byte) []byte

	mu    sync.Mutex
	owned []io.Closer
}

func newRelay(t *testing.T, budget int64, hangsUp bool) *relay {
	r := &relay{t: t, hangsUp: hangsUp}
	r.budget.Store(budget)
	t.Cleanup(r.close)
	return r
}

func (r *relay) own(c io.Closer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.owned = append(r.owned, c)
}

func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.owned {
		c.Close()
	}
}

// between makes the ranks that open starts talk through the relay.
func (r *relay) between(open opener) opener {
	return func(job transport.Job) (transport.Transport, error) {
		job.Exchange, job.Nodes = detour{job.Exchange, r}, nodemap.Of([]int{0, 1, 2, 3}[:job.Nodes.Len()])
		return open(job)
	}
}

type detour struct {
	transport.Exchange
	relay *relay
}

var loopbackPort = regexp.MustCompile(`127\.0\.0\.1:\d+`)

func (d detour) Put(key string, value []byte) error {
	return d.Exchange.Put(key, loopbackPort.ReplaceAllFunc(value, func(addr []byte) []byte {
		return []byte(d.relay.standInFor(string(addr)))
	}))
}

func (r *relay) standInFor(addr string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if !assert.NoError(r.t, err) {
		return ""
	}
	r.own(listener)
	go func() {
		for in, err := listener.Accept(); err == nil; in, err = listener.Accept() {
			r.dialled.Add(1)
			r.own(in)
			if out, err := net.Dial("tcp", addr); err != nil {
				in.Close()
			} else {
				r.own(out)
				go r.forward(in, out)
				go r.forward(out, in)
			}
		}
	}()
	return listener.Addr().String()
}

func (r *relay) forward(from, to net.Conn) {
	buf := make([]byte, 32<<10)
	for {
		n, err := from.Read(buf)
		if r.budget.Add(-int64(n)) < 0 {
			if r.hangsUp {
				r.close()
			}
			return
		}
		data := buf[:n]
		if r.damage != nil && n > 1000 {
			data = r.damage(data)
		}
		if _, _ = to.Write(data); err != nil { // a failed write shows in the other direction's read
			_ = to.(*net.TCPConn).CloseWrite()
			return
		}
	}
}

func relayed(r *relay, open opener, settings map[string]string) transporttest.Config {
	settings["if_include"] = "127.0.0.1"
	return transporttest.Config{Open: r.between(open), Settings: settings}
}

func greetAll(ranks []*transporttest.Rank) {
	transporttest.Each(ranks, func(r *transporttest.Rank) {
		for i := 1; i < len(ranks); i++ {
			r.Send((r.Number+i)%len(ranks), transport.Header{}, nil)
		}
		for range len(ranks) - 1 {
			r.Receive()
		}
	})
}

func TestRelayBreaksDuringALargeSend(t *testing.T) {
	t.Parallel()
	forEachTransport(t, func(t *testing.T, name string, open opener) {
		t.Parallel()
		for _, hangsUp := range []bool{true, false} {
			ranks := transporttest.Start(t, relayed(newRelay(t, 1<<20, hangsUp), open, map[string]string{"liveness": "3s"}), 2)
			greetAll(ranks)
			transporttest.Each(ranks, func(r *transporttest.Rank) {
				if r.Number == 0 {
					r.Send(1, transport.Header{}, make([]byte, 4<<20))
				}
				r.PollUntil("the peer is lost", func() bool { return len(r.Failures) > 0 })
			})
			for i, node := range []string{"node 1 (", "node 0 ("} {
				require.Len(t, ranks[i].Failures, 1)
				assert.ErrorContains(t, ranks[i].Failures[0], "lost its "+name+" connection to "+node)
				if hangsUp {
					assert.ErrorIs(t, ranks[i].Failures[0], transport.ErrHungUp)
				} else {
					assert.ErrorContains(t, ranks[i].Failures[0], "silent for 3s")
				}
				assert.Empty(t, ranks[i].Inbox)
			}
		}
	})
}

func TestDamageOnTheWayIsAFailure(t *testing.T) {
	forEachTransport(t, func(t *testing.T, _ string, open opener) {
		for name, damage := range map[string]func([]byte) []byte{
			"changed":  func(data []byte) []byte { return slices.Concat(data[:500], []byte{^data[500]}, data[501:]) },
			"dropped":  func(data []byte) []byte { return data[1:] },
			"replayed": func(data []byte) []byte { return slices.Concat(data, data) },
		} {
			r := newRelay(t, 1<<30, false)
			r.damage = damage
			ranks := transporttest.Start(t, relayed(r, open, map[string]string{"encrypt": "always"}), 2)
			greetAll(ranks)
			transporttest.Each(ranks, func(r *transporttest.Rank) {
				if r.Number == 0 {
					r.Send(1, transport.Header{}, make([]byte, 200_000))
				}
				r.PollUntil("the "+name+" byte is noticed", func() bool { return len(r.Failures) > 0 })
			})
			assert.ErrorIs(t, ranks[1].Failures[0], wire.ErrTampered, name)
			assert.Empty(t, ranks[1].Inbox, name)
		}
	})
}

func TestNoPathIsATimedErrorThatListsTheAddresses(t *testing.T) {
	forEachTransport(t, func(t *testing.T, _ string, open opener) {
		r := transporttest.Start(t, relayed(newRelay(t, 0, false), open, map[string]string{"connect_timeout": "100ms"}), 2)[0]
		assert.False(t, r.Endpoint(1).Send(transport.Header{}, nil))
		r.PollUntil("dialling fails", func() bool { return len(r.Failures) > 0 })
		assert.Regexp(t, `cannot reach node 1 .* tried 127\.0\.0\.1:\d+ \(no answer\); check`, r.Failures[0])
	})
}

func TestConnectionsAreMadeOnFirstUseUnlessPreconnected(t *testing.T) {
	forEachTransport(t, func(t *testing.T, name string, open opener) {
		lazy := newRelay(t, 1<<30, false)
		ranks := transporttest.Start(t, relayed(lazy, open, map[string]string{}), 4)
		assert.Zero(t, lazy.dialled.Load())
		greetAll(ranks)

		for _, r := range transporttest.Start(t, transporttest.Config{Open: open, Settings: map[string]string{"btl": name, "preconnect": "true"}}, 4) {
			assert.True(t, r.Endpoint((r.Number+1)%4).Send(transport.Header{}, nil), "the first send needs no wait")
		}
	})
}

func TestSimultaneousConnects(t *testing.T) {
	forEachTransport(t, func(t *testing.T, _ string, open opener) {
		for range 10 {
			t.Run("round", func(t *testing.T) {
				ranks := transporttest.Start(t, transporttest.Config{Open: open}, 3)
				for _, r := range ranks {
					r.Endpoint((r.Number+1)%3).Send(transport.Header{A: 1}, nil) // at most starts to dial
				}
				greetAll(ranks)
				for _, r := range ranks {
					assert.Empty(t, r.Failures)
				}
			})
		}
	})
}

// closeOnce lets a test close a transport before the harness does.
type closeOnce struct {
	transport.Transport
	close func() error
}

func (c closeOnce) Close() error { return c.close() }

func TestCloseDeliversWhatWasAcceptedAndIsNoFailure(t *testing.T) {
	forEachTransport(t, func(t *testing.T, _ string, open opener) {
		ranks := transporttest.Start(t, transporttest.Config{Open: func(job transport.Job) (transport.Transport, error) {
			transport, err := open(job)
			return closeOnce{transport, sync.OnceValue(func() error { return transport.Close() })}, err
		}}, 2)
		greetAll(ranks)
		sent := uint64(0)
		for ranks[0].Endpoint(1).Send(transport.Header{A: sent}, transporttest.Pattern(sent, transport.MaxShort)) {
			sent++
		}
		closed := make(chan error, 1)
		go func() { closed <- ranks[0].Transport.Close() }()
		survivor := ranks[1]
		for i := range sent {
			transporttest.Expect(t, survivor.Receive(), i, transport.MaxShort)
		}
		survivor.PollUntil("the peer has closed", func() bool { return len(closed) > 0 })
		require.NoError(t, <-closed)
		survivor.Send(0, transport.Header{}, nil)
		until := time.Now().Add(20 * time.Millisecond)
		survivor.PollUntil("a failure would have shown", func() bool { return time.Now().After(until) })
		assert.Empty(t, survivor.Failures)
	})
}
