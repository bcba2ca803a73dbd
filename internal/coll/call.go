package coll

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// The special roots of an intercommunicator, with the values of the MPI 5.0 ABI.
const (
	// ProcNull is passed by the other members of the root's group. It is also
	// a missing neighbour.
	ProcNull = p2p.ProcNull
	// Root is passed by the root itself.
	Root = -4
)

// Kind names an operation.
type Kind uint8

// The operations.
const (
	Barrier Kind = iota
	Bcast
	Gather
	Gatherv
	Scatter
	Scatterv
	Allgather
	Allgatherv
	Alltoall
	Alltoallv
	Alltoallw
	Reduce
	Allreduce
	ReduceScatterBlock
	ReduceScatter
	Scan
	Exscan
	NeighborAllgather
	NeighborAllgatherv
	NeighborAlltoall
	NeighborAlltoallv
	NeighborAlltoallw
	// These stand for other collective calls in a check.
	construct
	leave
	kindCount
)

// A Call is one operation and its arguments, of which it ignores those that MPI
// calls insignificant. A Team may change the Call, but keeps neither it nor the
// slices of its layouts.
type Call struct {
	Kind Kind
	// InPlace stands for MPI_IN_PLACE: as Recv in a scatter, and else as Send.
	// The same buffer twice means the same.
	InPlace bool
	// MayOverlap leaves it to the setting check to refuse blocks of the v and w
	// forms that overlap. Other libraries never do, and C programs rely on that.
	MayOverlap bool
	// A buffer with a block for each rank covers them all: without a layout, its
	// Count is divided evenly. Bcast uses Recv alone.
	Send, Recv datatype.Buffer
	// The layouts of the v and w forms. ReduceScatter's counts are SendLayout's,
	// and there the input's Count must cover them.
	SendLayout, RecvLayout Layout
	Root                   int
	Op                     *reduce.Op
	// Neighbours is the topology, for the neighbourhood operations.
	Neighbours Neighbours
	// Err is a fault that the caller found in a buffer. The call fails with it,
	// and lets the other members know.
	Err error
	// SendErr and RecvErr become Err on a member that uses that buffer.
	SendErr, RecvErr error

	// What inspect adds.
	sends, receives shape // on this member
	size            int   // the bytes of one block or operand, if all members know them
	kernel          reduce.Kernel
}

// A Layout places a block for each rank.
type Layout struct {
	// In the v forms, block i is Counts[i] instances of the buffer's Type, at
	// Displs[i] extents from its Origin. With nil Displs the blocks follow each
	// other. They must lie in the buffer's Mem; its Count is ignored.
	Counts, Displs []int
	// Blocks takes the buffer's place in the w forms.
	Blocks []datatype.Buffer
}

// Neighbours lists ranks of a team, or ProcNull.
type Neighbours struct {
	Sources, Destinations []int
	// Cartesian says that they come in pairs, one for each direction of a
	// dimension, so that what is sent to one side arrives from the other.
	Cartesian bool
	// Known is false if there is no topology.
	Known bool
}

// A shape is how a buffer is divided.
type shape uint8

const (
	unused shape = iota
	whole
	even
	counted
	listed
)

// A flow is where an operation's data goes.
type flow uint8

const (
	toAll flow = iota
	toRoot
	fromRoot
	toNeighbours
)

var kinds = [kindCount]struct {
	name       string
	send, recv shape
	flow       flow
	reduces    bool
}{
	Barrier:            {"Barrier", unused, unused, toAll, false},
	Bcast:              {"Bcast", unused, whole, fromRoot, false},
	Gather:             {"Gather", whole, even, toRoot, false},
	Gatherv:            {"Gatherv", whole, counted, toRoot, false},
	Scatter:            {"Scatter", even, whole, fromRoot, false},
	Scatterv:           {"Scatterv", counted, whole, fromRoot, false},
	Allgather:          {"Allgather", whole, even, toAll, false},
	Allgatherv:         {"Allgatherv", whole, counted, toAll, false},
	Alltoall:           {"Alltoall", even, even, toAll, false},
	Alltoallv:          {"Alltoallv", counted, counted, toAll, false},
	Alltoallw:          {"Alltoallw", listed, listed, toAll, false},
	Reduce:             {"Reduce", whole, whole, toRoot, true},
	Allreduce:          {"Allreduce", whole, whole, toAll, true},
	ReduceScatterBlock: {"ReduceScatterBlock", even, whole, toAll, true},
	ReduceScatter:      {"ReduceScatter", counted, whole, toAll, true},
	Scan:               {"Scan", whole, whole, toAll, true},
	Exscan:             {"Exscan", whole, whole, toAll, true},
	NeighborAllgather:  {"NeighborAllgather", whole, even, toNeighbours, false},
	NeighborAllgatherv: {"NeighborAllgatherv", whole, counted, toNeighbours, false},
	NeighborAlltoall:   {"NeighborAlltoall", even, even, toNeighbours, false},
	NeighborAlltoallv:  {"NeighborAlltoallv", counted, counted, toNeighbours, false},
	NeighborAlltoallw:  {"NeighborAlltoallw", listed, listed, toNeighbours, false},
	construct:          {"a constructor of communicators", unused, unused, toAll, false},
	leave:              {"Finalize", unused, unused, toAll, false},
}

// String names the operation as the API does.
func (k Kind) String() string {
	if k >= kindCount {
		return "an unknown operation"
	}
	return kinds[k].name
}

// Neighbourly reports whether the operation needs a topology.
func (k Kind) Neighbourly() bool { return kinds[k].flow == toNeighbours }

func (k Kind) rooted() bool { return kinds[k].flow == toRoot || kinds[k].flow == fromRoot }

func (k Kind) scattersResult() bool { return k == ReduceScatterBlock || k == ReduceScatter }

// fail keeps the first fault.
func (c *Call) fail(err error) {
	if c.Err == nil {
		c.Err = err
	}
}
