package regcache

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/sys/gomem"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A device has room for so many more regions.
type device struct {
	room    int
	lastKey uint64
}

type region struct {
	device *device
	closed bool
}

type entry = Entry[*region]

func (r *region) Close() error {
	r.closed = true
	r.device.room++
	return nil
}

func (d *device) register([]byte, bool) (*region, uint64, error) {
	if d.room == 0 {
		return nil, 0, errors.New("no room")
	}
	d.room--
	d.lastKey++
	return &region{device: d}, d.lastKey, nil
}

func newCache(t require.TestingT, d *device, limit int) *Cache[*region] {
	settings, err := param.Load(nil, map[string]string{"registration_limit": strconv.Itoa(limit)})
	require.NoError(t, err)
	return New(transport.Job{Heap: heap.New(heap.Config{}), Settings: settings}, d.register)
}

// Whatever overlaps what, the cache must do as a plain scan of its entries would.
func TestCacheAgainstAScan(t *testing.T) {
	const size, limit = 64, 100
	rapid.Check(t, func(t *rapid.T) {
		c, mem := newCache(t, &device{room: limit}, limit), make([]byte, size)
		var held []*entry
		part := func() (part []byte, start, end uint64) {
			from := rapid.IntRange(0, size-1).Draw(t, "from")
			part = mem[from:rapid.IntRange(from+1, size).Draw(t, "to")]
			return part, gomem.Address(part), gomem.Address(part) + uint64(len(part))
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
				e := c.Acquire(part)
				require.Equal(t, hit, c.counters.Hits > hits)
				if require.Equal(t, hit || fits, e != nil); e != nil {
					require.True(t, covers(e))
					held = append(held, e)
				}
			},
			"release": func(*rapid.T) {
				if len(held) > 0 {
					i := rapid.IntRange(0, len(held)-1).Draw(t, "which")
					c.Release(held[i].Key)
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
					require.False(t, e.Region.closed, "a registration in use has ended")
				}
			},
		})
		runtime.KeepAlive(mem)
	})
}

func TestCollectedMemoryNeverHitsAtItsOldAddress(t *testing.T) {
	c := newCache(t, &device{room: 1000}, 1<<40)
	seen := map[uint64]bool{}
	for reused := false; !reused; runtime.GC() {
		require.Less(t, len(seen), 1000, "the allocator never used an address again")
		mem := make([]byte, 1<<20)
		reused, seen[gomem.Address(mem)] = seen[gomem.Address(mem)], true
		e := c.Acquire(mem)
		require.True(t, &mem[0] == e.first.Value())
		c.Release(e.Key)
	}
	require.Zero(t, c.counters.Hits)
}

func TestIdleEntriesGiveWayAtTheDevicesLimit(t *testing.T) {
	c, first, second := newCache(t, &device{room: 1}, 100), make([]byte, 32), make([]byte, 32)
	c.Release(c.Acquire(first).Key)
	require.Nil(t, c.Acquire(second))
	require.NotNil(t, c.Acquire(second))
	require.Nil(t, c.Acquire(first), "the other is in use")
	runtime.KeepAlive(second)
}

func TestAKeyNamesOneEntry(t *testing.T) {
	d, mem := &device{room: 2}, make([]byte, 32)
	c := newCache(t, d, 100)
	held := c.Acquire(mem[:8])
	d.lastKey--
	require.Nil(t, c.Acquire(mem))
	require.False(t, held.Region.closed)
	require.Equal(t, 1, d.room)
}
