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
// no other communicator match.
type Comm core.Comm

func wrapComm(c *core.Comm) *Comm { return (*Comm)(c) }

func (c *Comm) core() *core.Comm { return (*core.Comm)(c) }

// Rank returns this process's number in c, from 0 to Size()-1.
func (c *Comm) Rank() int { return c.core().Rank() }

// Size returns the number of ranks in c.
func (c *Comm) Size() int { return c.core().Size() }

// Barrier returns once every rank of c has called it.
func (c *Comm) Barrier() error { return c.core().Barrier() }
