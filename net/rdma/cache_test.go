package rdma

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/net/verbs"
)

func newDomain(t *testing.T) *verbs.ProtectionDomain {
	device, err := verbs.Open(verbs.Config{Secret: []byte("secret")})
	require.NoError(t, err)
	t.Cleanup(func() { device.Close() })
	return device.NewProtectionDomain()
}

// Whatever overlaps what, the cache must do as a plain scan of its entries would.
func TestCacheAgainstAScan(t *testing.T) {
	const size, limit = 64, 100
	domain := newDomain(t)
	rapid.Check(t, func(t *rapid.T) {
		c, mem := newCache(domain, heap.New(heap.Config{}), limit, true), make([]byte, size)
		var held []*entry
		part := func() (part []byte, start, end uint64) {
			from := rapid.IntRange(0, size-1).Draw(t, "from")
			part = mem[from:rapid.IntRange(from+1, size).Draw(t, "to")]
			return part, addressOf(part), addressOf(part) + uint64(len(part))
		}
		inUse := func() (bytes int) {
			for _, e := range c.byKey {
				if slices.Contains(held, e) {
					bytes += e.size()
				}
			}
			return bytes
		}
		t.Repeat(map[string]func(*rapid.T){
			"acquire": func(t *rapid.T) {
				part, start, end := part()
				covers := func(e *entry) bool { return e.start <= start && end <= e.end }
				hit, fits, hits := slices.ContainsFunc(c.sorted, covers), inUse()+len(part) <= limit, c.counters.Hits
				e := c.acquire(part)
				require.Equal(t, hit, c.counters.Hits > hits)
				if require.Equal(t, hit || fits, e != nil); e != nil {
					require.True(t, covers(e))
					held = append(held, e)
				}
			},
			"release": func(*rapid.T) {
				if len(held) > 0 {
					i := rapid.IntRange(0, len(held)-1).Draw(t, "which")
					c.release(held[i].region.RemoteKey())
					held = slices.Delete(held, i, i+1)
				}
			},
			"forget": func(t *rapid.T) {
				part, start, end := part()
				want := slices.DeleteFunc(slices.Clone(c.sorted), func(e *entry) bool { return e.start < end && start < e.end })
				c.forget(part)
				require.True(t, slices.Equal(want, c.sorted))
			},
			"": func(t *rapid.T) {
				require.Equal(t, inUse()+c.idleBytes, c.counters.RegisteredBytes)
				require.LessOrEqual(t, c.counters.RegisteredBytes, limit)
				for _, e := range held {
					require.NotNil(t, e.region.Bytes(), "a registration in use has ended")
				}
			},
		})
		runtime.KeepAlive(mem)
	})
}

func TestCollectedMemoryNeverHitsAtItsOldAddress(t *testing.T) {
	c := newCache(newDomain(t), heap.New(heap.Config{}), 1<<40, true)
	seen := map[uint64]bool{}
	for reused := false; !reused; runtime.GC() {
		require.Less(t, len(seen), 1000, "the allocator never used an address again")
		mem := make([]byte, 1<<20)
		reused, seen[addressOf(mem)] = seen[addressOf(mem)], true
		e := c.acquire(mem)
		require.True(t, &mem[0] == &e.region.Bytes()[0])
		c.release(e.region.RemoteKey())
	}
	require.Zero(t, c.counters.Hits)
}
