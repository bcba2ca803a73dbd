package codec

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
)

// Append appends the message for a value to buf, or nothing if it fails. It does
// not change the value.
func Append[T any](buf []byte, value T) ([]byte, error) {
	stream := bytes.NewBuffer(buf)
	if err := guard(func() error { return encode(gob.NewEncoder(stream), reflect.ValueOf(&value).Elem()) }); err != nil {
		return buf, err
	}
	return stream.Bytes(), nil
}

// Decode returns a new value: gob would merge into an old one.
func Decode[T any](message []byte) (value T, err error) {
	if err := guard(func() error { return decode(bytes.NewReader(message), reflect.ValueOf(&value).Elem()) }); err != nil {
		return *new(T), err
	}
	return value, nil
}

// guard turns a panic into an error. A type's own methods may raise one, and so
// may a message that Append did not make.
func guard(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return f()
}

func encode(enc *gob.Encoder, v reflect.Value) error {
	s := schemaOf(v.Type())
	if s.refusal != nil {
		return s.refusal
	}
	if err := enc.Encode(s.shape); err != nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return err
	}
	var c checker
	standIn, r := c.check(v, s.plan, asElement)
	if r != nil {
		return r
	}
	values := []reflect.Value{either(standIn, v)}
	if len(c.Steps) > 0 {
		c.add(stepEnd)
		values = append(append(values, reflect.ValueOf(c.repairs)), c.entries...)
	}
	for _, v := range values {
		if err := enc.EncodeValue(v); err != nil {
			return err
		}
	}
	return nil
}

func decode(stream *bytes.Reader, v reflect.Value) error {
	s, dec := schemaOf(v.Type()), gob.NewDecoder(stream)
	var shape string
	if err := dec.Decode(&shape); err != nil {
		return errNoValue
	}
	if err := s.accepts(shape); err != nil {
		return err
	}
	if stream.Len() == 0 {
		if v.Kind() != reflect.Pointer {
			return errNilPointer
		}
		return nil
	}
	if err := dec.DecodeValue(v.Addr()); err != nil || stream.Len() == 0 {
		return err
	}
	m := mender{entries: dec, accepted: map[int]*schema{}}
	if err := dec.Decode(&m.repairs); err != nil {
		return err
	}
	return m.mend(v, s.plan)
}

var (
	errNoValue    = errors.New("the message holds no serialized value")
	errNilPointer = errors.New("a nil pointer was sent where the receiver has no pointer; use one type at both ends")
)

// either returns the stand-in for v, if there is one.
func either(standIn, v reflect.Value) reflect.Value {
	if standIn.IsValid() {
		return standIn
	}
	return v
}

// clone returns a shallow copy whose fields or elements can be set.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	if v.Kind() == reflect.Slice && !v.IsNil() {
		v = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	}
	c.Set(v)
	return c
}

// behind returns a copy of v behind n pointers.
func behind(n int, v reflect.Value) reflect.Value {
	for range n {
		p := reflect.New(v.Type())
		p.Elem().Set(v)
		v = p
	}
	return v
}

// follow returns what v's pointers lead to, or the first of them that is nil.
func follow(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer && !v.IsNil() {
		v = v.Elem()
	}
	return v
}
