package fifo

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// reopening is a ring's writer that is often replaced, at times after a claim that
// it fills with forged headers and never commits.
type reopening struct {
	*RingWriter
	t   *rapid.T
	mem []byte
}

func (w *reopening) Claim(n int) []byte {
	if rapid.Bool().Draw(w.t, "reopen") {
		if record := w.RingWriter.Claim(n); record != nil {
			for i := (w.position&w.mask + headerSize) / 8; len(record) >= 8; i, record = i+1, record[8:] {
				w.words[i].Store(header(w.stamp, 7, 8))
			}
		}
		next, err := NewRingWriter(w.mem)
		require.NoError(w.t, err)
		require.Equal(w.t, w.Position(), next.Position())
		w.RingWriter = next
	}
	return w.RingWriter.Claim(n)
}

func TestReopenedRingKeepsItsRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, r, mem := newRing(t, 128<<rapid.IntRange(0, 3).Draw(t, "capacity"))
		w := &reopening{first, t, mem}
		holdToModel(t, []writer{w}, r, func() uint64 { return header(w.stamp+1, 7, 8) })
	})
}

func TestAnotherGeometryIsRefused(t *testing.T) {
	_, _, queue := newQueue(t, 8, 128, 1)
	_, err := NewQueueWriter(queue, 64)
	require.ErrorContains(t, err, "holds a queue of 8 slots of 128 bytes, not a queue of 16 slots of 64 bytes")
	_, err = NewQueueReader(queue, 256)
	require.ErrorContains(t, err, "slots of 128 bytes")
	_, err = NewQueueReader(queue[:QueueSize(4, 128)], 128)
	require.ErrorContains(t, err, "8 slots")
	_, err = NewRingWriter(queue[:RingSize(1024)])
	require.ErrorContains(t, err, "not a ring of 1024 bytes")

	_, _, ring := newRing(t, 256)
	_, err = NewRingReader(ring[:RingSize(128)])
	require.ErrorContains(t, err, "holds a ring of 256 bytes")
}

func requireNext(t *testing.T, r reader, want uint16) {
	t.Helper()
	record, label, err := r.Peek()
	require.NoError(t, err)
	require.NotNil(t, record)
	require.Equal(t, want, label)
	r.Release()
}

// poll peeks often enough for the reader to look into a stall.
func poll(r reader) error {
	for range 2 * stallPolls {
		if record, _, err := r.Peek(); record != nil || err != nil {
			return err
		}
	}
	return nil
}

func TestReaderOutlivesAWriter(t *testing.T) {
	name := testenv.Role()
	if name == "" {
		name = filepath.Join(t.TempDir(), "queue")
		require.NoError(t, os.WriteFile(name, make([]byte, QueueSize(4, 64)), 0o600))
	}
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	require.NoError(t, err)
	defer file.Close()
	mem, err := mmap.Map(file, mmap.RDWR, 0)
	require.NoError(t, err)
	defer func() { require.NoError(t, mem.Unmap()) }()
	w, err := NewQueueWriter(mem, 64)
	require.NoError(t, err)
	if testenv.Role() != "" {
		w.Claim(1)
		w.Commit(1)
		w.Claim(1)
		testenv.Report("claimed")
		testenv.AwaitParent()
		return
	}

	r, err := NewQueueReader(mem, 64)
	require.NoError(t, err)
	for range 2 { // the second time, the abandoned slot is in its second lap
		child := testenv.Rerun(t, name, nil)
		require.Equal(t, "claimed", child.Next())
		w.Claim(1)
		w.Commit(2)
		requireNext(t, r, 1)
		require.NoError(t, poll(r), "the writer is only slow")
		require.False(t, r.Ready())

		child.Kill()
		require.ErrorIs(t, poll(r), ErrAbandoned)
		requireNext(t, r, 2)
		require.NoError(t, r.SkipAbandoned())
	}
}

func TestClosedWritersGiveUpTheirClaimAndTheirEntry(t *testing.T) {
	_, r, mem := newQueue(t, 2, 64, 0)
	for range 2 * MaxWatchedWriters {
		w, err := NewQueueWriter(mem, 64)
		require.NoError(t, err)
		require.NotNil(t, w.Claim(1))
		require.NoError(t, r.SkipAbandoned())
		w.Close()
		require.Nil(t, w.Claim(0))
		require.ErrorIs(t, r.SkipAbandoned(), ErrAbandoned)
	}
}

func TestEntriesOfTheDeadAreTakenOver(t *testing.T) {
	const noSuchPID = 1 << 30
	_, r, mem := newQueue(t, 2, 64, 0)
	for i := range MaxWatchedWriters {
		r.writers.entry(i).owner.Store(self()>>32<<32 | noSuchPID)
	}
	_, err := NewQueueWriter(mem, 64)
	require.NoError(t, err)
	require.Zero(t, r.writers.overflowed().Load())
}

func TestUnwatchedWriterIsNeverSkipped(t *testing.T) {
	ws, r, _ := newQueue(t, 2, 64, MaxWatchedWriters+1)
	last := ws[MaxWatchedWriters]
	last.Claim(1)
	require.NoError(t, r.SkipAbandoned())
	last.Commit(3)
	requireNext(t, r, 3)
}
