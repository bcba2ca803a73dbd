package mpi

import "github.com/tandem-mpi/tandem/internal/core"

// Special ranks, tags and results.
const (
	// AnySource receives from any rank.
	AnySource = core.AnySource
	// AnyTag receives any tag.
	AnyTag = core.AnyTag
	// ProcNull is a rank to which sends, and from which receives, do nothing.
	ProcNull = core.ProcNull
	// Undefined is the result where there is no count, rank or index.
	Undefined = core.Undefined
	// MaxTag is the largest tag. The smallest is 0.
	MaxTag = core.MaxTag
)

// Comm is a communicator: a group of ranks, and a space of messages that those of
// no other communicator match. A nil *Comm is MPI's null communicator.
//
// The methods that make a communicator are collective: all ranks of the old one
// call them, in the same order. Goroutines may make communicators at once, each
// from a different one. If one rank's argument is bad, all ranks get an error. The
// exceptions are the arguments by which ranks find each other: all of
// [Comm.CreateGroup]'s, and the leader's in [Comm.CreateIntercomm].
type Comm core.Comm

func wrapComm(c *core.Comm) *Comm { return (*Comm)(c) }

func newComm(c *core.Comm, err error) (*Comm, error) { return madeComm(c), err }

func madeComm(c *core.Comm) *Comm {
	if core.Books != nil {
		c.Note()
	}
	return wrapComm(c)
}

func (c *Comm) core() *core.Comm { return (*core.Comm)(c) }

// Rank returns this process's number in c, from 0 to Size()-1.
func (c *Comm) Rank() int { return c.core().Rank() }

// Size returns the number of ranks in c; of an intercommunicator, in its own group.
func (c *Comm) Size() int { return c.core().Size() }

// Group returns c's ranks; of an intercommunicator, its own group.
func (c *Comm) Group() Group { return Group{c.core().Group()} }

// Name returns what [Comm.SetName] stored. World and Self have MPI's names for
// them, and other communicators start with none.
func (c *Comm) Name() string { return c.core().Name() }

// SetName names c on this rank.
func (c *Comm) SetName(name string) error { return c.core().SetName(name) }

// Compare tells how alike two communicators are.
func (c *Comm) Compare(other *Comm) (Comparison, error) {
	result, err := c.core().Compare(other.core())
	return Comparison(result), err
}

// Free deletes c's attributes, the newest first, and gives c up. Operations that
// are pending on it complete, and later ones fail with [ErrComm]. Every rank calls
// it, but none waits for the others.
func (c *Comm) Free() error { return c.core().Free() }
