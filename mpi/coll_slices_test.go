package mpi_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// The model holds the methods to account, and this the generic functions to them.
func TestGenericCollectivesAgreeWithTheMethods(t *testing.T) {
	type T = uint64
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		ring, op := made(world.CreateCart([]int{3}, []bool{true})), modelOps[1].op
		in, out := cellValues(world.Rank(), 0, 6), make([]T, 6)
		ones, from, into := []int{1, 1, 1}, []int{5, 0, 2}, []int{3, 4, 1}
		for _, c := range []struct {
			name  string
			forms []any
			args  []any
		}{
			{"Bcast", []any{mpi.Bcast[T], mpi.Ibcast[T], mpi.BcastInit[T]}, []any{out, 1}},
			{"Gather", []any{mpi.Gather[T], mpi.Igather[T], mpi.GatherInit[T]}, []any{in[:2], out, 1}},
			{"Gatherv", []any{mpi.Gatherv[T], mpi.Igatherv[T], mpi.GathervInit[T]}, []any{in[:1], out, ones, into, 1}},
			{"Scatter", []any{mpi.Scatter[T], mpi.Iscatter[T], mpi.ScatterInit[T]}, []any{in, out[:2], 1}},
			{"Scatterv", []any{mpi.Scatterv[T], mpi.Iscatterv[T], mpi.ScattervInit[T]}, []any{in, ones, from, out[:1], 1}},
			{"Allgather", []any{mpi.Allgather[T], mpi.Iallgather[T], mpi.AllgatherInit[T]}, []any{in[:2], out}},
			{"Allgatherv", []any{mpi.Allgatherv[T], mpi.Iallgatherv[T], mpi.AllgathervInit[T]}, []any{in[:1], out, ones, into}},
			{"Alltoall", []any{mpi.Alltoall[T], mpi.Ialltoall[T], mpi.AlltoallInit[T]}, []any{in, out}},
			{"Alltoallv", []any{mpi.Alltoallv[T], mpi.Ialltoallv[T], mpi.AlltoallvInit[T]}, []any{in, ones, from, out, ones, into}},
			{"Reduce", []any{mpi.Reduce[T], mpi.Ireduce[T], mpi.ReduceInit[T]}, []any{in, out, op, 1}},
			{"Allreduce", []any{mpi.Allreduce[T], mpi.Iallreduce[T], mpi.AllreduceInit[T]}, []any{in, out, op}},
			{"Scan", []any{mpi.Scan[T], mpi.Iscan[T], mpi.ScanInit[T]}, []any{in, out, op}},
			{"Exscan", []any{mpi.Exscan[T], mpi.Iexscan[T], mpi.ExscanInit[T]}, []any{in, out, op}},
			{"ReduceScatter", []any{mpi.ReduceScatter[T], mpi.IreduceScatter[T], mpi.ReduceScatterInit[T]}, []any{in[:3], out[:1], ones, op}},
			{"ReduceScatterBlock", []any{mpi.ReduceScatterBlock[T], mpi.IreduceScatterBlock[T], mpi.ReduceScatterBlockInit[T]}, []any{in, out[:2], op}},
			{"NeighborAllgather", []any{mpi.NeighborAllgather[T], mpi.IneighborAllgather[T], mpi.NeighborAllgatherInit[T]}, []any{in[:3], out}},
			{
				"NeighborAllgatherv", []any{mpi.NeighborAllgatherv[T], mpi.IneighborAllgatherv[T], mpi.NeighborAllgathervInit[T]},
				[]any{in[:1], out, ones[:2], into[:2]},
			},
			{"NeighborAlltoall", []any{mpi.NeighborAlltoall[T], mpi.IneighborAlltoall[T], mpi.NeighborAlltoallInit[T]}, []any{in, out}},
			{
				"NeighborAlltoallv", []any{mpi.NeighborAlltoallv[T], mpi.IneighborAlltoallv[T], mpi.NeighborAlltoallvInit[T]},
				[]any{in, ones[:2], from[:2], out, ones[:2], into[:2]},
			},
		} {
			before := cellValues(world.Rank(), 1, len(out))
			args, buffers := []reflect.Value{reflect.ValueOf(ring)}, slices.Clone(c.args)
			for i, arg := range c.args {
				if values, ok := arg.([]T); ok {
					buffers[i] = mpi.Slice(values)
				}
				args = append(args, reflect.ValueOf(arg))
			}
			copy(out, before)
			intraTrial(t, ring).vary(0).call(c.name, spaced{}, buffers...)
			want := slices.Clone(out)
			for form, function := range c.forms {
				copy(out, before)
				switch result := reflect.ValueOf(function).Call(args)[0].Interface().(type) {
				case error:
					require.NoError(t, result, c.name)
				case mpi.Request:
					require.NoError(t, mpi.WaitAll(result), c.name)
				case mpi.Persistent:
					require.NoError(t, mpi.WaitAll(result.Start()), c.name)
				}
				require.Equal(t, want, out, "%s in form %d", c.name, form)
			}
		}
	})
}
