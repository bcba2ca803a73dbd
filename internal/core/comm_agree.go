package core

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// A call that makes a communicator starts with a collective among all ranks of its
// parent, under the call's own name. So it is checked like any other.

// Refuse is how a rank whose arguments are bad takes part in such a call, so that
// the others fail too instead of waiting.
func (c *Comm) Refuse(why error) (*Comm, error) {
	if c.Err() == nil {
		_ = c.agree(&coll.Call{Kind: coll.Barrier, Name: "a constructor of communicators", Err: why}) // fails with why
	}
	return nil, why
}

// agree runs a collective among both groups of c. A rank alone has nobody to fall
// out of step with, so goroutines may share Self.
func (c *Comm) agree(call *coll.Call) error {
	if call.BothGroups = true; !c.base.Inter && c.Size() == 1 && !c.revoked.Load() {
		return nil
	}
	return c.channel.Run(call)
}

func wordBuffer(words []int) datatype.Buffer {
	return datatype.Buffer{Mem: datatype.AsBytes(words), Count: len(words), Type: datatype.Basic(datatype.Int64)}
}

// combining returns the call that replaces each word by its reduction over all ranks.
func combining(name string, op reduce.ID, words []int) *coll.Call {
	return &coll.Call{Kind: coll.Allreduce, Name: name, InPlace: true, Recv: wordBuffer(words), Op: op.Op(), BothGroups: true}
}

// termsOf returns a hash of arguments that all ranks must give alike.
func termsOf[T int | int32](lists ...[]T) uint32 {
	var hash uint64
	for _, list := range lists {
		hash = digest.Mix(hash, uint64(len(list)))
		for _, value := range list {
			hash = digest.Mix(hash, uint64(value))
		}
	}
	return uint32(hash)
}

// agreeOnContext returns the same new context to all ranks of c, in both groups:
// the largest of those that they have made. A refusal fails the call on all of them.
func (c *Comm) agreeOnContext(name string, terms uint32, refusal error) (uint64, error) {
	words := []int{int(c.job.newContext())}
	call := combining(name, reduce.Max, words)
	call.Terms, call.Err = terms, refusal
	err := cmp.Or(refusal, c.agree(call))
	return uint64(words[0]), err
}
