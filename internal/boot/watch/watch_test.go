package watch

import (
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
