package mpi

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// AlltoallvAppend is an [Alltoallv] for ranks that do not know what they will get.
// send holds counts[i] elements for each rank i, in rank order. It appends what
// arrives to dst, in rank order too, and also returns how much came from each rank.
// dst may share memory with send, which costs a copy. If one rank's counts are bad,
// all ranks get [ErrCount]. With any error it returns dst at its old length.
func AlltoallvAppend[T any](c *Comm, dst, send []T, counts []int) (all []T, received []int, err error) {
	defer recorder.Enter().Leave()
	const refused = -1 // every count of a rank whose arguments are bad
	_, failure := datatype.Of[T]()
	received = make([]int, c.peerCount())
	if failure = cmp.Or(failure, checkCounts(counts, len(received), len(send))); failure != nil {
		counts = slices.Repeat([]int{refused}, len(received))
	}
	err = Alltoall(c, counts, received)
	// On an intercommunicator a rank's own group has not seen its counts.
	if err == nil && (c.IsInter() || slices.Contains(received, refused)) {
		_, err = agreed(c, struct{}{}, failure)
	}
	if err != nil {
		return dst, nil, err
	}
	total := 0
	for _, n := range received {
		total += n
	}
	all = slices.Grow(dst, total)[:len(dst)+total]
	recv := all[len(dst):]
	if datatype.Intersect(datatype.AsBytes(send), datatype.AsBytes(recv)) {
		send = slices.Clone(send)
	}
	if err := Alltoallv(c, send, counts, nil, recv, received, nil); err != nil {
		return dst, nil, err
	}
	return all, received, nil
}

// checkCounts says why counts do not share out that many elements among the ranks, if so.
func checkCounts(counts []int, ranks, elements int) error {
	if len(counts) != ranks {
		return mpierr.Count.Errorf("%d counts for %d ranks; give one for each", len(counts), ranks)
	}
	left := elements
	for rank, n := range counts {
		if n < 0 || n > left {
			return mpierr.Count.Errorf("the count for rank %d is %d, but must be from 0 to the %d elements that are left of send", rank, n, left)
		}
		left -= n
	}
	if left != 0 {
		return mpierr.Count.Errorf("the counts cover %d of the %d elements of send; cut the slice to what is sent", elements-left, elements)
	}
	return nil
}

// AlltoallValues sends values[i] to rank i, serialized as by [SendValue], and returns
// the value from each rank. It fails on all ranks, as [ScatterValues] does.
func AlltoallValues[T any](c *Comm, values []T) ([]T, error) {
	defer recorder.Enter().Leave()
	lengths := make([]int, c.peerCount())
	streams, failure := encodeAll(values, lengths)
	if failure != nil {
		clear(lengths)
	}
	streams, lengths, err := AlltoallvAppend(c, nil, streams, lengths)
	if err != nil {
		return nil, err
	}
	values, err = decodeAll[T](streams, lengths)
	return agreed(c, values, cmp.Or(failure, err))
}
