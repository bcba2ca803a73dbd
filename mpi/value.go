package mpi

import (
	"bytes"
	"context"
	"encoding/gob"
	"reflect"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// encode appends a gob stream of one value to buf, or nothing if it fails. Gob has
// no form for a nil pointer or interface, even behind other pointers, so that is no
// bytes at all.
func encode[T any](buf []byte, value T) ([]byte, error) {
	v := reflect.ValueOf(&value)
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Interface && v.IsNil() {
		return buf, nil
	}
	stream := bytes.NewBuffer(buf)
	if err := gob.NewEncoder(stream).Encode(&value); err != nil {
		return buf, mpierr.Type.Errorf("cannot encode a %v: %w", reflect.TypeFor[T](), err)
	}
	return stream.Bytes(), nil
}

// decode always fills a new value: gob would merge into an old one.
func decode[T any](stream []byte, sender int) (value T, err error) {
	if len(stream) == 0 {
		return value, nil
	}
	if err := gob.NewDecoder(bytes.NewReader(stream)).Decode(&value); err != nil {
		return *new(T), mpierr.Type.Errorf("cannot decode what rank %d sent as a %v: %w; send a value of that type", sender, reflect.TypeFor[T](), err)
	}
	return value, nil
}

// SendValue is a [Send] of one value that may hold pointers, such as a string, a
// map or a tree, for [RecvValue].
//
// It serializes with [encoding/gob], whose rules hold: only exported fields travel,
// the types within interfaces must be registered, and the value must not contain
// itself. One that cannot be encoded gives [ErrType], and nothing is sent.
func SendValue[T any](c *Comm, value T, dest, tag int) error {
	stream, err := encode(nil, value)
	if err != nil {
		return err
	}
	return Send(c, stream, dest, tag)
}

// IsendValue starts a [SendValue]. The value may be changed at once.
func IsendValue[T any](c *Comm, value T, dest, tag int) Request {
	stream, err := encode(nil, value)
	if err != nil {
		return c.failed(err)
	}
	return Isend(c, stream, dest, tag)
}

// RecvValue receives what [SendValue] sent, or from [ProcNull] the zero value. A
// message that is no T is consumed with [ErrType]. If ctx ends before a message
// matches, it returns ctx's error and receives nothing.
func RecvValue[T any](ctx context.Context, c *Comm, source, tag int) (T, Status, error) {
	stream, status, err := RecvAppend[byte](ctx, c, nil, source, tag)
	if err != nil {
		return *new(T), status, err
	}
	value, err := decode[T](stream, status.Source)
	return value, status, err
}
