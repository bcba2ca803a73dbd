package datatype

import "github.com/tandem-mpi/tandem/internal/sys/mpierr"

// Combiner names the constructor that made a type.
type Combiner uint8

// The combiners, each with the Ints and the Addresses of its Contents.
const (
	CombinerNamed         Combiner = iota // predefined: no arguments
	CombinerDup                           // none; none
	CombinerContiguous                    // count; none
	CombinerVector                        // count, blockLen, stride; none
	CombinerHVector                       // count, blockLen; stride
	CombinerIndexed                       // count, blockLens..., displs...; none
	CombinerHIndexed                      // count, blockLens...; displs...
	CombinerIndexedBlock                  // count, blockLen, displs...; none
	CombinerHIndexedBlock                 // count, blockLen; displs...
	CombinerStruct                        // count, blockLens...; displs...
	CombinerSubarray                      // dims, shape..., size..., start..., order; none
	CombinerDarray                        // procs, rank, dims, shape..., distributions..., blocks..., grid..., order; none
	CombinerResized                       // none; lb, extent
	combinerCount
)

var combinerNames = [combinerCount]string{
	"named", "dup", "contiguous", "vector", "hvector", "indexed", "hindexed",
	"indexed block", "hindexed block", "struct", "subarray", "darray", "resized",
}

// String names the constructor.
func (c Combiner) String() string {
	if c >= combinerCount {
		return "unknown"
	}
	return combinerNames[c]
}

// Contents holds a constructor's arguments as MPI_Type_get_contents orders them.
type Contents struct {
	Combiner  Combiner
	Ints      []int
	Addresses []int
	Types     []*Type
}

// Contents returns how t was made. The slices are t's own and must not be changed.
func (t *Type) Contents() Contents { return t.contents }

// build calls the constructor that c describes. c need not be well formed.
func (c Contents) build() (*Type, error) {
	ints, addrs := c.Ints, c.Addresses
	// n is the number of blocks or dimensions, for the combiners that have one.
	n, nAt := 0, 0
	if c.Combiner == CombinerDarray {
		nAt = 2
	}
	if nAt < len(ints) {
		n = ints[nAt]
	}
	shaped := func(intCount, addrCount, typeCount int) bool {
		return n >= 0 && len(ints) == intCount && len(addrs) == addrCount && len(c.Types) == typeCount
	}
	// A count so large that a length below wraps around must match nothing.
	listed := min(n, MaxSize)
	list := func(first, i int) []int { return ints[first+i*n:][:n] }

	switch k := c.Combiner; {
	case k == CombinerDup && shaped(0, 0, 1):
		return Dup(c.Types[0])
	case k == CombinerResized && shaped(0, 2, 1):
		return Resized(c.Types[0], addrs[0], addrs[1])
	case k == CombinerContiguous && shaped(1, 0, 1):
		return Contiguous(n, c.Types[0])
	case k == CombinerVector && shaped(3, 0, 1):
		return Vector(n, ints[1], ints[2], c.Types[0])
	case k == CombinerHVector && shaped(2, 1, 1):
		return HVector(n, ints[1], addrs[0], c.Types[0])
	case k == CombinerIndexed && shaped(1+2*listed, 0, 1):
		return Indexed(list(1, 0), list(1, 1), c.Types[0])
	case k == CombinerHIndexed && shaped(1+n, n, 1):
		return HIndexed(ints[1:], addrs, c.Types[0])
	case k == CombinerIndexedBlock && shaped(2+n, 0, 1):
		return IndexedBlock(ints[1], ints[2:], c.Types[0])
	case k == CombinerHIndexedBlock && shaped(2, n, 1):
		return HIndexedBlock(ints[1], addrs, c.Types[0])
	case k == CombinerStruct && shaped(1+n, n, n):
		return Struct(ints[1:], addrs, c.Types)
	case k == CombinerSubarray && shaped(2+3*listed, 0, 1):
		return Subarray(list(1, 0), list(1, 1), list(1, 2), Order(ints[1+3*n]), c.Types[0])
	case k == CombinerDarray && shaped(4+4*listed, 0, 1):
		distributions := make([]Distribution, n)
		for dim, d := range list(3, 1) {
			distributions[dim] = Distribution(d)
		}
		return Darray(ints[0], ints[1], list(3, 0), distributions, list(3, 2), list(3, 3), Order(ints[3+4*n]), c.Types[0])
	}
	return nil, mpierr.Type.Errorf("%d integers, %d addresses and %d types describe no %s", len(ints), len(addrs), len(c.Types), c.Combiner)
}
