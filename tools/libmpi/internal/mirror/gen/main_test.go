package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheLayoutsAreCurrent(t *testing.T) {
	want, err := generate()
	require.NoError(t, err)
	got, err := os.ReadFile(header)
	require.NoError(t, err)
	require.Equal(t, want, string(got), "run go generate ./tools/libmpi/...; until then the C library is slow")
}
