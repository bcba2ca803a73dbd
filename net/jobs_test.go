package net_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestMain(m *testing.M) {
	testenv.OverlapWaits()
	m.Run()
}

// scaled divides a size or a count in a short run, which the race detector makes costly.
func scaled(n, by int) int {
	if testing.Short() {
		return n / by
	}
	return n
}

func send(t *testing.T, world *mpi.Comm, data []byte, peer int) {
	t.Helper()
	require.NoError(t, mpi.Send(world, data, peer, 0))
}

func expect(t *testing.T, world *mpi.Comm, want []byte, peer int) {
	t.Helper()
	got := make([]byte, len(want))
	_, err := mpi.Recv(world, got, peer, 0)
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, got), "the bytes from rank %d", peer)
}

// exchangeWithAll sends a message of each protocol between every two ranks.
func exchangeWithAll(t *testing.T, world *mpi.Comm) (total uint64) {
	me, n := world.Rank(), world.Size()
	for _, size := range []int{8, 40 << 10, scaled(1<<20, 4)} {
		var sends []mpi.Request
		for i := 1; i < n; i++ {
			sends = append(sends, mpi.Isend(world, transporttest.Pattern(uint64(me*n+(me+i)%n), size), (me+i)%n, 0))
		}
		for i := 1; i < n; i++ {
			expect(t, world, transporttest.Pattern(uint64((me+i)%n*n+me), size), (me+i)%n)
		}
		require.NoError(t, mpi.WaitAll(sends...))
		total += uint64(size)
	}
	return total
}

func TestEachPairUsesTheBestTransport(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		btl             string
		nodes           []int
		within, between string
	}{
		{"vader,self", []int{0, 0}, "sm", ""},
		{"tcp", []int{0, 0, 0}, "tcp", ""},
		{"^sm,tcp", []int{0, 0, 0}, "rdma", ""},
		{"sm,tcp,rdma", []int{0, 0, 1, 1}, "sm", "tcp"},
		{"sm,courier", []int{0, 1}, "", "courier"},
		{"rdma,tcp,sm", []int{0, 1, 1, 2, 1, 0}, "sm", "rdma"},
	} {
		mpitest.Run(t, len(c.nodes), func(t *testing.T, world *mpi.Comm) {
			total := exchangeWithAll(t, world)
			for peer, node := range c.nodes {
				traffic, err := world.Traffic(peer)
				require.NoError(t, err)
				if peer == world.Rank() {
					assert.Empty(t, traffic.Transport)
					continue
				}
				if node == c.nodes[world.Rank()] {
					assert.Equal(t, c.within, traffic.Transport)
					continue
				}
				assert.Equal(t, c.between, traffic.Transport)
				assert.GreaterOrEqual(t, traffic.SentMessages, uint64(3))
				assert.InDelta(t, total, traffic.ReceivedBytes, 1024)
			}
			_, err := world.Traffic(world.Size())
			assert.ErrorIs(t, err, mpi.ErrRank)
		}, mpitest.Set("btl", c.btl), mpitest.Nodes(c.nodes...), mpitest.Set("preconnect", strconv.FormatBool(len(c.nodes) > 4)))
	}
}

// courier is tcp under a name that only this package knows.
type courier struct{ transport.Transport }

func (courier) Name() string { return "courier" }

func init() {
	transport.Register("courier", func(job transport.Job) (transport.Transport, error) {
		open, err := transport.Lookup("tcp")
		if err != nil {
			return nil, err
		}
		inner, err := open(job)
		return courier{inner}, err
	})
}

func TestOnlyLeadersTalkBetweenNodes(t *testing.T) {
	t.Parallel()
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		data, all := make([]float64, 100), make([]float64, 400)
		sentAfter := func(rounds int) (messages uint64) {
			for range rounds {
				require.NoError(t, errors.Join(world.Barrier(), mpi.Bcast(world, data, 0), mpi.Reduce(world, data, data, mpi.Sum, 0),
					mpi.Allreduce(world, data, data, mpi.Sum), mpi.Allgather(world, data, all)))
			}
			for peer := range world.Size() {
				traffic, err := world.Traffic(peer)
				if require.NoError(t, err); traffic.Transport == "tcp" {
					messages += traffic.SentMessages
				}
			}
			return messages
		}
		before := sentAfter(10) // these rounds also set up shared memory
		assert.Equal(t, world.Rank()%2 == 0, sentAfter(2) > before, "the first rank of each node leads")
	}, mpitest.Nodes(0, 0, 1, 1), mpitest.Set("btl", "sm,tcp"))
}

func fails(t *testing.T, pattern string) mpitest.Option {
	return mpitest.Outcome(func(status int, output string) {
		assert.NotZero(t, status)
		assert.Regexp(t, pattern, output)
	})
}

func TestBadChoicesOfTransportAreExplained(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, value, want string }{
		{"btl", "^tcp,^sm", `one leading \^ negates the whole list`},
		{"btl", "^sm,tcp,rdma", `ranks \d and \d cannot reach each other`},
		{"btl", "sm", `ranks \d and \d cannot reach each other with btl=sm`},
		{"btl", "smm", `did you mean "?sm`},
		{"btl", "sm,tcp,pigeon", `"pigeon" is not one of the transports whose packages this program imports: .*tcp`},
		{"if_include", "absent0", `leave no usable address; this node has: .*lo 127`},
	} {
		mpitest.Run(t, 2, func(*testing.T, *mpi.Comm) {}, mpitest.Nodes(0, 1), mpitest.Set("btl", "tcp"),
			mpitest.Set(c.name, c.value), fails(t, c.want))
	}
}

// listeners returns this process's TCP sockets that listen.
func listeners(t *testing.T) map[int]netip.AddrPort {
	entries, err := os.ReadDir("/proc/self/fd")
	require.NoError(t, err)
	found := map[int]netip.AddrPort{}
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if listens, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_ACCEPTCONN); err != nil || listens != 1 {
			continue
		}
		switch name, _ := unix.Getsockname(fd); name := name.(type) {
		case *unix.SockaddrInet4:
			found[fd] = netip.AddrPortFrom(netip.AddrFrom4(name.Addr), uint16(name.Port))
		case *unix.SockaddrInet6:
			found[fd] = netip.AddrPortFrom(netip.AddrFrom16(name.Addr), uint16(name.Port))
		}
	}
	return found
}

func TestSharedMemoryAloneOpensNoPort(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, _ *mpi.Comm) { assert.Empty(t, listeners(t)) },
		mpitest.Nodes(0), mpitest.Set("btl", "sm,tcp,rdma"))
}

func TestIPv6AndPortRange(t *testing.T) {
	if probe, err := net.Listen("tcp", "[::1]:0"); err != nil {
		testenv.Missing(t, "needs IPv6 on the loopback interface")
	} else {
		probe.Close()
	}
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			require.Len(t, listeners(t), 1)
			for _, addr := range listeners(t) {
				assert.Equal(t, netip.IPv6Loopback(), addr.Addr())
				assert.InDelta(t, 23100, addr.Port(), 100)
			}
			exchangeWithAll(t, world)
		}, mpitest.Nodes(0), mpitest.Set("btl", name), mpitest.Set("if_include", "::1/128"), mpitest.Set("port_range", "23000-23200"))
	})
}

// Each rank visits its own listener as four kinds of stray, before the first message.
func TestStraysDoNotDisturbAJob(t *testing.T) {
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			require.Len(t, listeners(t), 1)
			for _, addr := range listeners(t) {
				require.True(t, addr.Addr().IsLoopback(), "a job on one node listens on %v", addr)
				visit := func() net.Conn {
					conn, err := net.Dial("tcp", addr.String())
					require.NoError(t, err)
					t.Cleanup(func() { conn.Close() })
					return conn
				}
				visit().Close()
				_, err := visit().Write(bytes.Repeat([]byte{0x7f}, 20))
				require.NoError(t, err)
				visit()
				otherJob := wire.Identity{Secret: []byte("of another job"), Purpose: "tcp", ID: uint64(1 - world.Rank())}
				_, err = wire.Dialer{Identity: otherJob}.Dial(t.Context(), uint64(world.Rank()), []netip.AddrPort{addr})
				require.ErrorIs(t, err, wire.ErrRefused)
			}
			if world.Rank() == 0 {
				send(t, world, []byte{31}, 1)
			} else {
				expect(t, world, []byte{31}, 0)
			}
			runtime.ReadMemStats(&after)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20))
		}, mpitest.Nodes(0), mpitest.Set("btl", name), mpitest.Set("if_include", ""), mpitest.Timeout(40*time.Second))
	})
}

// A peer may leave while the connection for such a send is still being made.
func TestSendsThatNobodyReceivesDoNotFailFinalize(t *testing.T) {
	t.Parallel()
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		t.Parallel()
		for range scaled(3, 3) {
			mpitest.Run(t, 8, func(_ *testing.T, world *mpi.Comm) {
				for i := 1; i < world.Size(); i++ {
					mpi.Isend(world, make([]byte, 30_000), (world.Rank()+i)%world.Size(), 0)
				}
			}, mpitest.Set("btl", name), mpitest.AllowLeftovers())
		}
	})
}

// Links that break while both ranks live are tested with the launcher, in internal/launch/e2e.
func TestAStoppedPeerEndsTheJob(t *testing.T) {
	t.Parallel()
	host, err := os.Hostname()
	require.NoError(t, err)
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		t.Parallel()
		want := fmt.Sprintf(`rank 1: lost its %s connection to node 1 \(%s\): .*silent for 4s`, name, host)
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			exchangeWithAll(t, world)
			if world.Rank() == 0 {
				send(t, world, make([]byte, 4<<20), 1)
				t.Fatal("a send to a lost node has finished")
			}
			_, err := world.Probe(0, 0)
			require.NoError(t, err)
			require.NoError(t, unix.Kill(os.Getpid(), unix.SIGSTOP))
			time.Sleep(time.Hour)
		}, mpitest.Nodes(0, 1), mpitest.Set("btl", name), mpitest.Set("liveness", "4s"), fails(t, want))
	})
}

// It does not run beside the other tests, whose ranks could keep a heartbeat from the CPUs.
func TestComputingIsNotSilence(t *testing.T) {
	const liveness = 3 * time.Second
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		t.Parallel()
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			exchangeWithAll(t, world)
			data := transporttest.Pattern(1, 4<<20)
			if world.Rank() == 0 {
				send(t, world, data, 1)
				return
			}
			for began := time.Now(); time.Since(began) < liveness*3/2; {
			}
			expect(t, world, data, 0)
		}, mpitest.Nodes(0, 1), mpitest.Set("btl", name), mpitest.Set("liveness", liveness.String()), mpitest.Env("GOMAXPROCS", "1"))
	})
}

// AllocsPerRun counts for the whole process. Ranks that connect on first use may both
// dial, and finish the handshake of the spare connection at any later time.
func TestPingPongAllocatesNothing(t *testing.T) {
	forEachTransport(t, func(t *testing.T, name string, _ opener) {
		body := func(t *testing.T, world *mpi.Comm) {
			peer := 1 - world.Rank()
			for _, size := range []int{8, 100 << 10} {
				out, in := make([]byte, size), make([]byte, size)
				var delay time.Duration
				round := func() {
					if world.Rank() == 1 {
						time.Sleep(delay)
					}
					if err := mpi.WaitAll(mpi.Irecv(world, in, peer, 0), mpi.Isend(world, out, peer, 0)); err != nil {
						t.Fatal(err)
					}
				}
				for range 70 { // each slot of a queue allocates once
					round()
				}
				for _, delay = range []time.Duration{0, 1500 * time.Microsecond} { // after which rank 0 sleeps
					if allocs := testing.AllocsPerRun(100, round); !testenv.Race() { // there a request claims its buffers
						assert.Zero(t, allocs, "%d bytes, %v late", size, delay)
					}
				}
			}
		}
		for _, encrypt := range []string{"off", "always"} {
			mpitest.Run(t, 2, body, mpitest.Nodes(0, 1), mpitest.Set("btl", name), mpitest.Set("encrypt", encrypt), mpitest.Set("preconnect", "true"),
				mpitest.AllowLeftovers()) // the ledger allocates
		}
	})
}
