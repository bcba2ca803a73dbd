package transport

// A Region names memory that a rank has registered. It travels to the peer in a
// message, so a transport checks it like any other input.
type Region struct {
	Addr, Key uint64 // the transport's own business
	Size      int
}

// Access says how the bytes of a peer's Region would move.
type Access uint8

const (
	// NoAccess means that only messages can move them.
	NoAccess Access = iota
	// KernelAccess is one copy by this rank's CPU, inside a system call.
	KernelAccess
	// MappedAccess is one copy by this rank's CPU, with no system call.
	MappedAccess
	// DeviceAccess is a transfer that neither rank's program takes part in.
	DeviceAccess
)

// A Remote is an Endpoint that can copy from and to its peer's memory.
type Remote interface {
	Endpoint
	// Register lets the peer read and write mem until Deregister. The caller keeps
	// mem alive. It may refuse, as at a limit on registered memory.
	Register(mem []byte) (r Region, ok bool)
	Deregister(r Region)
	// Access tells how this rank reaches a region that the peer registered.
	Access(r Region) Access
	// Read and Write copy between local bytes and those at offset in the
	// peer's region. Each ends in one Receiver.Transferred with the token,
	// during the call or in a later Poll. The bytes have landed by then.
	Read(dst []byte, from Region, offset int, token uint64)
	Write(src []byte, to Region, offset int, token uint64)
}

// A Neighbour is an Endpoint whose peer shares this node's memory. Its Read and
// Write end before they return.
type Neighbour interface {
	Remote
	// Bell returns the peer's bell, which any goroutine may ring, even after Close.
	Bell() *Bell
	// WakeUp asks the progress goroutines of the ranks that hold up this endpoint to
	// poll: the peer's, and those of others that keep room from it.
	WakeUp()
	// Mappable reports whether registering mem would give the peer MappedAccess.
	Mappable(mem []byte) bool
	// Map returns the bytes of a region with MappedAccess, or else nil.
	Map(r Region) []byte
	// Process returns the peer's process id if cross-memory attach is proven
	// to reach it. The Addr of a region with KernelAccess is an address there.
	Process() (pid int, ok bool)
}

// A Shared transport works through shared memory. Its endpoints are Neighbours.
type Shared interface {
	Transport
	// Bell returns this rank's bell, which lies where its neighbours can ring it.
	Bell() *Bell
	// Oversubscribed reports whether this node's ranks outnumber the CPUs that they
	// may use. All ranks of the node get the same answer, until some have guests.
	Oversubscribed() bool
}
