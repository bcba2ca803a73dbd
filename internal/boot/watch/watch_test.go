package watch

import (
	"io"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

func TestTheEndReachesARankThatHasYetToCall(t *testing.T) {
	var configs [2]Config
	addrs := make([][]netip.AddrPort, len(configs))
	for rank := range configs {
		self := wire.Identity{Secret: []byte("the secret of this job"), ID: uint64(rank)}
		listener, err := wire.Listen(self, []netip.Addr{netip.MustParseAddr("127.0.0.1")}, wire.PortRange{})
		require.NoError(t, err)
		addrs[rank] = listener.Addrs()
		configs[rank] = Config{World: "job", Rank: rank, Nodes: []int{0, 0}, Addrs: addrs, Listener: listener,
			Dialer: wire.Dialer{Identity: self}, Log: new(notice.Log)}
	}
	end, leader := notice.End(17, "rank 0 aborted"), Start(configs[0])
	var aborting sync.WaitGroup
	aborting.Go(func() {
		leader.End(end)
		leader.Leave()
	})
	defer aborting.Wait()

	time.Sleep(50 * time.Millisecond) // room for the leader to go too early
	heard := make(chan notice.Notice, 2)
	defer configs[1].Log.Follow(func(n notice.Notice) { heard <- n })()
	defer Start(configs[1]).Leave()
	assert.Equal(t, end, <-heard)
}

// The test plays rank 1. Heartbeats that nobody reads would break the connection
// once they had filled its window, and that would pass for a death.
func TestHeartbeatsGoOnlyToTheEndThatReads(t *testing.T) {
	var selves [2]wire.Identity
	var listeners [2]*wire.Listener
	addrs := make([][]netip.AddrPort, len(selves))
	for rank := range selves {
		selves[rank] = wire.Identity{Secret: []byte("the secret of this job"), ID: uint64(rank), Encrypt: wire.EncryptAlways}
		listener, err := wire.Listen(selves[rank], []netip.Addr{netip.MustParseAddr("127.0.0.1")}, wire.PortRange{})
		require.NoError(t, err)
		defer listener.Close()
		listeners[rank], addrs[rank] = listener, listener.Addrs()
	}
	leave := sync.OnceFunc(Start(Config{World: "job", Nodes: []int{0, 0}, Addrs: addrs, Listener: listeners[0],
		Dialer: wire.Dialer{Identity: selves[0]}, Liveness: 4 * time.Millisecond, Log: new(notice.Log)}).Leave)
	defer leave()
	watched, _, err := listeners[1].Accept()
	require.NoError(t, err)
	defer watched.Close()
	watching, err := wire.Dialer{Identity: selves[1]}.Dial(t.Context(), 0, addrs[0])
	require.NoError(t, err)
	defer watching.Close()

	// Heartbeats show only beneath the records.
	require.NoError(t, watching.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = io.ReadFull(watching.Conn, make([]byte, 200))
	require.NoError(t, err)
	leave()
	unread, _ := io.ReadAll(watched.Conn)
	assert.Empty(t, unread)
}
