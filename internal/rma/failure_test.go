package rma

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A revocation may come between an operation's first look at its rights and the link's.
func TestAnOperationThatARevocationOvertakesSaysSo(t *testing.T) {
	w := &Window{targets: make([]target, 1)}
	l := w.linkTo(&w.targets[0])
	_, err := l.operate(nil, nil, nil, false)
	require.ErrorIs(t, err, mpierr.RMASync)

	revoked := mpierr.Revoked.Errorf("by the test")
	w.failure.Store(&revoked)
	w.close(revoked)
	_, err = l.operate(nil, nil, nil, false)
	require.ErrorIs(t, err, mpierr.Revoked)
}
