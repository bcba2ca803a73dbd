package heap

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

const (
	// Alignment is what every block has at least.
	Alignment = 64
	// MaxAlignment is the most that a Request may ask for.
	MaxAlignment = 1 << 30

	pieceUnit = 2 << 20  // pieces are whole huge pages
	maxGrowth = 32 << 20 // bounds what one small block can keep from going back
	maxIdle   = 64 << 20 // of empty pieces, so that a loop of Alloc and Free reuses them
	maxSize   = 1 << 60  // beyond every address space, and far from overflowing
)

var (
	// ErrNoSpace matches the error of an allocation that does not fit.
	ErrNoSpace = memlimit.ErrNoSpace
	// ErrNotAllocated matches the error of a double or foreign free.
	ErrNotAllocated = errors.New("the memory is not an allocated block")

	errClosed = errors.New("the shared heap is closed")
)

// Config is what all of a heap's pieces have in common.
type Config struct {
	HugePages hugepage.Mode
	// Place binds a new piece to a NUMA node, before the piece has any pages.
	// It is needed only for requests that name a node.
	Place func(piece []byte, node int) error
}

// Request holds the options of one allocation.
type Request struct {
	Align  int  // a power of two, or 0
	Zero   bool // clear the block; otherwise it may hold what a freed one did
	OnNode bool // use pieces that Config.Place has bound to Node
	Node   int
}

// Heap is the shared memory of one process. Its methods are safe from any goroutine.
type Heap struct {
	config Config
	server *fdpass.Server
	table  atomic.Pointer[table] // replaced under mu; nil while there is no piece

	mu         sync.Mutex
	anywhere   arena
	nodes      map[int]*arena
	blocks     map[uintptr]*span // the allocated ones, by address
	mostBlocks int               // that the map has held
	trimDue    bool
	idle       []*piece // the empty ones, oldest first
	idleBytes  int
	lastID     uint64
	closed     bool
	onFree     []*func(block []byte)
}

// piece is one memfd. Only touched and units change after it has joined the heap.
type piece struct {
	id      uint64
	file    *shmfile.File
	base    uintptr
	arena   *arena
	first   *span // the span at offset 0, which no merge replaces
	touched int   // bytes from here on were never handed out, so they are zero
	units   []unitState
}

// New returns an empty heap. It makes no system call.
func New(config Config) *Heap {
	return &Heap{config: config, server: fdpass.NewServer(), nodes: map[int]*arena{}, blocks: map[uintptr]*span{}}
}

// Address returns the 42 letters and digits that a peer passes to Dial.
func (h *Heap) Address() string { return h.server.Address() }

// Alloc returns a block of size bytes. An empty block has capacity 1, so that
// it too has an address for Free.
func (h *Heap) Alloc(size int, r Request) ([]byte, error) {
	if size < 0 {
		return nil, fmt.Errorf("the size %d is negative", size)
	}
	if r.Align < 0 || r.Align > MaxAlignment || r.Align&(r.Align-1) != 0 {
		return nil, fmt.Errorf("the alignment %d is not a power of two up to %d", r.Align, MaxAlignment)
	}
	align := max(r.Align, Alignment)
	length := shmfile.RoundUp(min(max(size, 1), maxSize), Alignment)
	room := length + align - Alignment // holds the block wherever it starts

	h.mu.Lock()
	free, err := h.find(room, r)
	if err != nil {
		h.mu.Unlock()
		return nil, err
	}
	p := free.piece
	offset := shmfile.RoundUp(int(p.base)+free.offset, align) - int(p.base)
	taken := p.arena.take(free, offset, length)
	if err := h.warmUp(p, offset, length); err != nil {
		return nil, errors.Join(err, h.giveBack(taken))
	}
	h.blocks[p.base+uintptr(offset)] = taken
	h.mostBlocks = max(h.mostBlocks, len(h.blocks))
	dirty := min(size, p.touched-offset)
	p.touched = max(p.touched, offset+length)
	block := p.file.Mem[offset : offset+size : offset+max(size, 1)]
	h.mu.Unlock()

	if r.Zero && dirty > 0 {
		clear(block[:dirty])
	}
	return block, nil
}

// find returns a free span of at least size bytes, whose piece is not idle.
// It lets go of h.mu while it makes a piece, which can take seconds.
func (h *Heap) find(size int, r Request) (*span, error) {
	if h.closed {
		return nil, errClosed
	}
	a := &h.anywhere
	if r.OnNode {
		if a = h.nodes[r.Node]; a == nil {
			a = new(arena)
			h.nodes[r.Node] = a
		}
	}
	if free := a.find(size); free != nil {
		if free.isWholePiece() {
			h.removeIdle(slices.Index(h.idle, free.piece))
		}
		return free, nil
	}

	// Growing by a share of the whole keeps the pieces few.
	least := shmfile.RoundUp(size, pieceUnit)
	generous := max(least, shmfile.RoundUp(min(a.bytes/2, maxGrowth), pieceUnit))
	h.mu.Unlock()
	file, err := h.newFile(generous, r)
	h.mu.Lock()
	if errors.Is(err, ErrNoSpace) && (generous > least || len(h.idle) > 0) {
		surplus := h.dropIdle(0)
		h.mu.Unlock()
		if err = h.release(surplus); err == nil {
			file, err = h.newFile(least, r)
		}
		h.mu.Lock()
	}
	if err != nil {
		return nil, err
	}
	return h.add(file, a)
}

func (h *Heap) newFile(size int, r Request) (*shmfile.File, error) {
	create := func(hugePageSize int) (*shmfile.File, error) {
		file, err := shmfile.Memfd("heap", size, hugePageSize)
		if err != nil {
			return nil, err
		}
		if r.OnNode {
			err = h.config.Place(file.Mem, r.Node)
		}
		if err == nil {
			err = h.reserve(file, 0, len(file.Mem))
		}
		if err != nil {
			file.Close()
			return nil, err
		}
		file.Prefault()
		return file, nil
	}
	if file, err := shmfile.OnHugeTLB(size, h.config.HugePages, create); file != nil || err != nil {
		return file, err
	}
	return create(0)
}

func (h *Heap) reserve(file *shmfile.File, offset, length int) error {
	_, err := file.Reserve(offset, length, h.config.HugePages == hugepage.Auto)
	return err
}

// add makes file a piece of a, and returns its one span. h.mu is held.
func (h *Heap) add(file *shmfile.File, a *arena) (*span, error) {
	h.lastID++
	p := &piece{id: h.lastID, file: file, base: address(file.Mem), arena: a}
	p.units = make([]unitState, len(file.Mem)/max(pieceUnit, file.PageSize))
	err := errClosed
	if !h.closed {
		err = h.server.Offer(p.id, file.OS)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	a.addPiece(p)
	h.table.Store(h.table.Load().with(p))
	return p.first, nil
}

// OnFree has f learn of each freed block, before its memory can be used again,
// until stop is called. It may call no method of h but Locate.
func (h *Heap) OnFree(f func(block []byte)) (stop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.onFree = append(h.onFree, &f)
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.onFree = slices.DeleteFunc(h.onFree, func(other *func([]byte)) bool { return other == &f })
	}
}

// Block returns the whole of the block that starts where mem does, or nil.
func (h *Heap) Block(mem []byte) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	if block := h.blocks[address(mem)]; block != nil {
		return block.bytes()
	}
	return nil
}

// Free takes back the block that starts where mem does, whatever mem's length.
func (h *Heap) Free(mem []byte) error {
	start := address(mem)
	h.mu.Lock()
	block := h.blocks[start]
	if block == nil {
		h.mu.Unlock()
		return fmt.Errorf("%w: it was freed before, was allocated elsewhere, or starts inside a block", ErrNotAllocated)
	}
	delete(h.blocks, start)
	for _, f := range h.onFree {
		(*f)(block.bytes())
	}
	return h.giveBack(block)
}

// giveBack frees a span. It is entered with h.mu held, and releases that.
func (h *Heap) giveBack(block *span) error {
	var surplus []*piece
	free := block.piece.arena.give(block)
	if free.size >= pieceUnit {
		h.planTrim()
	}
	if free.isWholePiece() {
		if h.closed || free.size > maxIdle {
			h.remove(free.piece)
			surplus = append(surplus, free.piece)
		} else {
			h.idle, h.idleBytes = append(h.idle, free.piece), h.idleBytes+free.size
			surplus = h.dropIdle(maxIdle)
		}
	}
	h.mu.Unlock()
	return h.release(surplus)
}

func (h *Heap) removeIdle(i int) {
	h.idleBytes -= len(h.idle[i].file.Mem)
	h.idle = slices.Delete(h.idle, i, i+1)
}

// dropIdle removes the oldest idle pieces until at most keep bytes of them are
// left. h.mu is held; the caller releases the pieces after letting go of it.
func (h *Heap) dropIdle(keep int) (surplus []*piece) {
	for h.idleBytes > keep {
		p := h.idle[0]
		h.removeIdle(0)
		h.remove(p)
		surplus = append(surplus, p)
	}
	return surplus
}

// remove forgets an empty piece. It must leave the table before it is unmapped,
// or Locate could claim memory that is later mapped in its place.
func (h *Heap) remove(p *piece) {
	p.arena.removePiece(p)
	h.table.Store(h.table.Load().without(p))
}

func (h *Heap) release(pieces []*piece) (err error) {
	for _, p := range pieces {
		h.server.Withdraw(p.id)
		err = errors.Join(err, p.file.Release(0, len(p.file.Mem)), p.file.Close())
	}
	return err
}

// Close stops serving peers and gives back the empty pieces. Allocated blocks
// stay valid until they are freed, since programs use results after finalizing.
func (h *Heap) Close() error {
	h.mu.Lock()
	h.closed = true
	surplus := h.dropIdle(0)
	h.mu.Unlock()
	h.server.Close()
	return h.release(surplus)
}
