package datatype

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
