package net_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// BenchmarkPingPongBeside times round trips of 8 bytes between ranks 0 and 1, on two CPUs
// of one node, while the others sleep. Hold "socket" against "nobody". Where there are
// fewer CPUs than ranks, hold "30 ranks", too many for a box each, against "1 rank".
func BenchmarkPingPongBeside(b *testing.B) {
	for _, c := range []struct {
		name  string
		nodes []int
	}{{"nobody", []int{0, 0}}, {"socket", []int{0, 0, 1}}, {"1 rank", make([]int, 3)}, {"30 ranks", make([]int, 32)}} {
		b.Run(c.name, func(b *testing.B) {
			mpitest.Benchmark(b, len(c.nodes), func(b *testing.B, world *mpi.Comm) {
				rank, word := world.Rank(), make([]int64, 1)
				if rank < 2 {
					allowed, err := binding.Affinity()
					require.NoError(b, err)
					cpus := slices.Collect(allowed.All())
					require.NoError(b, binding.BindProcess(binding.NewCPUSet(cpus[rank%len(cpus)])))
					time.Sleep(100 * time.Millisecond) // until the others have stopped yielding
					b.ResetTimer()
					for i := range 2 * b.N {
						if i%2 == rank {
							err = mpi.Send(world, word, 1-rank, 0)
						} else {
							_, err = mpi.Recv(world, word, 1-rank, 0)
						}
						if err != nil {
							b.Fatal(err)
						}
					}
				}
			}, mpitest.Nodes(c.nodes...))
		})
	}
}
