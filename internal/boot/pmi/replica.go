package pmi

import (
	"maps"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// maxPending keeps a barrier's request as short as any other.
const maxPending = 2 * pieceBytes

// A replica is a copy of the job's store, kept for as long as the launcher's
// replies carry every put. Until then a rank's only round trips are its barriers.
type replica struct {
	mu      sync.Mutex
	values  map[string]string // nil once a put has been missed
	pending string            // this rank's puts, for the next barrier to carry
}

// learn takes the puts that a reply carries.
func (r *replica) learn(reply pmiwire.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !reply.HasAllPuts() {
		r.values = nil
	} else if r.values != nil {
		maps.Insert(r.values, reply.Puts)
	}
}

// get returns a value, or "" for none, unless the launcher must be asked.
func (r *replica) get(key string) (value string, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.values[key], r.values != nil
}

// put reports whether the next barrier will carry the value.
func (r *replica) put(key, value string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	pending := r.pending + pmiwire.PutPair(key, value)
	if r.values == nil || len(pending) > maxPending {
		return false
	}
	r.pending = pending
	return true
}

// flush returns what to add to the request of a barrier.
func (r *replica) flush() (pairs string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if pairs, r.pending = r.pending, ""; r.values != nil {
		pairs += " " + pmiwire.AllPuts
	}
	return pairs
}
