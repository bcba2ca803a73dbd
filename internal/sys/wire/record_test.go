package wire

import (
	"bytes"
	"crypto/cipher"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func keysOf(name string) keyStream { return keyStream{next: []byte(name)} }

func noise(seed byte, n int) []byte {
	text := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(text)
	return text
}

// sealEach returns one record for each text, and the last record.
func sealEach(keys keyStream, texts ...[]byte) (records [][]byte) {
	s := sealer{keys: keys}
	for _, text := range texts {
		s.seal(uint32(len(text)), text)
		records, s.records = append(records, s.records), nil
	}
	s.seal(lastRecord, nil)
	return append(records, s.records)
}

// openAll feeds a stream to an opener in parts of up to step bytes, and reads up
// to size bytes at a time. The error is nil if the opener still waits for more.
func openAll(keys keyStream, stream []byte, step, size int) (text []byte, err error) {
	o, p := opener{keys: keys}, make([]byte, size)
	for err == nil && (o.ready() || len(stream) > 0) {
		var n int
		if o.ready() {
			n, err = o.read(p)
			text = append(text, p[:n]...)
		} else {
			n = copy(o.room(), stream[:min(step, len(stream))])
			o.end, stream = o.end+n, stream[n:]
		}
	}
	return text, err
}

func TestRecordsMeanTheSameHoweverTheyAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func() int { return random.IntN(1 << random.IntN(18)) }
	for round := range 60 {
		texts := make([][]byte, random.IntN(9))
		for i := range texts {
			texts[i] = noise(byte(i), min(size(), MaxRecord))
		}
		got, err := openAll(keysOf("a"), slices.Concat(sealEach(keysOf("a"), texts...)...), 1+size(), 1+size())
		require.ErrorIs(t, err, io.EOF, round)
		require.True(t, bytes.Equal(slices.Concat(texts...), got), round)
	}
}

func TestNoDamageToRecordsGoesUnnoticed(t *testing.T) {
	texts := [][]byte{[]byte("same"), []byte("same"), nil, []byte("and then some more")}
	r, back := sealEach(keysOf("there"), texts...), sealEach(keysOf("back"), texts...)
	stream, text := slices.Concat(r...), slices.Concat(texts...)
	refused := func(want error, damaged []byte, what ...any) {
		t.Helper()
		for _, size := range []int{1, 100} {
			got, err := openAll(keysOf("there"), damaged, 7, size)
			require.Equal(t, want, err, what...)
			require.True(t, bytes.HasPrefix(text, got), what...)
		}
	}
	for i := range stream {
		for bit := range 8 {
			changed := bytes.Clone(stream)
			changed[i] ^= 1 << bit
			refused(ErrTampered, changed, "bit %d of byte %d changed", bit, i)
		}
		refused(ErrTampered, slices.Concat(stream[:i], stream[i+1:], []byte{^stream[len(stream)-1]}), "byte %d dropped", i)
		refused(nil, stream[:i], "cut at %d, which must not look like the end", i)
	}
	refused(ErrTampered, slices.Concat(r[0], r[0], r[2], r[3], r[4]), "replayed")
	refused(ErrTampered, slices.Concat(r[1], r[0], r[2], r[3], r[4]), "reordered")
	refused(ErrTampered, slices.Concat(r[0], r[1], r[3], r[4]), "an empty one dropped")
	refused(ErrTampered, slices.Concat(r[0], r[4]), "ended early")
	refused(ErrTampered, slices.Concat(r[0], r[1], r[4][:headerSize], r[2][headerSize:]), "an empty one made the last")
	refused(ErrTampered, slices.Concat(back...), "reflected")
}

func TestKeysChangeBeforeTheyWearOut(t *testing.T) {
	worn := keysOf("a")
	worn.advance(bytesPerKey - 2*overhead - 1)
	texts := [][]byte{{1}, {2}, {3}}
	stream := slices.Concat(sealEach(worn, texts...)...)
	got, err := openAll(worn, stream, 100, 100)
	assert.ErrorIs(t, err, io.EOF)
	assert.Equal(t, []byte{1, 2, 3}, got)

	unworn := worn
	unworn.used = 0
	got, err = openAll(unworn, stream, 100, 100)
	assert.ErrorIs(t, err, ErrTampered, "the second record has another key")
	assert.Equal(t, []byte{1}, got)
}

// licensed takes all the liberties that the documentation of cipher.AEAD gives it.
type licensed struct {
	cipher.AEAD
	t *testing.T
}

func (l licensed) Seal(dst, nonce, text, header []byte) []byte {
	assert.Empty(l.t, dst, "what lies before the text is the header, which dst may not overlap")
	return l.AEAD.Seal(dst, nonce, text, header)
}

func (l licensed) Open(dst, nonce, sealed, header []byte) ([]byte, error) {
	text, err := l.AEAD.Open(dst, nonce, sealed, header)
	clear(dst[len(text):cap(dst)])
	return text, err
}

func TestRecordsRelyOnlyOnWhatTheCipherPromises(t *testing.T) {
	keys := keysOf("a")
	keys.rekey()
	keys.aead = licensed{keys.aead, t}
	stream := slices.Concat(sealEach(keys, []byte("one"), []byte("four"))...)
	got, err := openAll(keys, stream, len(stream), 1)
	assert.ErrorIs(t, err, io.EOF, "opening in place spares the next record")
	assert.Equal(t, "onefour", string(got))

	o, memory := opener{keys: keys}, []byte("...beyond")
	o.end = copy(o.room(), stream)
	_, err = o.read(memory[:3])
	require.NoError(t, err)
	assert.Equal(t, "onebeyond", string(memory))
}

// Whatever takes the place of a part of a stream, only the stream's own text comes out.
func FuzzRecords(f *testing.F) {
	texts := [][]byte{[]byte("one"), nil, noise(1, 5000), []byte("four")}
	records := sealEach(keysOf("a"), texts...)
	stream, text := slices.Concat(records...), slices.Concat(texts...)
	f.Add([]byte{}, uint16(0), uint16(0), uint16(9), uint16(2))
	f.Add(records[0], uint16(len(records[0])), uint16(0), uint16(0), uint16(9000))
	f.Add([]byte{0, 0xfc, 0, 0, 0xff, 3, 0xff, 0xff}, uint16(0), uint16(8), uint16(4000), uint16(0))
	f.Add([]byte{0xff, 0xff, 0xff, 0x7f, 0, 0, 0, 0x80}, uint16(0), uint16(60000), uint16(3), uint16(3))
	f.Fuzz(func(t *testing.T, forged []byte, at, dropped, step, size uint16) {
		from := min(int(at), len(stream))
		damaged := slices.Concat(stream[:from], forged, stream[min(from+int(dropped), len(stream)):])
		got, err := openAll(keysOf("a"), damaged, int(step)+1, int(size)+1)
		require.True(t, bytes.HasPrefix(text, got))
		require.Equal(t, bytes.HasPrefix(damaged, stream), errors.Is(err, io.EOF))
		require.True(t, !errors.Is(err, io.EOF) || len(got) == len(text))
	})
}
