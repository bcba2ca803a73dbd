package worlds

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// alone is a group of one.
type alone struct{}

func (alone) Rank() int                            { return 0 }
func (alone) Leads() bool                          { return true }
func (alone) Gather(mine []byte) ([][]byte, error) { return [][]byte{mine}, nil }
func (alone) Bcast(data []byte) ([]byte, error)    { return data, nil }

func facing(theirs []byte) *rounds {
	return &rounds{side: alone{}, line: func([]byte) ([]byte, error) { return theirs, nil }}
}

func TestErrorsKeepTheirKindOnTheWay(t *testing.T) {
	for sent, want := range map[error]error{context.Canceled: context.Canceled, mpierr.Port.Errorf("shut"): mpierr.Port, io.EOF: mpierr.Other} {
		r := facing(failedGroup(sent))
		_, _, err := round(r, 1, nil)
		assert.ErrorIs(t, err, want)
		assert.ErrorContains(t, err, sent.Error())
		r.line = nil // no later round may use it
		_, _, later := round(r, 2, nil)
		assert.Equal(t, err, later)
	}
}

func FuzzRound(f *testing.F) {
	me := introduction{Name: proc.Name{World: "a"}, Version: 1}
	f.Add(encode([]entry[introduction]{{Says: introduction{Name: proc.Name{World: "b"}, Version: 1}}}))
	f.Add(encode([]entry[introduction]{{Says: me}}))
	f.Add(failedGroup(io.EOF))
	f.Add([]byte("[null],[]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		ours, theirs, err := round(facing(text), me, nil)
		if err == nil {
			require.Equal(t, []introduction{me}, ours)
			err = compare(ours, theirs)
		}
		if err == nil {
			require.NotEqual(t, me.Name, theirs[0].Name)
		} else if !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			require.Greater(t, mpierr.ClassOf(err), mpierr.Success)
		}
	})
}
