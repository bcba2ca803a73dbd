package core

import (
	"cmp"

	"github.com/tandem-mpi/tandem/binding"
)

// SplitBy splits c by the part of the hardware that each rank is confined to.
// binding.Machine is the node. A rank whose CPUs span several parts of that kind,
// or whose machine shows none, gets nil. Ranks may call Split with the color
// Undefined instead.
func (c *Comm) SplitBy(kind binding.Kind, key int) (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	color := c.job.procs.Node(c.job.procs.Self()) << 32
	if kind != binding.Machine {
		part := enclosing(kind)
		if part == nil {
			return c.Split(Undefined, key)
		}
		color |= part.ID
	}
	return c.Split(color, key)
}

// Confined reports whether this process's CPUs lie in one part of that kind.
func Confined(kind binding.Kind) bool { return enclosing(kind) != nil }

// SplitSmaller is SplitBy for the largest kind of part that holds only some of c's
// ranks. Ranks may call Split with the color Undefined instead.
func (c *Comm) SplitSmaller(key int) (found *Comm, foundKind binding.Kind, err error) {
	willing, err := c.Split(0, c.Rank())
	if willing == nil {
		return nil, 0, err
	}
	for kind := binding.Machine; kind <= binding.Thread && err == nil; kind++ {
		var part *Comm
		switch part, err = willing.SplitBy(kind, key); {
		case part == nil:
		case found == nil && part.Size() < c.Size():
			found, foundKind = part, kind
		default:
			err = part.Free()
		}
	}
	return found, foundKind, cmp.Or(err, willing.Free())
}

// enclosing returns nil also where the topology cannot be read.
func enclosing(kind binding.Kind) *binding.Object {
	t, err := binding.Discover()
	if err != nil {
		return nil
	}
	return t.Enclosing(kind, t.CPUs())
}
