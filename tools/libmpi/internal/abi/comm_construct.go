package abi

import (
	"errors"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/mpierr"
	"github.com/tandem-mpi/tandem/internal/pml"
)

// duplicate gives a handle, hints and c's attributes to made.
func (c *Comm) duplicate(made *core.Comm, info *Info) (*Comm, error) {
	d := must(c.child(made, nil))
	mpiCommSetInfo(d, info)
	if err := c.attributes.CopyTo(c.handle, &d.attributes); err != nil {
		err = errors.Join(err, d.attributes.Clear(d.handle))
		d.forget()
		return nil, err
	}
	return d, nil
}

func mpiCommDup(c *Comm) (*Comm, error) { return mpiCommDupWithInfo(c, nil) }

func mpiCommDupWithInfo(c *Comm, info *Info) (*Comm, error) {
	made := must(c.Dup())
	d, err := c.duplicate(made, info)
	if err != nil {
		err = errors.Join(err, made.Free())
	}
	return d, err
}

func mpiCommIdup(c *Comm) (*Comm, pml.Request, error) { return mpiCommIdupWithInfo(c, nil) }

func mpiCommIdupWithInfo(c *Comm, info *Info) (*Comm, pml.Request, error) {
	check(c.Err())
	made, q := c.Idup()
	d, err := c.duplicate(made, info)
	if err != nil {
		err = errors.Join(err, q.Free())
	}
	return d, q, err
}

func mpiCommCreate(c *Comm, g *Group) (*Comm, error) { return c.child(c.Create(g.Group)) }

func mpiCommCreateGroup(c *Comm, g *Group, tag int) (*Comm, error) {
	return c.child(c.CreateGroup(g.Group, tag))
}

func mpiCommSplit(c *Comm, color, key int) (*Comm, error) { return c.child(c.Split(color, key)) }

func mpiIntercommMerge(c *Comm, high bool) (*Comm, error) { return c.child(c.Merge(high)) }

func mpiIntercommCreate(c *Comm, leader int, bridge Handle, remoteLeader, tag int) (*Comm, error) {
	var through *core.Comm // only the leader's counts
	if b := comms.find(bridge); b != nil {
		through = b.Comm
	}
	return c.child(c.CreateIntercomm(leader, through, remoteLeader, tag))
}

func mpiCommCreateFromGroup(g *Group, label string, _ *Info, h *Errhandler) (*Comm, error) {
	return h.adopt(job().CreateFromGroup(g.Group, label))
}

func mpiIntercommCreateFromGroups(local *Group, leader int, remote *Group, remoteLeader int, label string, _ *Info, h *Errhandler) (*Comm, error) {
	return h.adopt(job().CreateFromGroups(local.Group, leader, remote.Group, remoteLeader, label))
}

const (
	resourceKey    = "mpi_hw_resource_type"
	resourceScheme = "hwloc://"
)

// resourceNames are hwloc's, which other libraries use.
var resourceNames = [...]string{
	binding.Machine: "Machine", binding.Package: "Package", binding.Die: "Die", binding.NUMANode: "NUMANode",
	binding.L3Cache: "L3Cache", binding.Cluster: "Group", binding.L2Cache: "L2Cache", binding.L1Cache: "L1Cache",
	binding.Core: "Core", binding.Thread: "PU",
}

func resourceKind(name string) (binding.Kind, bool) {
	for kind, known := range resourceNames {
		if strings.EqualFold(strings.TrimPrefix(name, resourceScheme), known) {
			return binding.Kind(kind), true
		}
	}
	return binding.Machine, name == "mpi_shared_memory"
}

func mpiGetHwResourceInfo() *Info {
	confined := map[string]string{}
	for kind, name := range resourceNames {
		confined[resourceScheme+name] = strconv.FormatBool(core.Confined(binding.Kind(kind)))
	}
	return newInfo(confined)
}

func mpiCommSplitType(c *Comm, how, key int, info *Info) (*Comm, error) {
	switch how {
	case MPI_COMM_TYPE_SHARED:
		return c.child(c.SplitBy(binding.Machine, key))
	case MPI_COMM_TYPE_HW_GUIDED, MPI_COMM_TYPE_RESOURCE_GUIDED:
		if kind, ok := resourceKind(info.hints()[resourceKey]); ok {
			return c.child(c.SplitBy(kind, key))
		}
	case MPI_COMM_TYPE_HW_UNGUIDED:
		made, kind, err := c.SplitSmaller(key)
		if made != nil && info != nil {
			info.set(resourceKey, resourceScheme+resourceNames[kind])
		}
		return c.child(made, err)
	case MPI_UNDEFINED:
	default:
		return c.child(c.Refuse(mpierr.Arg.Errorf("%d is no type of split", how)))
	}
	return c.child(c.Split(core.Undefined, key))
}
