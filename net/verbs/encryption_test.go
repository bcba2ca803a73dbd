package verbs

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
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

// forger yields its script and then, like a record that fails, a changed buffer.
type forger struct{ script }

func (*forger) Encrypted() bool { return true }
func (*forger) Buffered() bool  { return true }

func (f *forger) Read(p []byte) (int, error) {
	if len(f.input) > 0 {
		return f.script.Read(p)
	}
	p[0] = 1
	return 0, wire.ErrTampered
}

func TestForgedBytesFailThePairAndReachNoRegion(t *testing.T) {
	qp, _ := scripted(t)
	mem := make([]byte, 2*small)
	region := must(qp.domain.Register(mem, allAccess))
	write := request{opcode: Write, length: len(mem), key: region.RemoteKey(), addr: region.Addr()}
	qp.responder.attach(&forger{script{write.encode(new([requestSize]byte)), requestSize}}, 0)
	qp.responder.serve()
	assert.ErrorIs(t, qp.Err(), wire.ErrTampered)
	assert.Zero(t, mem[0])
}

func TestAWeakSecretStaysOnLoopback(t *testing.T) {
	_, err := Open(Config{Secret: []byte("secret"), Addrs: []netip.Addr{netip.MustParseAddr("192.0.2.1")}})
	assert.ErrorIs(t, err, ErrInvalid)
	assert.ErrorContains(t, err, "too easy to guess")
}
