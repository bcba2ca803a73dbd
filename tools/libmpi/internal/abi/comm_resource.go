package abi

import (
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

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
