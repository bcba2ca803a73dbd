package core

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var errMismatchedConstructors = mpierr.NotSame.Errorf("the ranks are in different calls that make communicators; make them in the same order on all ranks")

// A meeting is the exchange by which some processes make a communicator. They
// pass lists of words along a binomial tree, so it works on any set of processes
// and takes no shared memory. A message's source is its sender's world rank.
type meeting struct {
	job     *Job
	context uint64
	tag     int
	members []int32
	rank    int // this process's index in members
}

// Refuse is how a rank whose arguments are bad takes part in a call that makes a
// communicator from all of c, so that the others fail too instead of waiting. Each
// such call starts with one combine among all ranks.
func (c *Comm) Refuse(why error) (*Comm, error) {
	if c.Err() == nil {
		_, _ = construct(c, func() ([]int, error) { return c.meetAll().combineOrFail(why, nil, nil) }) // fails with why
	}
	return nil, why
}

// construct runs f, which holds meetings, as a blocking collective of c: never two
// at once, and compared with the others' calls under the setting check. A rank
// alone has nobody to fall out of step with, so goroutines may share Self.
func construct[T any](c *Comm, f func() (T, error)) (result T, err error) {
	if !c.base.Inter && c.Size() == 1 {
		return f()
	}
	err = c.team().Construct(func() error {
		result, err = f()
		return err
	})
	return result, err
}

// freshContext returns the same new context to all ranks of c, in both groups.
func (c *Comm) freshContext() (uint64, error) {
	return construct(c, func() (uint64, error) { return c.meetAll().agreeOnContext() })
}

// meet starts the next meeting of c's own group. Each has its own tag, as an
// earlier Idup may still be under way.
func (c *Comm) meet() meeting {
	return meeting{c.job, c.base.Context + uint64(comm.Construct), int(c.constructed.Add(1) & MaxTag), c.base.Local, c.base.Rank}
}

// meetAll is meet for both groups of an intercommunicator, the leading one first.
func (c *Comm) meetAll() meeting { return c.bothGroups(c.meet()) }

func (c *Comm) bothGroups(m meeting) meeting {
	switch {
	case !c.base.Inter:
	case c.leads():
		m.members = slices.Concat(c.base.Local, c.base.Peers)
	default:
		m.members, m.rank = slices.Concat(c.base.Peers, c.base.Local), len(c.base.Peers)+c.base.Rank
	}
	return m
}

// leads orders the two groups of an intercommunicator.
func (c *Comm) leads() bool { return c.base.Local[0] < c.base.Peers[0] }

func (m meeting) from(worldRank int) p2p.Envelope {
	return p2p.Envelope{Context: m.context, Source: worldRank, Tag: m.tag}
}

// post sends words, which must not change afterwards, and does not wait. If the
// send fails the job is over, and the next call says so.
func (m meeting) post(words []int, to int32) {
	b := wordBuffer(words)
	_ = m.job.engine.Isend(&b, int(to), m.from(m.job.rank), p2p.Urgent).Free()
}

// take receives any number of words from a world rank, or from AnySource.
func (m meeting) take(from int32) ([]int, error) {
	message, status, err := m.job.engine.Probe(context.Background(), m.from(int(from)), true)
	if err != nil {
		return nil, err
	}
	words := make([]int, status.Bytes/(bits.UintSize/8))
	b := wordBuffer(words)
	_, err = m.job.engine.Imrecv(&b, message).Wait()
	return words, err
}

func wordBuffer(words []int) datatype.Buffer { return datatype.Bytes(datatype.AsBytes(words)) }

func (m meeting) parent() int32 { return m.members[m.rank&(m.rank-1)] }

// children yields them in the order of their ranks. Each one's subtree is the
// ranks from its own up to the next one's.
func (m meeting) children() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for step := 1; m.rank&step == 0 && m.rank+step < len(m.members); step *= 2 {
			if !yield(m.members[m.rank+step]) {
				return
			}
		}
	}
}

// spread returns the first member's words.
func (m meeting) spread(words []int) (_ []int, err error) {
	if m.rank != 0 {
		if words, err = m.take(m.parent()); err != nil {
			return nil, err
		}
	}
	for child := range m.children() {
		m.post(words, child)
	}
	return words, nil
}

// combine folds all members' words in the order of their ranks, and returns the
// result to each. The fold may reuse its first argument.
func (m meeting) combine(words []int, fold func(a, b []int) []int) ([]int, error) {
	return m.combineOrFail(nil, words, fold)
}

// combineOrFail is combine, but if any member brings a failure, all return one.
// Each message starts with a class. After any but Success comes only the world
// rank of the first member that failed.
func (m meeting) combineOrFail(failure error, words []int, fold func(a, b []int) []int) ([]int, error) {
	const success = int(mpierr.Success)
	class := success
	if failure != nil {
		class, words = int(mpierr.ClassOf(failure)), []int{m.job.rank}
	}
	for child := range m.children() {
		switch theirs, err := m.take(child); {
		case err != nil:
			return nil, err
		case class != success:
		case theirs[0] != success:
			class, words = theirs[0], theirs[1:]
		default:
			words = fold(words, theirs[1:])
		}
	}
	words = append([]int{class}, words...)
	if m.rank != 0 {
		m.post(words, m.parent())
	}
	words, err := m.spread(words)
	switch {
	case failure != nil || err != nil:
		return nil, cmp.Or(failure, err)
	case words[0] == success:
		return words[1:], nil
	case len(words) != 2:
		return nil, errMismatchedConstructors
	}
	return nil, mpierr.Class(words[0]).Errorf("world rank %d gave a bad argument for the new communicator; see its error", words[1])
}

// agreeOnContext returns the same new context to all members. The first member
// makes it, but hears from the others first: else in a loop it would run ahead,
// and its messages pile up.
func (m meeting) agreeOnContext() (uint64, error) {
	words, err := m.combine([]int{int(m.job.newContext())}, func(first, _ []int) []int { return first })
	if err != nil {
		return 0, err
	}
	if len(words) != 1 {
		return 0, errMismatchedConstructors
	}
	return uint64(words[0]), nil
}
