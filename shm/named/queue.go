package named

import (
	"context"
	"fmt"
	"math/bits"
	"reflect"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// The bounds of a ring's capacity, as fifo.RingSize states them.
const (
	minRing = 128
	maxRing = 16 << 20
)

// openQueue opens one end of a ring with room for capacity values of t.
func openQueue[End any](ctx context.Context, name, own, peer string, t reflect.Type, capacity int, newEnd func([]byte) (End, error)) (l *link, end End, err error) {
	layout, err := describe(t)
	if err != nil {
		return nil, end, err
	}
	record := 32
	if t.Size() > 24 {
		record = shmfile.RoundUp(int(t.Size())+8, 64)
	}
	// The end of a lap may waste the room of one record.
	if most := max(maxRing/record-1, 0); capacity < 1 || capacity > most {
		return nil, end, fmt.Errorf("named: the capacity is %d, but must be at least 1, and a queue's 16 MiB hold at most %d of %s", capacity, most, t)
	}
	ring := max(1<<bits.Len(uint((capacity+1)*record-1)), minRing)
	what := fmt.Sprintf(" of a queue of %d %s", capacity, layout)
	if l, err = open(ctx, name, terms{own + what, peer + what, fifo.RingSize(ring)}); err != nil {
		return nil, end, err
	}
	if end, err = newEnd(l.data); err != nil {
		l.Close()
	}
	return l, end, err
}

const sender, receiver = "the sender", "the receiver"

// A Sender is the end of a queue that values go into. Goroutines that share it take turns:
// a call waits for the one before it, whatever its context.
type Sender[T any] struct {
	*link
	ring *fifo.RingWriter
}

// OpenSender waits until another process calls [OpenReceiver] with the same name, type
// and capacity, or ctx ends. The queue holds at least capacity values, in at most 16 MiB.
//
// T is a number, a bool, or an array or struct of such. Two types are the same if their
// fields have the same names, kinds and places; the types' own names do not count.
func OpenSender[T any](ctx context.Context, name string, capacity int) (*Sender[T], error) {
	l, ring, err := openQueue(ctx, name, sender, receiver, reflect.TypeFor[T](), capacity, fifo.NewRingWriter)
	if err != nil {
		return nil, err
	}
	return &Sender[T]{l, ring}, nil
}

// Send puts a value in the queue. While that is full it waits, until ctx ends. It
// fails with the error of Err once the receiver is known to have gone.
func (s *Sender[T]) Send(ctx context.Context, value T) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ok, err := s.put(&value); ok || err != nil {
		return err
	}
	return s.await(ctx, func() (bool, error) { return s.put(&value) })
}

// TrySend is Send, but returns false if the queue is full.
func (s *Sender[T]) TrySend(value T) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.put(&value)
}

func (s *Sender[T]) put(value *T) (bool, error) {
	if err := s.Err(); err != nil {
		return false, err
	}
	bytes := bytesOf(value)
	record := s.ring.Claim(len(bytes))
	if record == nil {
		return false, nil
	}
	copy(record, bytes)
	s.ring.Commit(0)
	s.wake()
	return true, nil
}

// A Receiver is the end of a queue that values come out of. Goroutines share it as they do a [Sender].
type Receiver[T any] struct {
	*link
	ring  *fifo.RingReader
	fence atomic.Uint32
}

// OpenReceiver is the counterpart of [OpenSender].
func OpenReceiver[T any](ctx context.Context, name string, capacity int) (*Receiver[T], error) {
	l, ring, err := openQueue(ctx, name, receiver, sender, reflect.TypeFor[T](), capacity, fifo.NewRingReader)
	if err != nil {
		return nil, err
	}
	return &Receiver[T]{link: l, ring: ring}, nil
}

// Recv returns the oldest value. While there is none it waits, until ctx ends. If the
// sender has gone, it returns all that was sent, and then the error of Err.
func (r *Receiver[T]) Recv(ctx context.Context) (value T, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.await(ctx, func() (bool, error) { return r.take(&value) })
	return value, err
}

// TryRecv is Recv, but returns false if the queue is empty.
func (r *Receiver[T]) TryRecv() (value T, ok bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ok, err = r.take(&value)
	return value, ok, err
}

func (r *Receiver[T]) take(value *T) (bool, error) {
	cause := r.ended.Load() // before Peek, which then sees the sender's last value
	if cause == &errClosed {
		return false, errClosed
	}
	record, _, err := r.ring.Peek()
	bytes := bytesOf(value)
	switch {
	case record == nil && err == nil && cause != nil:
		return false, *cause
	case record == nil:
		return false, err
	case len(record) != len(bytes):
		return false, fifo.ErrCorrupt
	}
	copy(bytes, record)
	r.ring.Release()
	r.fence.Store(0) // on amd64 Release is a plain store, which the load in wake could pass
	r.wake()
	return true, nil
}
