package codec

import (
	"encoding/binary"
	"reflect"
	"sync"
)

// A Sink takes the bytes of a stream.
type Sink interface{ Put(p []byte) }

// A Source fills p with the next bytes of a stream, or once it has broken with zeros.
type Source interface{ Get(p []byte) }

// A Stream carries values of one type between processes of the same executable.
//
// Most types are direct: their memory is copied as it lies, with no buffer between.
// The others travel as the messages of Append, each behind its length.
type Stream[T any] struct {
	form  *form     // nil unless the type is direct
	boxes sync.Pool // of *box[T]
}

// A box holds what reflection and the interfaces would move to the heap in each call.
type box[T any] struct {
	value  T
	copier copier
	bytes  appender
}

type appender []byte

func (a *appender) Put(p []byte) { *a = append(*a, p...) }

// NewStream returns the stream of a type.
func NewStream[T any]() *Stream[T] {
	s := &Stream[T]{form: forms{}.of(reflect.TypeFor[T]())}
	s.boxes.New = func() any { return new(box[T]) }
	return s
}

// Direct reports whether Write may be used. No value of such a type is refused.
func (s *Stream[T]) Direct() bool { return s.form != nil }

// Write gives a sink what Append would append.
func (s *Stream[T]) Write(to Sink, value T) {
	b := s.boxes.Get().(*box[T])
	b.value = value
	b.copier.write(to, reflect.ValueOf(&b.value).Elem(), s.form)
	s.recycle(b)
}

// Append appends a value's bytes to buf, or nothing if it is refused.
func (s *Stream[T]) Append(buf []byte, value T) ([]byte, error) {
	if !s.Direct() {
		whole, err := Append(binary.NativeEndian.AppendUint64(buf, 0), value)
		if err != nil {
			return buf, err
		}
		binary.NativeEndian.PutUint64(whole[len(buf):], uint64(len(whole)-len(buf)-lengthSize))
		return whole, nil
	}
	b := s.boxes.Get().(*box[T])
	defer s.recycle(b)
	b.bytes = buf
	s.Write(&b.bytes, value)
	return b.bytes, nil
}

// Read takes one value's bytes, even if it fails. The value shares no memory with
// the source, and means nothing if that has broken.
func (s *Stream[T]) Read(from Source) (T, error) {
	b := s.boxes.Get().(*box[T])
	defer s.recycle(b)
	if !s.Direct() {
		message := make([]byte, b.copier.readLength(from))
		from.Get(message)
		return Decode[T](message)
	}
	b.copier.read(from, reflect.ValueOf(&b.value).Elem(), s.form)
	return b.value, nil
}

func (s *Stream[T]) recycle(b *box[T]) {
	*b = box[T]{}
	s.boxes.Put(b)
}

// Registered reports whether a value keeps its type within an interface.
func Registered(value any) bool {
	s := schemaOf(reflect.TypeOf(value))
	return s.refusal == nil && s.isRegistered()
}
