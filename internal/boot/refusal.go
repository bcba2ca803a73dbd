package boot

import (
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// patience is how long a rank that has failed keeps its error from the program
// for the sake of ranks that are late, and how long it has to mend its settings.
const patience = 5 * time.Second

// patiently runs tell, and leaves it to go on in the background if it is slow.
func patiently(tell func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		tell()
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}

// A Refusal tells the other ranks that this one has bad settings and will not
// join them. A nil Refusal has nobody to tell.
type Refusal struct {
	timer *time.Timer
	send  func()
}

// Refuse returns a Refusal that sends itself soon, unless it is withdrawn. The
// settings are those that were good.
func Refuse(settings *param.Values, cause error) *Refusal {
	if method(settings) == nil {
		return nil
	}
	send := sync.OnceFunc(func() {
		patiently(func() {
			if j, err := Connect(settings); err == nil {
				j.leave(cause)
			}
		})
	})
	return &Refusal{time.AfterFunc(patience, send), send}
}

// Send sends it now.
func (r *Refusal) Send() {
	if r != nil {
		r.timer.Stop()
		r.send()
	}
}

// Withdraw reports whether the rank may still join. If so, the Refusal must be dropped.
func (r *Refusal) Withdraw() bool { return r == nil || r.timer.Stop() }
