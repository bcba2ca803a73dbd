package pmi

import (
	"maps"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// maxBatch keeps a barrier's request about as short as a put's.
const maxBatch = 2 * pieceBytes

// A batch is the puts and gets that travel with a barrier, and so cost no round
// trip of their own. It takes none unless the launcher has offered that.
type batch struct {
	offered bool

	mu      sync.Mutex
	puts    string
	wanted  []string
	fetched map[string]string // by the last reply; "" for a key that nobody had put
}

// put reports whether the next barrier will carry the value.
func (b *batch) put(key, value string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	puts := b.puts + pmiwire.PutPair(key, value)
	if !b.offered || len(puts) > maxBatch {
		return false
	}
	b.puts = puts
	return true
}

func (b *batch) want(key string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.offered {
		b.wanted = append(b.wanted, key)
	}
}

// flush returns the pairs to add to a barrier's request.
func (b *batch) flush() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	pairs := b.puts
	if len(b.wanted) > 0 {
		pairs += " get=" + strings.Join(b.wanted, ",")
	}
	b.puts, b.wanted = "", nil
	return pairs
}

// receive takes the values that a reply carries.
func (b *batch) receive(reply pmiwire.Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.fetched = maps.Collect(reply.Puts)
}

func (b *batch) get(key string) (value string, fetched bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	value, fetched = b.fetched[key]
	return value, fetched
}
