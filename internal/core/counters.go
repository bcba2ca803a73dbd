package core

import (
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Traffic returns what this process and a rank of c have exchanged, on all communicators.
func (c *Comm) Traffic(rank int) (p2p.Traffic, error) {
	if !c.usable() {
		return p2p.Traffic{}, errNoComm
	}
	if rank < 0 || rank >= len(c.base.Peers) {
		return p2p.Traffic{}, mpierr.Rank.Errorf("%d is not a rank from 0 to %d", rank, len(c.base.Peers)-1)
	}
	return c.base.Engine.Traffic(int(c.base.Peers[rank])), nil
}
