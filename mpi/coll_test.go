package mpi_test

import (
	"testing"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// algorithmSets name each algorithm at least once.
var algorithmSets = map[string]map[string]string{
	"auto": {},
	"first": {"barrier": "dissemination", "bcast": "tree", "gather": "direct", "scatter": "direct", "allgather": "bruck",
		"alltoall": "direct", "alltoallv": "sparse", "reduce": "tree", "allreduce": "doubling", "reduce_scatter": "direct"},
	"second": {"barrier": "tree", "bcast": "ring", "gather": "tree", "scatter": "tree", "allgather": "ring",
		"alltoall": "pairwise", "alltoallv": "direct", "reduce": "halving", "allreduce": "halving", "reduce_scatter": "tree"},
	"third": {"alltoall": "bruck", "alltoallv": "pairwise"},
}

func eachAlgorithmSet(t *testing.T, n int, body func(t *testing.T, world *mpi.Comm), opts ...mpitest.Option) {
	for _, name := range []string{"auto", "first", "second", "third"} {
		all := opts[:len(opts):len(opts)]
		for operation, algorithm := range algorithmSets[name] {
			all = append(all, mpitest.Set(operation+"_algorithm", algorithm))
		}
		t.Run(name, func(t *testing.T) { mpitest.Run(t, n, body, all...) })
	}
}

func TestCollectivesAgreeWithModel(t *testing.T) {
	eachAlgorithmSet(t, 9, func(t *testing.T, world *mpi.Comm) {
		eachSize(t, world, func(c *mpi.Comm) { agreeWithModel(t, c, 6, 0, 1, 7, 131) }, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	})
}

func TestCollectivesOn33Ranks(t *testing.T) {
	eachAlgorithmSet(t, 33, func(t *testing.T, world *mpi.Comm) { agreeWithModel(t, world, 2, 0, 3, 40) })
}

// The counts take several rounds in shared memory, and announced messages.
func TestLargeCollectives(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		eachSize(t, world, func(c *mpi.Comm) {
			takeArea(t, c)
			x := intraTrial(t, c)
			for i, variant := range []int{0, 3, 6, 9, 1, 2} {
				x.count, x.root = []int{70_001, 3001, 17_000}[(i+c.Size())%3], i%c.Size()
				x.vary(variant).rooted()
				x.vary(variant).unrooted()
			}
		}, 2, 3, 5)
	})
}

func TestCollectivesAcrossNodes(t *testing.T) {
	for _, placement := range [][]int{{0, 0, 1, 1}, {0, 1, 0, 1, 0}, {0, 1, 1, 1, 2, 2}, {0, 1, 2}} {
		mpitest.Run(t, len(placement), func(t *testing.T, world *mpi.Comm) {
			agreeWithModel(t, world, 12, 0, 5)
			agreeWithModel(t, world, 4, 20_000)
		}, mpitest.Nodes(placement...))
	}
}
