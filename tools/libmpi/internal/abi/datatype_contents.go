package abi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A recipe is what C's account of a constructor's call adds to datatype.Contents.
type recipe struct {
	members  []*Datatype
	large    Large
	ints     []int // as the program gave them, where package datatype has other constants
	combiner int   // of a type that package datatype takes for a named one
}

var combiners = [...]int{
	datatype.CombinerNamed:         MPI_COMBINER_NAMED,
	datatype.CombinerDup:           MPI_COMBINER_DUP,
	datatype.CombinerContiguous:    MPI_COMBINER_CONTIGUOUS,
	datatype.CombinerVector:        MPI_COMBINER_VECTOR,
	datatype.CombinerHVector:       MPI_COMBINER_HVECTOR,
	datatype.CombinerIndexed:       MPI_COMBINER_INDEXED,
	datatype.CombinerHIndexed:      MPI_COMBINER_HINDEXED,
	datatype.CombinerIndexedBlock:  MPI_COMBINER_INDEXED_BLOCK,
	datatype.CombinerHIndexedBlock: MPI_COMBINER_HINDEXED_BLOCK,
	datatype.CombinerStruct:        MPI_COMBINER_STRUCT,
	datatype.CombinerSubarray:      MPI_COMBINER_SUBARRAY,
	datatype.CombinerDarray:        MPI_COMBINER_DARRAY,
	datatype.CombinerResized:       MPI_COMBINER_RESIZED,
}

// arguments sorts the arguments of t's constructor by their types in C.
func (t *Datatype) arguments() (combiner int, ints, addresses, counts []int) {
	c, r := t.Contents(), &t.recipe
	if combiner, ints = combiners[c.Combiner], c.Ints; r.ints != nil {
		ints = r.ints
	}
	// An array's large-count form has such counts only in ints[lo:hi].
	var lo, hi int
	switch {
	case r.combiner != 0:
		return r.combiner, ints, nil, nil
	case !bool(r.large):
		return combiner, ints, c.Addresses, nil
	case c.Combiner == datatype.CombinerSubarray:
		lo, hi = 1, len(ints)-1
	case c.Combiner == datatype.CombinerDarray:
		lo, hi = 3, 3+ints[2]
	default:
		return combiner, nil, nil, slices.Concat(ints, c.Addresses)
	}
	return combiner, slices.Concat(ints[:lo], ints[hi:]), nil, ints[lo:hi]
}

func (t *Datatype) needSmall() {
	if t.recipe.large {
		fail(mpierr.Type, "a large-count constructor made the datatype; decode it with the function whose name ends in _c")
	}
}

func mpiTypeGetEnvelope(t *Datatype) (ints, addresses, types, combiner int) {
	t.needSmall()
	ints, addresses, _, types, combiner = mpiTypeGetEnvelopeC(t)
	return ints, addresses, types, combiner
}

func mpiTypeGetEnvelopeC(t *Datatype) (int, int, int, int, int) {
	combiner, ints, addresses, counts := t.arguments()
	return len(ints), len(addresses), len(counts), len(t.recipe.members), combiner
}

func mpiTypeGetContents(t *Datatype, maxInts, maxAddresses, maxTypes int, ints, addresses Ints, types Addr) {
	t.needSmall()
	mpiTypeGetContentsC(t, maxInts, maxAddresses, 0, maxTypes, ints, addresses, Ints{}, types)
}

func mpiTypeGetContentsC(t *Datatype, maxInts, maxAddresses, maxCounts, maxTypes int, toInts, toAddresses, toCounts Ints, toTypes Addr) {
	combiner, ints, addresses, counts := t.arguments()
	members := t.recipe.members
	switch {
	case combiner == MPI_COMBINER_NAMED:
		fail(mpierr.Type, "%s is a named datatype, and has no contents", t)
	case len(ints) > maxInts || len(addresses) > maxAddresses || len(counts) > maxCounts || len(members) > maxTypes:
		fail(mpierr.Arg, "the arrays are too short for the contents; MPI_Type_get_envelope gives their lengths")
	}
	toInts.write(ints)
	toAddresses.write(addresses)
	toCounts.write(counts)
	handles := array[Handle](toTypes, len(members))
	for i, member := range members {
		handles[i] = member.again().handle
	}
}
