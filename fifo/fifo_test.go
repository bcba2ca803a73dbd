package fifo

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type writer interface {
	Claim(n int) []byte
	Commit(label uint16)
	MaxRecord() int
	Position() uint64
	Released(position uint64) bool
}

type reader interface {
	Ready() bool
	Peek() ([]byte, uint16, error)
	Release()
}

func newRing(t require.TestingT, capacity int) (*RingWriter, *RingReader, []byte) {
	mem := make([]byte, RingSize(capacity))
	w, err := NewRingWriter(mem)
	require.NoError(t, err)
	r, err := NewRingReader(mem)
	require.NoError(t, err)
	return w, r, mem
}

func newQueue(t require.TestingT, slots, slotSize, writers int) ([]writer, *QueueReader, []byte) {
	mem := make([]byte, QueueSize(slots, slotSize))
	var ws []writer
	for range writers {
		w, err := NewQueueWriter(mem, slotSize)
		require.NoError(t, err)
		ws = append(ws, w)
	}
	r, err := NewQueueReader(mem, slotSize)
	require.NoError(t, err)
	return ws, r, mem
}

// holdToModel runs random writes and reads beside a slice. forge is the word that
// fills each payload.
func holdToModel(t *rapid.T, writers []writer, r reader, forge func() uint64) {
	type entry struct {
		data   []byte
		label  uint16
		writer writer
		end    uint64
	}
	var model []entry
	for range 300 {
		if rapid.Bool().Draw(t, "write") {
			w := writers[rapid.IntRange(0, len(writers)-1).Draw(t, "writer")]
			n := rapid.IntRange(0, w.MaxRecord()).Draw(t, "length")
			record := w.Claim(n)
			if record == nil {
				require.NotEmpty(t, model, "an empty queue takes any record")
				continue
			}
			require.Len(t, record, n)
			copy(record, bytes.Repeat(binary.NativeEndian.AppendUint64(nil, forge()), n/8+1))
			label := rapid.Uint16().Draw(t, "label")
			w.Commit(label)
			model = append(model, entry{bytes.Clone(record), label, w, w.Position()})
			continue
		}
		ready := r.Ready()
		record, label, err := r.Peek()
		require.NoError(t, err)
		if len(model) == 0 {
			require.Nil(t, record)
			continue
		}
		want := model[0]
		require.True(t, ready)
		require.Equal(t, want.data, record)
		require.Equal(t, want.label, label)
		require.False(t, want.writer.Released(want.end))
		r.Release()
		require.True(t, want.writer.Released(want.end))
		model = model[1:]
	}
}

// Every payload word is a header that the next lap would accept.
func TestRingAgreesWithASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, r, _ := newRing(t, 128<<rapid.IntRange(0, 3).Draw(t, "capacity"))
		holdToModel(t, []writer{w}, r, func() uint64 { return header(w.stamp+1, 7, 8) })
	})
}

func TestQueueAgreesWithASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ws, r, _ := newQueue(t, 1<<rapid.IntRange(0, 3).Draw(t, "slots"), 128, 3)
		holdToModel(t, ws, r, func() uint64 { return header(r.expected+1, 7, 8) })
	})
}

func TestStampsWrap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, r, _ := newRing(t, 128)
		start := uint64(stampMask-3) * 128
		w.seek(start)
		r.next = start
		r.Release()
		holdToModel(t, []writer{w}, r, func() uint64 { return 0 })
	})
}

// race has each writer send numbered records while the reader checks them. The
// memory is Go's here, so the race detector checks the hand-overs.
func race(t *testing.T, writers []writer, r reader) {
	const each = 30_000
	fill := func(record []byte, i int) []byte {
		for j := range record {
			record[j] = byte(i + j)
		}
		return record
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	for label, w := range writers {
		wg.Go(func() {
			for i := 0; i < each && !t.Failed(); {
				if record := w.Claim(i % 57); record != nil {
					fill(record, i)
					w.Commit(uint16(label))
					i++
				} else {
					runtime.Gosched()
				}
			}
		})
	}
	next := make([]int, len(writers))
	for got := 0; got < each*len(writers); {
		record, label, err := r.Peek()
		require.NoError(t, err)
		if record == nil {
			runtime.Gosched()
			continue
		}
		i := next[label]
		if !bytes.Equal(fill(make([]byte, i%57), i), record) {
			t.Fatalf("record %d of writer %d is %v", i, label, record)
		}
		r.Release()
		next[label]++
		got++
	}
}

func TestRingUnderContention(t *testing.T) {
	w, r, _ := newRing(t, 1024)
	race(t, []writer{w}, r)
}

func TestQueueUnderContention(t *testing.T) {
	ws, r, _ := newQueue(t, 16, 64, 4)
	race(t, ws, r)
}

func TestUncommittedSlotHidesLaterOnes(t *testing.T) {
	ws, r, _ := newQueue(t, 4, 64, 2)
	ws[0].Claim(1)
	ws[1].Claim(1)
	ws[1].Commit(1)
	require.False(t, r.Ready())
	ws[0].Commit(0)
	for want := range uint16(2) {
		_, label, err := r.Peek()
		require.NoError(t, err)
		require.Equal(t, want, label)
		r.Release()
	}
}

func TestNewWriterContinuesADrainedRing(t *testing.T) {
	w, r, mem := newRing(t, 128)
	for i := range 20 {
		copy(w.Claim(30), []byte{byte(i)})
		w.Commit(0)
		record, _, err := r.Peek()
		require.NoError(t, err)
		require.Equal(t, byte(i), record[0])
		r.Release()
		w, err = NewRingWriter(mem)
		require.NoError(t, err)
	}
}

func TestLengthPastTheMemoryIsCorrupt(t *testing.T) {
	_, ring, _ := newRing(t, 128)
	_, queue, _ := newQueue(t, 2, 64, 0)
	for _, length := range []uint64{121, padding} {
		ring.header.Store(header(1, 0, length))
		queue.header.Store(header(1, 0, length))
		for _, r := range []reader{ring, queue} {
			_, _, err := r.Peek()
			require.ErrorIs(t, err, ErrCorrupt)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	_, err := NewRingWriter(make([]byte, RingSize(200)))
	require.ErrorContains(t, err, "power of two")
	_, err = NewRingReader(nil)
	require.ErrorContains(t, err, "RingSize")
	_, err = NewRingReader(make([]byte, RingSize(128)+1)[1:])
	require.ErrorContains(t, err, "multiple of 8")
	_, err = NewQueueWriter(make([]byte, QueueSize(3, 64)), 64)
	require.ErrorContains(t, err, "number of slots")
	_, err = NewQueueReader(make([]byte, QueueSize(4, 64)), 0)
	require.ErrorContains(t, err, "slot size")

	ring, _, _ := newRing(t, 128)
	queue, _, _ := newQueue(t, 2, 64, 1)
	for _, w := range []writer{ring, queue[0]} {
		require.Nil(t, w.Claim(-1))
		require.Nil(t, w.Claim(w.MaxRecord()+1))
	}
}
