package mpi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// Combiner names the constructor that made a [Datatype].
type Combiner int

// The combiners. Beside each stand the Ints and then the Addresses of its [Contents].
const (
	CombinerNamed         = Combiner(datatype.CombinerNamed)         // a number, bool or pair: no arguments
	CombinerDup           = Combiner(datatype.CombinerDup)           // none; none
	CombinerContiguous    = Combiner(datatype.CombinerContiguous)    // count; none
	CombinerVector        = Combiner(datatype.CombinerVector)        // count, blockLen, stride; none
	CombinerHVector       = Combiner(datatype.CombinerHVector)       // count, blockLen; stride
	CombinerIndexed       = Combiner(datatype.CombinerIndexed)       // count, blockLens..., displs...; none
	CombinerHIndexed      = Combiner(datatype.CombinerHIndexed)      // count, blockLens...; displs...
	CombinerIndexedBlock  = Combiner(datatype.CombinerIndexedBlock)  // count, blockLen, displs...; none
	CombinerHIndexedBlock = Combiner(datatype.CombinerHIndexedBlock) // count, blockLen; displs...
	CombinerStruct        = Combiner(datatype.CombinerStruct)        // count, blockLens...; displs...
	CombinerSubarray      = Combiner(datatype.CombinerSubarray)      // dims, shape..., size..., start..., order; none
	CombinerDarray        = Combiner(datatype.CombinerDarray)        // procs, rank, dims, shape..., distributions..., blockLens..., grid..., order; none
	CombinerResized       = Combiner(datatype.CombinerResized)       // none; lb, extent
)

// String names the constructor.
func (c Combiner) String() string { return datatype.Combiner(c).String() }

// Contents is the constructor of a [Datatype] and its arguments, arranged as
// MPI_Type_get_contents arranges them.
type Contents struct {
	Combiner  Combiner
	Ints      []int       // every argument that is neither in bytes nor a type
	Addresses []int       // the arguments in bytes
	Types     []*Datatype // the very types that the constructor was given
}

// Contents returns how t was made, in slices that belong to the caller. The type
// of a Go array decodes as contiguous and that of a Go struct as a struct, which
// is wrapped in a resized type if a blank or empty field moves its bounds.
func (t *Datatype) Contents() Contents {
	if t.Err() != nil {
		return Contents{}
	}
	c := t.layout.Contents()
	types := slices.Clone(t.members)
	if types == nil {
		for _, member := range c.Types {
			types = append(types, goDatatype(member))
		}
	}
	return Contents{Combiner(c.Combiner), slices.Clone(c.Ints), slices.Clone(c.Addresses), types}
}
