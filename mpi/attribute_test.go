package mpi_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestAttributes(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		var deleted []int
		var copyErr, deleteErr error
		onDelete := func(c *mpi.Comm, value int) error {
			if copyErr == nil { // else c may be the duplicate that never came to be
				assert.NoError(t, c.SetName("still usable"))
			}
			if deleteErr == nil {
				deleted = append(deleted, value)
			}
			return deleteErr
		}
		requireDeleted := func(values ...int) {
			t.Helper()
			require.Equal(t, values, deleted)
			deleted = nil
		}
		valueOf := func(key mpi.AttrKey[int], c *mpi.Comm) int {
			if value, found := key.Get(c); found {
				return value
			}
			return -1
		}
		private := mpi.NewAttrKey(nil, onDelete)
		counted := mpi.NewAttrKey(func(_ *mpi.Comm, n int) (int, bool, error) { return n + 1, true, nil }, onDelete)
		fussy := mpi.NewAttrKey(func(*mpi.Comm, int) (int, bool, error) { return 0, false, copyErr }, onDelete)

		c := made(world.Dup())
		require.NoError(t, errors.Join(counted.Set(c, 9), private.Set(c, 1), counted.Set(c, 10), fussy.Set(c, 2)))
		requireDeleted(9)
		dup := made(c.Dup())
		assert.Equal(t, []int{-1, 11, -1}, []int{valueOf(private, dup), valueOf(counted, dup), valueOf(fussy, dup)})
		assert.Equal(t, -1, valueOf(counted, made(c.Split(0, 0))))

		later, request := dup.Idup()
		require.NoError(t, errors.Join(counted.Delete(dup), counted.Delete(dup)))
		requireDeleted(11)
		made(request.Wait())
		assert.Equal(t, 12, valueOf(counted, later), "Idup copies when it is called")

		// Rank 2 passes the context on to rank 3, though its own copy fails.
		if world.Rank() == 2 {
			copyErr = errors.New("refused")
		}
		assert.ErrorIs(t, errOf(c.Dup()), copyErr)
		_, request = c.Idup()
		assert.ErrorIs(t, errOf(request.Wait()), copyErr)
		if copyErr != nil {
			requireDeleted(11, 11)
			copyErr = nil
		}

		deleteErr = errors.New("busy")
		assert.ErrorIs(t, private.Set(c, 5), deleteErr)
		assert.ErrorIs(t, private.Delete(c), deleteErr)
		assert.ErrorIs(t, c.Free(), deleteErr)
		assert.Equal(t, 1, valueOf(private, c))
		deleteErr = nil
		require.NoError(t, c.Free())
		requireDeleted(2, 10, 1)

		// A callback may delete other attributes, and its own.
		var nested mpi.AttrKey[error]
		nested = mpi.NewAttrKey(nil, func(c *mpi.Comm, value error) error {
			return errors.Join(value, nested.Delete(c), counted.Delete(c))
		})
		require.NoError(t, errors.Join(nested.Set(later, nil), later.Free()))
		requireDeleted(12)

		assert.ErrorIs(t, private.Set(c, 1), mpi.ErrComm)
		assert.ErrorIs(t, mpi.AttrKey[int]{}.Set(world, 1), mpi.ErrKeyval)
		assert.Equal(t, -1, valueOf(private, nil))
	})
}

func TestFinalizeDeletesAttributesOfSelfFirst(t *testing.T) {
	log := filepath.Join(mpitest.Dir(t), "log")
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		var order []byte
		note := func(_ *mpi.Comm, letter byte) error {
			if mpi.Finalized() {
				return errors.New("too late")
			}
			order = append(order, letter)
			if err := world.Barrier(); err != nil || world.Rank() != 0 {
				return err
			}
			return os.WriteFile(log, order, 0o600)
		}
		for i, c := range []*mpi.Comm{mpi.Self(), mpi.Self(), world} {
			require.NoError(t, mpi.NewAttrKey(nil, note).Set(c, "abw"[i]))
		}
	})
	assert.Equal(t, "baw", string(made(os.ReadFile(log))))
}
