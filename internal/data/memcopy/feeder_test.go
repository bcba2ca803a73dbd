package memcopy

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestFeederAgreesWithCopy(t *testing.T) {
	for _, f := range []Feeder{{}, {cached: 1 << 40, bypassed: 1}} {
		holdToCopy(t, func(dst, src []byte) { f.Copy(dst, src, 0) })
	}
}

func TestFeederFollowsTheCostsButNoOutlier(t *testing.T) {
	const mib, us = 1 << 20, time.Microsecond
	var f Feeder
	f.cached.note(mib, 30*us)
	require.False(t, f.bypasses(), "before bypassing has been tried")
	f.bypassed.note(mib, 50*us)
	f.cached.note(mib, time.Second)
	require.False(t, f.bypasses(), "after one slow copy")
	for range 4 {
		f.cached.note(mib, 100*us)
	}
	require.True(t, f.bypasses(), "once the cores are apart")
	f.cached.note(mib, 30*us)
	require.False(t, f.bypasses(), "once they are together again")
}
