package mpi

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Each of these calls is two collectives: first the streams' lengths, then the
// streams. A rank that has no stream still takes part in both, and gives minus the
// class of its error as the length. So nobody waits for it in vain.

func lengthOf(stream []byte, err error) int {
	if err != nil {
		return -int(mpierr.ClassOf(err))
	}
	return len(stream)
}

func countsOf(lengths []int) (counts []int, total int) {
	counts = make([]int, len(lengths))
	for i, n := range lengths {
		counts[i] = max(n, 0)
		total += counts[i]
	}
	return counts, total
}

// decodeNext decodes the start of streams, unless length tells of a failure.
func decodeNext[T any](streams []byte, length, sender int) (T, error) {
	if length < 0 {
		return *new(T), mpierr.Class(-length).Errorf("rank %d could not provide its value; see its error", sender)
	}
	return decode[T](streams[:length], sender)
}

func decodeAll[T any](streams []byte, lengths []int) (values []T, err error) {
	values = make([]T, len(lengths))
	for sender, length := range lengths {
		if values[sender], err = decodeNext[T](streams, length, sender); err != nil {
			return nil, err
		}
		streams = streams[length:]
	}
	return values, nil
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
// The root gets its own value back, not a copy. If it cannot be encoded, all ranks
// get [ErrType].
func BcastValue[T any](c *Comm, value T, root int) (T, error) {
	var stream []byte
	var encodeErr error
	if c.isRoot(root) {
		stream, encodeErr = encode(nil, value)
	}
	length := []int{lengthOf(stream, encodeErr)}
	err := Bcast(c, length, root)
	if err == nil {
		if stream == nil {
			stream = make([]byte, max(length[0], 0))
		}
		err = Bcast(c, stream, root)
	}
	if err = cmp.Or(encodeErr, err); err != nil {
		return *new(T), err
	}
	if c.isRoot(root) {
		return value, nil
	}
	return decodeNext[T](stream, length[0], root)
}

// GatherValues returns every rank's value to the root, serialized as by
// [SendValue], and nil to the others. If a value cannot be encoded, its rank and
// the root get [ErrType].
func GatherValues[T any](c *Comm, value T, root int) ([]T, error) {
	var stream []byte
	var encodeErr error
	if root >= 0 { // else this is the root's side of an intercommunicator
		stream, encodeErr = encode(nil, value)
	}
	var lengths []int
	if c.isRoot(root) {
		lengths = make([]int, c.peerCount())
	}
	if err := Gather(c, []int{lengthOf(stream, encodeErr)}, lengths, root); err != nil {
		return nil, err
	}
	counts, total := countsOf(lengths)
	streams := make([]byte, total)
	if err := cmp.Or(encodeErr, Gatherv(c, stream, streams, counts, nil, root)); err != nil || !c.isRoot(root) {
		return nil, err
	}
	return decodeAll[T](streams, lengths)
}

// AllgatherValues returns every rank's value to every rank, serialized as by
// [SendValue]. If a value cannot be encoded, all ranks get [ErrType].
func AllgatherValues[T any](c *Comm, value T) ([]T, error) {
	stream, encodeErr := encode(nil, value)
	lengths := make([]int, c.peerCount())
	if err := Allgather(c, []int{lengthOf(stream, encodeErr)}, lengths); err != nil {
		return nil, err
	}
	counts, total := countsOf(lengths)
	streams := make([]byte, total)
	if err := cmp.Or(encodeErr, Allgatherv(c, stream, streams, counts, nil)); err != nil {
		return nil, err
	}
	return decodeAll[T](streams, lengths)
}

// ScatterValues returns the root's values[i] to rank i, serialized as by
// [SendValue]. If one cannot be encoded, all ranks get [ErrType]; if there is not
// one for each rank, [ErrCount].
func ScatterValues[T any](c *Comm, values []T, root int) (T, error) {
	var streams []byte
	var lengths []int
	var encodeErr error
	if c.isRoot(root) {
		lengths = make([]int, c.peerCount())
		if streams, encodeErr = encodeAll(values, lengths); encodeErr != nil {
			for i := range lengths {
				lengths[i] = lengthOf(nil, encodeErr)
			}
		}
	}
	length := []int{0}
	if err := Scatter(c, lengths, length, root); err != nil {
		return *new(T), err
	}
	counts, _ := countsOf(lengths)
	stream := make([]byte, max(length[0], 0))
	if err := cmp.Or(encodeErr, Scatterv(c, streams, counts, nil, stream, root)); err != nil {
		return *new(T), err
	}
	return decodeNext[T](stream, length[0], root)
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
