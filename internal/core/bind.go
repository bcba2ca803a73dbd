package core

import (
	"fmt"
	"os"
	"runtime"
	"strconv"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// bindSelf gives this rank its CPUs under the default plan, if a launcher other
// than Tandem's has left it unbound. That shows in all ranks of the node having
// one mask: unlike a comparison with the machine, it holds inside a cpuset too.
// It runs before the transports open, so that their memory is placed well.
func (j *Job) bindSelf() error {
	if !j.launcher.Foreign() || len(j.nodes) == 1 {
		return nil
	}
	key := func(rank int) string { return "tandem.cpus." + strconv.Itoa(rank) }
	var mask binding.CPUSet // It stays empty for a rank that is not to be bound.
	if param.SelfBind.Get(j.settings) {
		mask, _ = binding.Affinity()
	}
	if err := j.launcher.Put(key(j.rank), []byte(mask.String())); err != nil {
		return err
	}
	if err := j.launcher.Barrier(); err != nil || mask.IsEmpty() {
		return err
	}
	node, local := place.Node{Host: "this node"}, 0
	for rank := range j.nodes {
		if j.nodes[rank] != j.nodes[j.rank] {
			continue
		}
		if theirs, err := j.launcher.Get(key(rank)); err != nil || string(theirs) != mask.String() {
			return err
		}
		if rank == j.rank {
			local = len(node.Ranks)
		}
		node.Ranks = append(node.Ranks, place.Rank{World: rank})
	}
	if err := bindAs(node, local); err != nil && local == 0 {
		fmt.Fprintf(os.Stderr, "tandem: warning: rank %d and the others of its node run unbound: %v\n", j.rank, err)
	}
	return nil
}

func bindAs(node place.Node, local int) error {
	if len(node.Ranks) == 1 {
		return nil
	}
	topology, err := binding.Discover()
	if err != nil {
		return err
	}
	bindings, err := place.Bind(topology, place.Policy{}, node)
	if err != nil || bindings[local].CPUs.IsEmpty() {
		return err
	}
	cpus := bindings[local].CPUs
	if err := binding.BindProcess(cpus); err != nil {
		return err
	}
	// The runtime would follow the mask in a second, and down to a single P.
	if procs := max(cpus.Len(), 2); os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) >= procs {
		runtime.GOMAXPROCS(procs)
	}
	return nil
}
