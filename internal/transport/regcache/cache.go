// Package regcache is the registration cache of the transports that use RDMA.
package regcache

import (
	"cmp"
	"slices"
	"sync"
	"weak"

	"github.com/tandem-mpi/tandem/internal/sys/gomem"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// maxCached keeps insertion into the sorted entries cheap.
const maxCached = 4096

// A Region is memory that is registered with a device.
type Region interface{ Close() error }

// A Register function registers mem, which is not empty, for local and remote reads and
// writes, and returns the remote key too. If weakly is set, the region must not keep mem
// from the garbage collector.
type Register[R Region] func(mem []byte, weakly bool) (region R, key uint64, err error)

// An Entry is one registration.
type Entry[R Region] struct {
	Region R
	Key    uint64

	start, end uint64
	first      weak.Pointer[byte] // of Go's memory, if the entry is cached
	users      int
	cached     bool      // if not, it ends with its last user
	prev, next *Entry[R] // among the idle ones
}

// A Cache registers the program's memory, and remembers the registrations that it
// can prove to be current:
//   - Go's memory is registered weakly, and a hit needs the weak pointer to be alive.
//   - The shared heap reports every block that is freed.
//   - Of other memory nobody tells when it is unmapped, so that is not remembered.
//
// Its methods are safe from any goroutine, and any that frees a block may close a region.
type Cache[R Region] struct {
	register Register[R]
	heap     *heap.Heap
	limit    int
	keep     bool
	stop     func()

	mu       sync.Mutex
	counters transport.CacheCounters
	byKey    map[uint64]*Entry[R] // all entries
	// sorted holds the cached entries. None contains another, so their starts
	// and their ends are in the same order.
	sorted    []*Entry[R]
	idle      Entry[R] // heads a ring of the cached entries without users, oldest next
	idleBytes int
}

// New returns an empty cache, which follows the job's settings.
func New[R Region](job transport.Job, register Register[R]) *Cache[R] {
	c := &Cache[R]{register: register, heap: job.Heap, byKey: map[uint64]*Entry[R]{},
		limit: param.RegistrationLimit.Get(job.Settings), keep: param.LeavePinned.Get(job.Settings)}
	c.idle.prev, c.idle.next = &c.idle, &c.idle
	c.stop = c.heap.OnFree(c.forget)
	return c
}

// Close stops following the heap. The regions end with their device.
func (c *Cache[R]) Close() { c.stop() }

func (e *Entry[R]) size() int { return int(e.end - e.start) }

// collected reports whether other memory may have taken the entry's addresses.
func (e *Entry[R]) collected() bool { return e.first != weak.Pointer[byte]{} && e.first.Value() == nil }

// endingFrom returns the index of the first cached entry that ends at or after addr.
func (c *Cache[R]) endingFrom(addr uint64) int {
	i, _ := slices.BinarySearchFunc(c.sorted, addr, func(e *Entry[R], addr uint64) int { return cmp.Compare(e.end, addr) })
	return i
}

// Acquire returns a registration that covers mem, which is not empty, or nil if there can be none now.
func (c *Cache[R]) Acquire(mem []byte) *Entry[R] {
	start := gomem.Address(mem)
	end := start + uint64(len(mem))
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := c.endingFrom(end); i < len(c.sorted) && c.sorted[i].start <= start; {
		e := c.sorted[i]
		if e.collected() {
			c.uncache(i)
			continue
		}
		c.counters.Hits++
		c.use(e)
		return e
	}

	var e *Entry[R]
	if c.makeRoom(len(mem)) {
		e = c.newEntry(mem)
	}
	if e == nil {
		c.counters.Refusals++
		return nil
	}
	e.start, e.end, e.users = start, end, 1
	c.byKey[e.Key] = e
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
func (c *Cache[R]) makeRoom(size int) bool {
	if size > c.limit-(c.counters.RegisteredBytes-c.idleBytes) {
		return false
	}
	for c.idleBytes > 0 && (size > c.limit-c.counters.RegisteredBytes || len(c.sorted) >= maxCached) {
		c.evict()
	}
	return true
}

func (c *Cache[R]) evict() {
	c.uncache(c.endingFrom(c.idle.next.end))
	c.counters.Evictions++
}

// newEntry returns nil if the device refuses.
func (c *Cache[R]) newEntry(mem []byte) *Entry[R] {
	_, _, shared := c.heap.Locate(mem)
	weakly := c.keep && !shared && gomem.Managed(&mem[0])
	region, key, err := c.register(mem, weakly)
	if err != nil {
		if c.idleBytes > 0 { // the device's own limit may be the lower one
			c.evict()
		}
		return nil
	}
	if c.byKey[key] != nil { // a device with a cache of its own; Release could not tell the two apart
		region.Close()
		return nil
	}
	e := &Entry[R]{Region: region, Key: key, cached: weakly || c.keep && shared}
	if weakly {
		e.first = weak.Make(&mem[0])
	}
	return e
}

func (c *Cache[R]) use(e *Entry[R]) {
	if e.users++; e.users == 1 {
		e.prev.next, e.next.prev = e.next, e.prev
		c.idleBytes -= e.size()
	}
}

// Release ends one use of the registration with this remote key.
func (c *Cache[R]) Release(key uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.byKey[key]; e != nil && e.users > 0 {
		c.unuse(e)
	}
}

func (c *Cache[R]) unuse(e *Entry[R]) {
	switch e.users--; {
	case e.users > 0:
	case e.cached:
		e.prev, e.next = c.idle.prev, &c.idle
		e.prev.next, e.next.prev = e, e
		c.idleBytes += e.size()
	default:
		e.Region.Close()
		delete(c.byKey, e.Key)
		c.counters.RegisteredBytes -= e.size()
	}
}

// uncache ends a cached entry, at once if it is idle.
func (c *Cache[R]) uncache(i int) {
	e := c.sorted[i]
	c.sorted = slices.Delete(c.sorted, i, i+1)
	c.use(e)
	e.cached = false
	c.unuse(e)
}

// forget drops the entries that overlap a block which is being freed.
func (c *Cache[R]) forget(block []byte) {
	start := gomem.Address(block)
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := c.endingFrom(start + 1); i < len(c.sorted) && c.sorted[i].start < start+uint64(len(block)); {
		c.uncache(i)
	}
}

// Counters returns what the cache has done so far.
func (c *Cache[R]) Counters() transport.CacheCounters {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counters
}
