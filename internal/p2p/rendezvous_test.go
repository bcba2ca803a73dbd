package p2p

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSenderPrefersHalvesOnlyAboveMaxStreamed(t *testing.T) {
	const limit = 1 << 13
	for size, want := range map[int]hints{limit: 0, limit + 1: hintHalves} {
		p, e := newPuppet()
		e.cfg.MaxStreamed = limit
		e.IsendBytes(make([]byte, size), 1, Envelope{})
		e.Lock()
		sizeAndHints := binary.LittleEndian.Uint64(p.heard[8:])
		e.Release()
		require.Equal(t, uint64(size)<<8|uint64(want), sizeAndHints)
		require.NoError(t, e.Close())
	}
}
