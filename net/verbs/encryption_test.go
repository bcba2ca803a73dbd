package verbs

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEncrypted(t *testing.T) {
	t.Run("model", TestRandomRequestsMatchAModel)
	t.Run("large", TestLargeTransfersInBothDirectionsAtOnce)
	t.Run("backlog", TestSmallResponsesOutgrowTheSocket)
	t.Run("errors", TestErrorCompletions)
	t.Run("not ready", TestReceiverNotReady)
	t.Run("revoked", TestRegionClosedDuringARead)
	t.Run("allocations", TestPostingAndPollingAllocateNothing)
}

func TestAWeakSecretStaysOnLoopback(t *testing.T) {
	_, err := Open(Config{Secret: []byte("secret"), Addrs: []netip.Addr{netip.MustParseAddr("192.0.2.1")}})
	assert.ErrorIs(t, err, ErrInvalid)
	assert.ErrorContains(t, err, "too easy to guess")
}
