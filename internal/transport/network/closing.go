package network

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/transport"
)

// LastWords is how long a transport waits for what a dead peer may have sent, if no
// end of a connection will tell it that all has come.
const LastWords = 20 * time.Millisecond

// Discard is the receiver of a transport that is closing.
type Discard struct{}

func (Discard) Deliver(int, transport.Header, int, int, []byte) bool { return true }
func (Discard) DeliverWhole(int, transport.Header, []byte) bool      { return true }
func (Discard) Drain(int, transport.Header, int, int, []byte) bool   { return true }
func (Discard) Target(int) []byte                                    { return nil }
func (Discard) Transferred(uint64, error)                            {}
func (Discard) Fail(int, error)                                      {}

// Nap pauses between the polls of a Close, for longer the longer it has waited.
// Go's own timers would round the pause up to a millisecond.
func Nap(waited time.Duration) {
	pause := unix.NsecToTimespec(int64(min(waited/4, time.Millisecond)))
	_ = unix.Nanosleep(&pause, nil) // a signal only shortens it
}
