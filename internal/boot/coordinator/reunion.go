package coordinator

import (
	"fmt"
	"net/netip"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// A Reunion is how the ranks of a job that has finished can form another.
type Reunion struct {
	Rank, AppNum int
	Nodes        nodemap.Map
	Secret       []byte
	Listener     *wire.Listener   // in rank 0, with its Identity
	Addrs        []netip.AddrPort // the listener's
}

// Identity returns that of this rank.
func (r Reunion) Identity() wire.Identity { return identity(r.Secret, r.Rank) }

// Join forms the job.
func (r Reunion) Join(settings *param.Values) (*Client, error) {
	address := wire.FormatAddrs(r.Addrs)
	client, err := member{settings: settings, self: r.Identity(), rank: r.Rank, size: r.Nodes.Len(), reunion: r}.join(address)
	if err != nil {
		return nil, fmt.Errorf("cannot meet the other ranks again at %s: %w", address, err)
	}
	return client, nil
}
