package rdma

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/net/verbs"
)

const (
	rights = verbs.LocalWrite | verbs.RemoteWrite | verbs.RemoteRead

	// maxCached keeps insertion into the sorted entries cheap.
	maxCached = 4096
)

// An entry is one registration.
type entry struct {
	region     *verbs.MemoryRegion
	start, end uint64
	users      int
	cached     bool   // if not, it ends with its last user
	prev, next *entry // among the idle ones
}

// cache registers the program's memory, and remembers the registrations that it
// can prove to be current:
//   - Go's memory is registered weakly, and a hit needs the weak pointer to be alive.
//   - The shared heap reports every block that is freed.
//   - Of other memory nobody tells when it is unmapped, so that is not remembered.
type cache struct {
	domain *verbs.ProtectionDomain
	heap   *heap.Heap
	limit  int
	keep   bool
	close  func()

	mu       sync.Mutex
	counters transport.CacheCounters
	byKey    map[uint32]*entry // all entries
	// sorted holds the cached entries. None contains another, so their starts
	// and their ends are in the same order.
	sorted    []*entry
	idle      entry // heads a ring of the cached entries without users, oldest next
	idleBytes int
}

func newCache(domain *verbs.ProtectionDomain, h *heap.Heap, limit int, keep bool) *cache {
	c := &cache{domain: domain, heap: h, limit: limit, keep: keep, byKey: map[uint32]*entry{}}
	c.idle.prev, c.idle.next = &c.idle, &c.idle
	c.close = h.OnFree(c.forget)
	return c
}

func (e *entry) size() int { return int(e.end - e.start) }

// endingFrom returns the index of the first cached entry that ends at or after addr.
func (c *cache) endingFrom(addr uint64) int {
	i, _ := slices.BinarySearchFunc(c.sorted, addr, func(e *entry, addr uint64) int { return cmp.Compare(e.end, addr) })
	return i
}

// acquire returns a registration that covers mem, or nil if there can be none now.
func (c *cache) acquire(mem []byte) *entry {
	start := addressOf(mem)
	end := start + uint64(len(mem))
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := c.endingFrom(end); i < len(c.sorted) && c.sorted[i].start <= start; {
		e := c.sorted[i]
		if e.region.Bytes() == nil {
			c.uncache(i)
			continue
		}
		c.counters.Hits++
		c.use(e)
		return e
	}

	var e *entry
	if c.makeRoom(len(mem)) {
		e = c.register(mem)
	}
	if e == nil {
		c.counters.Refusals++
		return nil
	}
	e.start, e.end, e.users = start, end, 1
	c.byKey[e.region.RemoteKey()] = e
	c.counters.Registrations++
	c.counters.RegisteredBytes += len(mem)
	if e.cached {
		// Those that it contains come last among the ones that end within it.
		i := c.endingFrom(end + 1)
		for ; i > 0 && c.sorted[i-1].start >= start; i-- {
			c.uncache(i - 1)
		}
		c.sorted = slices.Insert(c.sorted, i, e)
	}
	return e
}

// makeRoom evicts idle entries until size more bytes fit, unless that cannot be enough.
func (c *cache) makeRoom(size int) bool {
	if size > c.limit-(c.counters.RegisteredBytes-c.idleBytes) {
		return false
	}
	for c.idleBytes > 0 && (size > c.limit-c.counters.RegisteredBytes || len(c.sorted) >= maxCached) {
		c.uncache(c.endingFrom(c.idle.next.end))
		c.counters.Evictions++
	}
	return true
}

func (c *cache) register(mem []byte) *entry {
	_, _, shared := c.heap.Locate(mem)
	if c.keep && !shared {
		region, err := c.domain.RegisterWeak(mem, rights)
		if err == nil {
			return &entry{region: region, cached: true}
		}
		if !errors.Is(err, verbs.ErrForeignMemory) {
			return nil
		}
	}
	region, err := c.domain.Register(mem, rights)
	if err != nil {
		return nil
	}
	return &entry{region: region, cached: c.keep && shared}
}

func (c *cache) use(e *entry) {
	if e.users++; e.users == 1 {
		e.prev.next, e.next.prev = e.next, e.prev
		c.idleBytes -= e.size()
	}
}

// release ends one use of the registration with this remote key.
func (c *cache) release(key uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.byKey[key]; e != nil && e.users > 0 {
		c.unuse(e)
	}
}

func (c *cache) unuse(e *entry) {
	switch e.users--; {
	case e.users > 0:
	case e.cached:
		e.prev, e.next = c.idle.prev, &c.idle
		e.prev.next, e.next.prev = e, e
		c.idleBytes += e.size()
	default:
		e.region.Close()
		delete(c.byKey, e.region.RemoteKey())
		c.counters.RegisteredBytes -= e.size()
	}
}

// uncache ends a cached entry, at once if it is idle.
func (c *cache) uncache(i int) {
	e := c.sorted[i]
	c.sorted = slices.Delete(c.sorted, i, i+1)
	c.use(e)
	e.cached = false
	c.unuse(e)
}

// forget drops the entries that overlap a block which is being freed.
func (c *cache) forget(block []byte) {
	start := addressOf(block)
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := c.endingFrom(start + 1); i < len(c.sorted) && c.sorted[i].start < start+uint64(len(block)); {
		c.uncache(i)
	}
}

func (c *cache) snapshot() transport.CacheCounters {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counters
}
