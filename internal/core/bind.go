package core

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// The keys of a rank's CPUs, before and after it binds itself.
const offeredKey, plannedKey = "tandem.cpus", "tandem.bind"

// planKey ends in the rank that puts it.
func planKey(rank int, node place.Node) string {
	return boot.Key(boot.Key(plannedKey, rank), node.Ranks[0].World)
}

// bindsItself is false in a spawned world, which cannot know what cores the others use.
func bindsItself(launcher boot.Client) bool {
	return launcher.Foreign() && launcher.Size() > 1 && !launcher.Facts().Spawned
}

// offerCPUs publishes the mask that bindSelf needs after the next barrier. It is
// empty for a rank that is not to be bound.
func offerCPUs(launcher boot.Client, settings *param.Values) error {
	if !bindsItself(launcher) {
		return nil
	}
	var mask binding.CPUSet
	if param.SelfBind.Get(settings) {
		mask, _ = binding.Affinity()
	}
	return launcher.Put(boot.Key(offeredKey, launcher.Rank()), []byte(mask.String()))
}

// bindSelf gives this rank its CPUs under the default plan, if a launcher other
// than Tandem's has left it unbound. It runs before the transports open, so that
// their memory is placed well. The first rank of each node plans for all, so the
// others read neither every mask nor the topology.
func bindSelf(launcher boot.Client, procs *proc.Table) error {
	if !bindsItself(launcher) {
		return nil
	}
	rank, node := launcher.Rank(), place.Node{Host: "this node"}
	for peer := range procs.Nodes().Ranks(procs.Node(rank)) {
		node.Ranks = append(node.Ranks, place.Rank{World: peer})
	}
	if len(node.Ranks) > 1 && node.Ranks[0].World == rank {
		if err := planNode(launcher, node); err != nil {
			return err
		}
	}
	if err := launcher.Barrier(); err != nil {
		return err
	}
	list, err := launcher.Get(planKey(rank, node))
	if errors.Is(err, pmiwire.ErrNoKey) {
		return nil
	} else if err != nil {
		return err
	}
	if err := bindTo(string(list)); err != nil {
		fmt.Fprintf(os.Stderr, "tandem: warning: rank %d runs unbound: %v\n", rank, err)
	}
	return nil
}

// planNode publishes the CPUs of a node's ranks if they are unbound. That shows in
// all having one mask: unlike a comparison with the machine, it holds inside a cpuset too.
func planNode(launcher boot.Client, node place.Node) error {
	var common string
	for _, r := range node.Ranks {
		mask, err := launcher.Get(boot.Key(offeredKey, r.World))
		if err != nil || len(mask) == 0 || common != "" && string(mask) != common {
			return err
		}
		common = string(mask)
	}
	var bindings []place.Binding
	topology, err := binding.Discover()
	if err == nil {
		bindings, err = place.Bind(topology, place.Policy{}, node)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "tandem: warning: rank %d and the others of its node run unbound: %v\n", launcher.Rank(), err)
		return nil
	}
	for i, b := range bindings {
		if b.CPUs.IsEmpty() {
			continue
		}
		if err := launcher.Put(planKey(node.Ranks[i].World, node), []byte(b.CPUs.String())); err != nil {
			return err
		}
	}
	return nil
}

func bindTo(list string) error {
	cpus, err := binding.ParseCPUSet(list)
	if err != nil {
		return err
	}
	if err := binding.BindProcess(cpus); err != nil {
		return err
	}
	// The runtime would follow the mask in a second, and down to a single P.
	if procs := max(cpus.Len(), 2); os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) >= procs {
		runtime.GOMAXPROCS(procs)
	}
	return nil
}
