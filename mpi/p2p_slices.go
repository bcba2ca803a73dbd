package mpi

import (
	"context"
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Send is [Comm.Send] for a slice.
func Send[T any](c *Comm, buf []T, dest, tag int) error {
	if t := datatype.KnownFlat[T](); t != nil {
		if watched() {
			return c.sendWatched(datatype.AsBytes(buf), t, dest, tag)
		}
		return c.core().SendFlat(datatype.AsBytes(buf), t, dest, tag)
	}
	return c.Send(Slice(buf), dest, tag)
}

// Isend is [Comm.Isend] for a slice.
func Isend[T any](c *Comm, buf []T, dest, tag int) Request {
	if t := datatype.KnownFlat[T](); t != nil {
		if watched() {
			return c.isendWatched(datatype.AsBytes(buf), t, dest, tag)
		}
		return Request{c.core().IsendFlat(datatype.AsBytes(buf), t, dest, tag)}
	}
	return c.Isend(Slice(buf), dest, tag)
}

// Ssend is [Comm.Ssend] for a slice.
func Ssend[T any](c *Comm, buf []T, dest, tag int) error { return c.Ssend(Slice(buf), dest, tag) }

// Issend is [Comm.Issend] for a slice.
func Issend[T any](c *Comm, buf []T, dest, tag int) Request { return c.Issend(Slice(buf), dest, tag) }

// Bsend is [Comm.Bsend] for a slice.
func Bsend[T any](c *Comm, buf []T, dest, tag int) error { return c.Bsend(Slice(buf), dest, tag) }

// Ibsend is [Comm.Ibsend] for a slice.
func Ibsend[T any](c *Comm, buf []T, dest, tag int) Request { return c.Ibsend(Slice(buf), dest, tag) }

// Rsend is [Comm.Rsend] for a slice.
func Rsend[T any](c *Comm, buf []T, dest, tag int) error { return Send(c, buf, dest, tag) }

// Irsend is [Comm.Irsend] for a slice.
func Irsend[T any](c *Comm, buf []T, dest, tag int) Request { return Isend(c, buf, dest, tag) }

// SendInit is [Comm.SendInit] for a slice.
func SendInit[T any](c *Comm, buf []T, dest, tag int) (Persistent, error) {
	return c.SendInit(Slice(buf), dest, tag)
}

// Recv is [Comm.Recv] for a slice. [Count] tells how many elements came.
func Recv[T any](c *Comm, buf []T, source, tag int) (Status, error) {
	if t := datatype.KnownFlat[T](); t != nil {
		if watched() {
			return c.recvWatched(datatype.AsBytes(buf), t, source, tag)
		}
		return result(c.core().RecvFlat(datatype.AsBytes(buf), t, source, tag))
	}
	return c.Recv(Slice(buf), source, tag)
}

// Irecv is [Comm.Irecv] for a slice.
func Irecv[T any](c *Comm, buf []T, source, tag int) Request {
	if t := datatype.KnownFlat[T](); t != nil {
		if watched() {
			return c.irecvWatched(datatype.AsBytes(buf), t, source, tag)
		}
		return Request{c.core().IrecvFlat(datatype.AsBytes(buf), t, source, tag)}
	}
	return c.Irecv(Slice(buf), source, tag)
}

// RecvInit is [Comm.RecvInit] for a slice.
func RecvInit[T any](c *Comm, buf []T, source, tag int) (Persistent, error) {
	return c.RecvInit(Slice(buf), source, tag)
}

// Sendrecv is [Comm.Sendrecv] for slices.
func Sendrecv[S, R any](c *Comm, send []S, dest, sendTag int, recv []R, source, recvTag int) (Status, error) {
	if s, r := datatype.KnownFlat[S](), datatype.KnownFlat[R](); s != nil && r != nil && c.sentFirst(datatype.AsBytes(send), s, exchange(dest, sendTag, source, recvTag)) {
		return result(c.core().RecvFlat(datatype.AsBytes(recv), r, source, recvTag))
	}
	return c.Sendrecv(Slice(send), dest, sendTag, Slice(recv), source, recvTag)
}

// SendrecvReplace is [Comm.SendrecvReplace] for a slice.
func SendrecvReplace[T any](c *Comm, buf []T, dest, sendTag, source, recvTag int) (Status, error) {
	if t := datatype.KnownFlat[T](); t != nil && c.sentFirst(datatype.AsBytes(buf), t, exchange(dest, sendTag, source, recvTag)) {
		return result(c.core().RecvFlat(datatype.AsBytes(buf), t, source, recvTag))
	}
	return c.SendrecvReplace(Slice(buf), dest, sendTag, source, recvTag)
}

// RecvAppend receives a message of any length, and appends its elements to dst.
// Unlike a Probe and a Recv, it cannot lose the message to another goroutine.
//
// If ctx ends before a message matches, it returns ctx's error and receives
// nothing. A message that is no whole number of elements is consumed with
// [ErrTruncate]; its whole elements are appended. One of another type is consumed
// with [ErrType].
func RecvAppend[T any](ctx context.Context, c *Comm, dst []T, source, tag int) ([]T, Status, error) {
	defer recorder.Enter().Leave()
	t, err := datatype.Of[T]()
	if err != nil {
		return dst, emptyStatus, err
	}
	m, found, err := c.core().Probe(ctx, source, tag, true)
	if err != nil {
		return dst, emptyStatus, err
	}
	n, _ := t.Count(found.Bytes)
	dst = slices.Grow(dst, n)
	status, err := Message{m}.Recv(Slice(dst[len(dst):][:n]))
	if mpierr.ClassOf(err) == mpierr.Truncate {
		err = mpierr.Truncate.Errorf("rank %d sent %d bytes with tag %d, which is no whole number of %T; use one element type on both sides",
			found.Source, found.Bytes, found.Tag, *new(T))
	} else if err != nil {
		n = 0
	}
	return dst[:len(dst)+n], status, err
}
