package mpierr

import (
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryClassHasItsOwnDescription(t *testing.T) {
	seen := map[string]bool{"": true}
	for c := range classCount {
		require.False(t, seen[c.Error()], "class %d", int(c))
		seen[c.Error()] = true
	}
}

func TestClassAndCauseSurviveWrapping(t *testing.T) {
	err := fmt.Errorf("outer: %w", IO.Errorf("reading %q: %w", "a", io.EOF))
	require.ErrorIs(t, err, IO)
	require.ErrorIs(t, err, io.EOF)
	require.NotErrorIs(t, err, Rank)
	require.Equal(t, IO, ClassOf(err))
	require.Equal(t, Other, ClassOf(io.EOF))
	require.Equal(t, Success, ClassOf(nil))
}
