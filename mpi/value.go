package mpi

import (
	"context"
	"reflect"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
	"github.com/tandem-mpi/tandem/mpi/internal/codec"
)

// encode appends the stream of one value to buf, or nothing if it fails.
func encode[T any](buf []byte, value T) ([]byte, error) {
	buf, err := codec.Append(buf, value)
	if err != nil {
		return buf, mpierr.Type.Errorf("cannot send a %v: %w", reflect.TypeFor[T](), err)
	}
	return buf, nil
}

func decode[T any](stream []byte, sender int) (T, error) {
	value, err := codec.Decode[T](stream)
	if err != nil {
		return value, mpierr.Type.Errorf("cannot receive what rank %d sent as a %v: %w", sender, reflect.TypeFor[T](), err)
	}
	return value, nil
}

// SendValue is a [Send] of one value that may hold pointers, such as a string, a
// map or a tree, for [RecvValue].
//
// What arrives is deeply equal to the value, except that an error of an unregistered
// type keeps only its text, and a type that marshals itself decides what it keeps.
// Other types within interfaces need [encoding/gob.Register]. A value that cannot
// arrive whole, such as one with a cycle or with data in an unexported field, gives
// an [ErrType] that names the field, and nothing is sent.
func SendValue[T any](c *Comm, value T, dest, tag int) error {
	defer recorder.Enter().Leave()
	stream, err := encode(nil, value)
	if err != nil {
		return err
	}
	return Send(c, stream, dest, tag)
}

// IsendValue starts a [SendValue]. The value may be changed at once.
func IsendValue[T any](c *Comm, value T, dest, tag int) Request {
	defer recorder.Enter().Leave()
	stream, err := encode(nil, value)
	if err != nil {
		return c.failed(err)
	}
	return Isend(c, stream, dest, tag)
}

// RecvValue receives what [SendValue] sent, or from [ProcNull] the zero value. A
// message that T cannot hold whole is consumed with [ErrType]. If ctx ends before a
// message matches, it returns ctx's error and receives nothing.
func RecvValue[T any](ctx context.Context, c *Comm, source, tag int) (T, Status, error) {
	defer recorder.Enter().Leave()
	stream, status, err := RecvAppend[byte](ctx, c, nil, source, tag)
	if err != nil || source == ProcNull {
		return *new(T), status, err
	}
	value, err := decode[T](stream, status.Source)
	return value, status, err
}
