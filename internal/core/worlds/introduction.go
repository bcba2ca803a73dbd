package worlds

import (
	"hash/fnv"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// An introduction is what a member says in the first round.
type introduction struct {
	Name    proc.Name
	Node    string
	Process processID
	// Only a group's first member gives the rest.
	Version int         `json:",omitempty"`
	Terms   param.Terms `json:",omitempty"`
	Context uint64      `json:",omitempty"`
	Secret  string      `json:",omitempty"` // its half of the network's
}

// compare gives the same verdict in both groups.
func compare(ours, theirs []introduction) error {
	if ours[0].Version != theirs[0].Version || theirs[0].Context%comm.Uses != 0 {
		return errMalformed
	}
	if name, here, there := ours[0].Terms.Conflict(theirs[0].Terms); name != "" {
		return mpierr.NotSame.Errorf("this group has the setting %s=%s, and the other has %s=%s; give both the same", name, here, name, there)
	}
	if n := len(ours) + len(theirs); n > p2p.MaxRanks {
		return mpierr.Comm.Errorf("the groups have %d ranks, and the limit is %d", n, p2p.MaxRanks)
	}
	seen := map[proc.Name]bool{}
	for _, member := range slices.Concat(ours, theirs) {
		if member.Name.Rank < 0 {
			return errMalformed
		}
		if seen[member.Name] {
			return mpierr.Comm.Errorf("world rank %d is in both groups; an intercommunicator joins disjoint ones", member.Name.Rank)
		}
		seen[member.Name] = true
	}
	return nil
}

// pairHash is the same in either order.
func pairHash(a, b proc.Name) uint64 {
	product := uint64(1)
	for _, name := range []proc.Name{a, b} {
		hash := fnv.New64a()
		hash.Write(encode(name))
		product *= hash.Sum64() | 1
	}
	return product
}
