package core_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// These are the parts of a window that only C can reach.
func TestWindowUnitsAndNames(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		c, me := (*core.Comm)(world), world.Rank()
		for _, flavor := range []rma.Flavor{rma.Created, rma.Allocated} {
			spec := c.WindowSpec(flavor)
			spec.Mem, spec.Size, spec.Unit = make([]byte, 16), 16, me
			_, err := c.NewWindow(spec)
			require.ErrorIs(t, err, mpierr.Disp)
			spec.Unit = 1 + 2*me
			w, err := c.NewWindow(spec)
			require.NoError(t, err)
			require.Equal(t, flavor, w.Flavor())

			// The type's displacement leads back from outside the part.
			back, err := datatype.HIndexedBlock(1, []int{-9 * (1 + 2*((me+1)%3))}, datatype.Basic(datatype.Byte))
			require.NoError(t, err)
			require.NoError(t, w.Fence(0))
			require.NoError(t, w.Do(&rma.Operation{Kind: rma.Put, Origin: datatype.Bytes([]byte{7}), Rank: (me + 1) % 3, Disp: 11, Count: 1, Type: back}))
			require.NoError(t, w.Fence(0))
			mem, unit := w.Local()
			want := make([]byte, 16)
			want[2*unit] = 7
			require.Equal(t, spec.Unit, unit)
			require.Equal(t, want, mem)

			require.NoError(t, w.SetName("halo"))
			require.Equal(t, "halo", w.Name())
			require.NoError(t, w.Free())
			require.ErrorIs(t, w.SetName("gone"), mpierr.Win)
		}
	}, mpitest.Nodes(0, 0, 1))
}
