package param

// The algorithms of the collectives: "auto", or the name of one.
var (
	BarrierAlgorithm       = newAlgorithm("barrier", "Barrier", "dissemination", "tree")
	BcastAlgorithm         = newAlgorithm("bcast", "Bcast", "tree", "ring")
	GatherAlgorithm        = newAlgorithm("gather", "Gather", "direct", "tree")
	ScatterAlgorithm       = newAlgorithm("scatter", "Scatter", "direct", "tree")
	AllgatherAlgorithm     = newAlgorithm("allgather", "Allgather and Allgatherv", "bruck", "ring")
	AlltoallAlgorithm      = newAlgorithm("alltoall", "Alltoall", "direct", "pairwise", "bruck")
	AlltoallvAlgorithm     = newAlgorithm("alltoallv", "Alltoallv and Alltoallw", "sparse", "direct", "pairwise")
	ReduceAlgorithm        = newAlgorithm("reduce", "Reduce", "tree", "halving")
	AllreduceAlgorithm     = newAlgorithm("allreduce", "Allreduce", "doubling", "halving")
	ReduceScatterAlgorithm = newAlgorithm("reduce_scatter", "ReduceScatter and ReduceScatterBlock", "direct", "tree")
)

func newAlgorithm(name, calls string, choices ...string) *Setting[string] {
	return newEnum(name+"_algorithm", "auto", append([]string{"auto"}, choices...),
		"The algorithm of "+calls+".").agreed()
}
