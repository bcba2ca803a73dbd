package pmix

import (
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

// Nodes returns each rank's node, or the zero Map if the launcher does not say. All
// ranks call it together, since it may include a barrier.
//
// Slurm has a mapping. Elsewhere rank 0 makes one from the host names that the job was
// started with. The shorter ways fail under Open MPI 4 with PMIx 4.2: PMIx_Resolve_peers
// can hang, and PMIX_LOCAL_PEERS can be those of another node.
func (c *Client) Nodes() (nodes nodemap.Map, err error) {
	const key = "tandem.mapping"
	var text []byte
	if bySlurm() {
		_, text, _ = c.get(rankWildcard, keyMapping)
	} else {
		if c.Rank() == 0 {
			err = c.Put(key, []byte(c.mapping()))
		}
		if err == nil {
			err = c.Barrier()
		}
		if err == nil {
			text, err = c.Get(key)
		}
	}
	nodes, _ = pmiwire.ParseMapping(string(text), c.size)
	return nodes, err
}

// mapping is empty if the launcher does not know a rank's host.
func (c *Client) mapping() string {
	hosts := make([]string, c.size)
	for rank := range hosts {
		_, host, _ := c.get(uint32(rank), keyHostName)
		if hosts[rank] = string(host); len(host) == 0 {
			return ""
		}
	}
	return pmiwire.FormatMapping(nodemap.Of(hosts).Table())
}
