package datatype

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// spelled is a type with the kind of each of its packed bytes.
type spelled struct {
	*Type
	kinds []Kind
}

// spell draws from few kinds, so that unlike constructions often agree.
func spell(t *testing.T, rng *rand.Rand, depth int) spelled {
	if depth == 0 {
		floats, ints := slices.Repeat([]Kind{Float32}, 4), slices.Repeat([]Kind{Int32}, 4)
		return []spelled{
			{Basic(Float32), floats},
			{Basic(Int32), ints},
			{Basic(Complex64), slices.Concat(floats, floats)},
			{Basic(LocFloat32), slices.Concat(floats, ints)},
			{Basic(Int64), slices.Repeat([]Kind{Int64}, 8)},
		}[rng.IntN(5)]
	}
	var lens, displs []int
	var types []*Type
	var kinds []Kind
	for range 1 + rng.IntN(2) {
		member, n := spell(t, rng, rng.IntN(depth)), 1+rng.IntN(2)
		lens, displs, types = append(lens, n), append(displs, rng.IntN(999)), append(types, member.Type)
		kinds = append(kinds, slices.Repeat(member.kinds, n)...)
	}
	made, err := Struct(lens, displs, types)
	require.NoError(t, err)
	return spelled{made, kinds}
}

func TestCodesAgreeWithSpelledSignatures(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 5))
	var partial, whole int
	for range 5000 {
		s, r := spell(t, rng, rng.IntN(4)), spell(t, rng, rng.IntN(4))
		message := slices.Repeat(s.kinds, 1+rng.IntN(3))
		legal := slices.Equal(message, slices.Repeat(r.kinds, len(message)/r.Size()+1)[:len(message)])
		require.Equal(t, legal, r.Accepts(s.Code(), len(message)), "%v into %v", message, r.kinds)
		same := slices.Equal(slices.Repeat(s.kinds, r.Size()), slices.Repeat(r.kinds, s.Size()))
		require.Equal(t, same, s.Code() == r.Code(), "%v and %v", s.kinds, r.kinds)
		if same {
			whole++
		} else if legal {
			partial++
		}
	}
	assert.Greater(t, min(partial, whole), 50)
}

func TestBytesMatchAnything(t *testing.T) {
	withPacked, err := Struct([]int{1, 8}, []int{0, 4}, []*Type{Basic(Int32), Basic(Packed)})
	require.NoError(t, err)
	for _, untyped := range []*Type{nil, Basic(Byte), Basic(Uint8), Basic(Packed), withPacked} {
		assert.Equal(t, Untyped, untyped.Code())
	}
	named, err := Of[struct {
		ID   int32
		Name [4]byte
	}]()
	require.NoError(t, err)
	assert.Contains(t, named.Code().String(), "int32, uint8")
	assert.Equal(t, "float64", Basic(Complex128).Code().String())
}
