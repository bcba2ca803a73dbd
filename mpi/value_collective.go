package mpi

import (
	"cmp"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Each of these calls is three collectives: the streams' lengths, the streams, and
// an agreement on whether any rank failed to encode or decode. A rank that has no
// stream gives an empty one, so nobody waits for it in vain.

// decodeAny is decode, but takes an empty stream for the zero value.
func decodeAny[T any](stream []byte, sender int) (value T, err error) {
	if len(stream) == 0 {
		return value, nil
	}
	return decode[T](stream, sender)
}

func decodeAll[T any](streams []byte, lengths []int) (values []T, err error) {
	for sender, length := range lengths {
		value, err := decodeAny[T](streams[:length], sender)
		if err != nil {
			return nil, err
		}
		values, streams = append(values, value), streams[length:]
	}
	return values, nil
}

func roomFor(lengths []int) []byte {
	total := 0
	for _, n := range lengths {
		total += n
	}
	return make([]byte, total)
}

// A valueFailure is a rank's error, in a form that a reduction carries.
type valueFailure struct {
	class, length int
	text          [2 << 10]byte
}

func firstFailure(a, b valueFailure) valueFailure {
	if a.length > 0 {
		return a
	}
	return b
}

// agreed returns result if no rank brings a failure. Otherwise all ranks return
// one: their own, or else another's.
func agreed[T any](c *Comm, result T, own error) (none T, _ error) {
	failed, err := combineEverywhere(c, own != nil, LogicalOr)
	if err != nil {
		return none, cmp.Or(own, err)
	}
	if !failed {
		return result, nil
	}
	var f valueFailure
	if own != nil {
		f.class, f.length = int(mpierr.ClassOf(own)), copy(f.text[:], fmt.Sprintf("rank %d failed: %v", c.Rank(), own))
	}
	f, err = combineEverywhere(c, f, NewOp(firstFailure, false))
	return none, cmp.Or(own, err, mpierr.Class(f.class).Errorf("%s", f.text[:f.length]))
}

// combineEverywhere is an Allreduce that covers both groups of an intercommunicator,
// where each group then passes back what it has learnt. op must be idempotent.
func combineEverywhere[T any](c *Comm, value T, op Op[T]) (T, error) {
	mine, all := []T{value}, make([]T, 1)
	err := Allreduce(c, mine, all, op)
	if err == nil && c.IsInter() {
		if err = ReduceLocal(all, mine, op); err == nil {
			err = Allreduce(c, mine, all, op)
		}
	}
	return all[0], err
}

// peerCount is the number of ranks that a collective has a block for.
func (c *Comm) peerCount() int {
	if c.IsInter() {
		return c.RemoteSize()
	}
	return c.Size()
}

// isRoot reports whether this rank is the root of a collective.
func (c *Comm) isRoot(root int) bool {
	if c.IsInter() {
		return root == Root
	}
	return root == c.Rank()
}

// BcastValue returns the root's value to every rank, serialized as by [SendValue].
// The root gets its own value back, not a copy. If any rank cannot send or receive
// the value whole, all ranks get [ErrType].
func BcastValue[T any](c *Comm, value T, root int) (T, error) {
	defer recorder.Enter().Leave()
	var stream []byte
	var failure error
	if c.isRoot(root) {
		stream, failure = encode(nil, value)
	}
	length := []int{len(stream)}
	if err := Bcast(c, length, root); err != nil {
		return *new(T), err
	}
	if stream == nil {
		stream = roomFor(length)
	}
	if err := Bcast(c, stream, root); err != nil {
		return *new(T), err
	}
	if !c.isRoot(root) {
		value, failure = decodeAny[T](stream, root)
	}
	return agreed(c, value, failure)
}

// GatherValues returns every rank's value to the root, serialized as by
// [SendValue], and nil to the others. It fails on all ranks, as [BcastValue] does.
func GatherValues[T any](c *Comm, value T, root int) ([]T, error) {
	defer recorder.Enter().Leave()
	var stream []byte
	var failure error
	if root >= 0 { // else this is the root's side of an intercommunicator
		stream, failure = encode(nil, value)
	}
	var lengths []int
	if c.isRoot(root) {
		lengths = make([]int, c.peerCount())
	}
	if err := Gather(c, []int{len(stream)}, lengths, root); err != nil {
		return nil, err
	}
	streams := roomFor(lengths)
	if err := Gatherv(c, stream, streams, lengths, nil, root); err != nil {
		return nil, err
	}
	values, err := decodeAll[T](streams, lengths)
	return agreed(c, values, cmp.Or(failure, err))
}

// AllgatherValues returns every rank's value to every rank, serialized as by
// [SendValue]. It fails on all ranks, as [BcastValue] does.
func AllgatherValues[T any](c *Comm, value T) ([]T, error) {
	defer recorder.Enter().Leave()
	stream, failure := encode(nil, value)
	lengths := make([]int, c.peerCount())
	if err := Allgather(c, []int{len(stream)}, lengths); err != nil {
		return nil, err
	}
	streams := roomFor(lengths)
	if err := Allgatherv(c, stream, streams, lengths, nil); err != nil {
		return nil, err
	}
	values, err := decodeAll[T](streams, lengths)
	return agreed(c, values, cmp.Or(failure, err))
}

// ScatterValues returns the root's values[i] to rank i, serialized as by
// [SendValue]. It fails on all ranks, as [BcastValue] does, and with [ErrCount] if
// there is not one value for each rank.
func ScatterValues[T any](c *Comm, values []T, root int) (T, error) {
	defer recorder.Enter().Leave()
	var streams []byte
	var lengths []int
	var failure error
	if c.isRoot(root) {
		lengths = make([]int, c.peerCount())
		if streams, failure = encodeAll(values, lengths); failure != nil {
			clear(lengths)
		}
	}
	length := []int{0}
	if err := Scatter(c, lengths, length, root); err != nil {
		return *new(T), err
	}
	stream := roomFor(length)
	if err := Scatterv(c, streams, lengths, nil, stream, root); err != nil {
		return *new(T), err
	}
	value, err := decodeAny[T](stream, root)
	return agreed(c, value, cmp.Or(failure, err))
}

// encodeAll joins the values' streams, and stores their lengths.
func encodeAll[T any](values []T, lengths []int) (streams []byte, err error) {
	if len(values) != len(lengths) {
		return nil, mpierr.Count.Errorf("%d values for %d ranks; give one for each", len(values), len(lengths))
	}
	for i, value := range values {
		start := len(streams)
		if streams, err = encode(streams, value); err != nil {
			return nil, err
		}
		lengths[i] = len(streams) - start
	}
	return streams, nil
}
