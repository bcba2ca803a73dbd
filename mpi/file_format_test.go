package mpi_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// Users' files hold these bytes, so they must never change.
func TestStoredFormsOfElements(t *testing.T) {
	type record struct {
		Flag    bool
		Small   int16
		Single  float32
		Count   int
		Complex complex128
		Least   mpi.Loc[float64]
	}
	want := []record{{true, -2, 1.5, 0x0102030405060708, complex(1, -2), mpi.Loc[float64]{Value: 0.5, Index: 7}}}
	bytes, records := mpi.TypeOf[byte](), mpi.TypeOf[record]()
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		name := filepath.Join(mpitest.Dir(t), "records")
		for _, form := range []struct {
			rep      mpi.Representation
			filetype *mpi.Datatype
			stored   string
		}{
			{mpi.Native, bytes, "01 feff 0000c03f 0807060504030201 000000000000f03f 00000000000000c0 000000000000e03f 07000000"},
			{mpi.Native, records, "01 00 feff 0000c03f 0807060504030201 000000000000f03f 00000000000000c0 000000000000e03f 07000000"},
			{mpi.External32, bytes, "01 fffe 3fc00000 0102030405060708 3ff0000000000000 c000000000000000 3fe0000000000000 00000007"},
			{mpi.External32, records, "01 00 fffe 3fc00000 0102030405060708 3ff0000000000000 c000000000000000 3fe0000000000000 00000007"},
		} {
			f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
			require.NoError(t, f.SetView(0, form.filetype, form.filetype, form.rep))
			require.NoError(t, mpi.Write(f, want, 0))
			require.Equal(t, strings.ReplaceAll(form.stored, " ", ""), hex.EncodeToString(made(os.ReadFile(name))))
			got := make([]record, 2)
			require.Equal(t, want, got[:made(mpi.Read(f, got, 0))])
			require.NoError(t, f.Close())
		}
	})
}
