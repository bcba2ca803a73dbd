package datatype

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func wireSamples(n int) (forms [][]byte) {
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for i := range n {
		t, _ := g.nested(i % 4)
		forms = append(forms, t.AppendWire(nil))
	}
	return forms
}

// requireSafeToParse checks that form is refused, or else gives a type whose
// plan stays within the span by which a window's target would check it.
func requireSafeToParse(t *testing.T, form []byte) {
	parsed, _, err := ParseWire(form)
	if err != nil {
		require.Equal(t, mpierr.Type, mpierr.ClassOf(err))
		return
	}
	lo, hi, err := parsed.Span(2)
	if err != nil {
		return
	}
	n := min(2*parsed.Size(), 256)
	for _, offset := range []int{0, 2*parsed.Size() - n} {
		total := 0
		for disp, length := range parsed.Runs(offset, n) {
			if total += length; disp < lo || disp+length > hi {
				t.Fatalf("%d bytes at %d leave [%d, %d) in %x", length, disp, lo, hi, form)
			}
		}
		require.Equal(t, n, total)
		if hi-lo <= 1<<12 {
			require.Equal(t, n, new(filled(2, parsed)).Unpack(make([]byte, n), offset))
		}
	}
}

func TestDamagedWireFormsAreSafe(t *testing.T) {
	extremes := []int{-1, 0, 1, 2, 1 << 31, 1 << 58, MaxSize, -MaxSize, 1 << 62, math.MaxInt, math.MinInt}
	for _, form := range wireSamples(60) {
		for cut := range form {
			_, _, err := ParseWire(form[:cut])
			require.ErrorIs(t, err, mpierr.Type)
			for _, v := range extremes {
				requireSafeToParse(t, append(appendInts(form[:cut:cut], v), form[cut+1:]...))
			}
		}
	}
}

func FuzzParseWire(f *testing.F) {
	for _, form := range wireSamples(40) {
		f.Add(form)
	}
	f.Fuzz(requireSafeToParse)
}
