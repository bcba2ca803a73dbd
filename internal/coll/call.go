package coll

import (
	"strings"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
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
	kindCount
)

// A Call is one operation and its arguments, of which it ignores those that MPI
// calls insignificant. A Channel keeps neither the Call nor the slices of its layouts.
type Call struct {
	Kind Kind
	// InPlace stands for MPI_IN_PLACE: as Recv in a scatter, and else as Send.
	// The same buffer twice means the same.
	InPlace bool
	// Lenient is for C programs, which rely on what other libraries let pass. Data
	// that only moves is compared by its bytes and not by its type, and blocks of
	// the v and w forms may overlap unless the setting check is on.
	Lenient bool
	// BothGroups runs an intercommunicator's call as if on its two groups merged.
	BothGroups bool
	// Terms is a hash of arguments that all members must give alike, and Name the
	// program's call, if the operation only serves that.
	Terms uint32
	Name  string
	// A buffer with a block for each rank covers them all: without a layout, its
	// Count is divided evenly. Bcast uses Recv alone.
	Send, Recv datatype.Buffer
	// The layouts of the v and w forms. ReduceScatter's counts are SendLayout's,
	// and there the input's Count must cover them.
	SendLayout, RecvLayout Layout
	Root                   int
	Op                     *reduce.Op
	// Err is a fault that the caller found in a buffer. The call fails with it,
	// and lets the other members know.
	Err error
	// SendErr and RecvErr become Err on a member that uses that buffer.
	SendErr, RecvErr error
}

// A Layout places a block for each rank.
type Layout struct {
	// In the v forms, block i is Counts[i] instances of the buffer's Type, at
	// Displs[i] extents from its Origin. With nil Displs the blocks follow each
	// other. They must lie in the buffer's Mem; its Count is ignored.
	Counts, Displs []int
	// Blocks takes the buffer's place in the w forms, unless there are Counts.
	Blocks []datatype.Buffer
}

// shape returns that of a buffer in a w form.
func (l *Layout) shape() shape {
	if l.Counts != nil {
		return counted
	}
	return listed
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
}

// String names the operation as the API does.
func (k Kind) String() string { return kinds[k].name }

// A form is a way to run a call.
type form uint8

const (
	blocking form = iota
	nonblocking
	persistent
	formCount
)

// names holds what the API calls each kind in each form.
var names = func() (all [kindCount][formCount]digest.Name) {
	for k := range kindCount {
		name := k.String()
		all[k][blocking] = digest.NameOf(name)
		all[k][nonblocking] = digest.NameOf("I" + strings.ToLower(name[:1]) + name[1:])
		all[k][persistent] = digest.NameOf(name + "Init")
	}
	return all
}()

func (k Kind) neighbourly() bool { return kinds[k].flow == toNeighbours }

func (k Kind) rooted() bool { return kinds[k].flow == toRoot || kinds[k].flow == fromRoot }

func (k Kind) scattersResult() bool { return k == ReduceScatterBlock || k == ReduceScatter }

// varies reports whether the operation takes a Layout.
func (k Kind) varies() bool { return max(kinds[k].send, kinds[k].recv) > even }
