package codec

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// A tape is a Source that breaks at its end.
type tape []byte

func (t *tape) Get(p []byte) {
	if len(p) > len(*t) {
		clear(p)
		*t = nil
		return
	}
	*t = (*t)[copy(p, *t):]
}

type (
	padded struct {
		A int8
		B [2]complex64
		C bool
	}
	samples []int16
	mixed   struct {
		Flat    padded
		Text    string
		Samples samples
		Rows    [][]padded
		Names   [2]string
		Next    **padded
		Table   map[string]*[]uint32
		Empty   []struct{}
	}
)

func TestDirectValuesArriveWhole(t *testing.T) {
	s := NewStream[mixed]()
	require.True(t, s.Direct())
	rapid.Check(t, func(t *rapid.T) {
		sent := mixed{
			Flat:    padded{A: rapid.Int8().Draw(t, "a"), B: [2]complex64{1i, 2}, C: true},
			Text:    rapid.String().Draw(t, "text"),
			Samples: make(samples, rapid.IntRange(0, minUncleared).Draw(t, "samples")),
			Rows:    [][]padded{nil, {}, make([]padded, rapid.IntRange(0, 500).Draw(t, "row"))},
			Names:   rapid.Make[[2]string]().Draw(t, "names"),
			Next:    rapid.SampledFrom([]**padded{nil, new(*padded), new(&padded{})}).Draw(t, "next"),
			Table:   rapid.Make[map[string]*[]uint32]().Draw(t, "table"),
			Empty:   rapid.Make[[]struct{}]().Draw(t, "empty"),
		}
		for i := range sent.Samples {
			sent.Samples[i] = int16(i)
		}
		message, err := s.Append(nil, sent)
		require.NoError(t, err)
		whole := tape(append(message, 7))
		got, err := s.Read(&whole)
		require.NoError(t, err)
		require.Equal(t, tape{7}, whole)

		cut := tape(message[:rapid.IntRange(0, len(message)).Draw(t, "cut")])
		_, err = s.Read(&cut)
		require.NoError(t, err)
		clear(message)
		require.Equal(t, sent, got)
	})
}

func TestDirectFloatsKeepTheirBits(t *testing.T) {
	s := NewStream[struct{ F float64 }]()
	for _, bits := range []uint64{1 << 63, 0x7ff0000000000123} {
		message, err := s.Append(nil, struct{ F float64 }{math.Float64frombits(bits)})
		require.NoError(t, err)
		got, err := s.Read((*tape)(&message))
		require.NoError(t, err)
		require.Equal(t, bits, math.Float64bits(got.F))
	}
}

func TestOtherTypesAreNotDirect(t *testing.T) {
	type chain struct{ Next []*chain }
	require.False(t, NewStream[chain]().Direct())
	require.False(t, NewStream[[]any]().Direct())
	require.False(t, NewStream[struct{ a int }]().Direct())
	require.False(t, NewStream[struct{ F func() }]().Direct())

	s, sent := NewStream[[]time.Time](), []time.Time{time.Unix(1, 2).UTC()}
	require.False(t, s.Direct())
	message, err := s.Append([]byte{9}, sent)
	require.NoError(t, err)
	got, err := s.Read(new(tape(message[1:])))
	require.NoError(t, err)
	require.Equal(t, sent, got)
}
