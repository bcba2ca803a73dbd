//go:build !race

package pool_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestACallAllocatesNothing(t *testing.T) {
	p, ctx := start(t, 1), t.Context()
	require.Zero(t, testing.AllocsPerRun(200, func() {
		if out, err := square.Call(ctx, p, 1000); out != 1e6 {
			t.Error(out, err)
		}
	}))
}
