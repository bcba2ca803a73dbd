package datatype

import (
	"encoding/binary"
	"encoding/hex"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestExternal32OfScalars(t *testing.T) {
	oneAndAHalf := map[string][]byte{
		"amd64": AsBytes([]uint64{0xc000 << 48, 0x3fff}),
		"arm64": AsBytes([]uint64{0, 0x3fff8 << 44}),
	}[runtime.GOARCH]
	longInt := NamedPair(LocInt64, "long and int", cLong, i32)
	for _, c := range []struct {
		t        *Type
		native   []byte
		external string
	}{
		{Basic(Int16), AsBytes([]int16{-2}), "fffe"},
		{f64, AsBytes([]float64{1.5}), "3ff8000000000000"},
		{Basic(Complex64), AsBytes([]complex64{1 - 2i}), "3f800000c0000000"},
		{Basic(Int128), AsBytes([]uint64{1, 2}), "00000000000000020000000000000001"},
		{Basic(LongDouble), oneAndAHalf, "3fff8000000000000000000000000000"},
		{cLong, AsBytes([]int64{-3}), "fffffffd"},
		{NamedNarrow(Uint64, "unsigned long", 4), AsBytes([]uint64{0xfffffffd}), "fffffffd"},
		{NamedNarrow(Uint32, "wchar", 2), AsBytes([]uint32{0xac00}), "ac00"},
		{longInt, AsBytes([]int32{-2, -1, 7}), "fffffffe00000007"},
		{Basic(Bool), []byte{1}, "01"},
	} {
		external, back := make([]byte, c.t.ExternalSize()), make([]byte, len(c.native))
		over(c.native, 1, c.t).PackExternal(external, 0)
		require.Equal(t, c.external, hex.EncodeToString(external), c.t)
		over(back, 1, c.t).UnpackExternal(external, 0)
		require.Equal(t, c.native, back, c.t)
	}
}

func TestExternal32ReadsAnyNonzeroByteAsTrue(t *testing.T) {
	got := make([]byte, 3)
	over(got, 3, Basic(Bool)).UnpackExternal([]byte{0, 0xff, 2}, 0)
	require.Equal(t, []byte{0, 1, 1}, got)
}

func TestExternal32OfALongMixedMessage(t *testing.T) {
	src := make([]padded, scratchSize)
	var want []byte
	for i := range src {
		src[i] = padded{int8(i), float64(i)}
		want = must(binary.Append(want, binary.BigEndian, src[i]))
	}
	external, back, layout := make([]byte, len(want)), make([]padded, len(src)), must(Of[padded]())
	require.Equal(t, len(want)-3, over(src, len(src), layout).PackExternal(external, 3))
	requireSameBytes(t, want[3:], external[:len(want)-3])
	require.Equal(t, len(want), over(back, len(src), layout).UnpackExternal(want, 0))
	require.Equal(t, src, back)
}

func TestX87Conversion(t *testing.T) {
	for name, c := range map[string]struct {
		binary128                 string
		signExponent, significand uint64
		exact                     bool
	}{
		"negative zero":     {"80000000000000000000000000000000", 0x8000, 0, true},
		"pi":                {"4000921fb54442d1846a000000000000", 0x4000, 0xc90fdaa22168c235, true},
		"least denormal":    {"00000000000000000002000000000000", 0, 1, true},
		"infinity":          {"7fff0000000000000000000000000000", 0x7fff, 1 << 63, true},
		"pi rounds up":      {"4000921fb54442d18469898cc51701b8", 0x4000, 0xc90fdaa22168c235, false},
		"tie down to even":  {"3fff0000000000000001000000000000", 0x3fff, 1 << 63, false},
		"tie up to even":    {"3fff0000000000000003000000000000", 0x3fff, 1<<63 | 2, false},
		"carry to exponent": {"3fffffffffffffffffffffffffffffff", 0x4000, 1 << 63, false},
		"carry to normal":   {"0000ffffffffffffffffffffffffffff", 1, 1 << 63, false},
		"carry to infinity": {"7ffeffffffffffffffffffffffffffff", 0x7fff, 1 << 63, false},
		"NaN stays NaN":     {"7fff0000000000000000000000000001", 0x7fff, 3 << 62, false},
	} {
		value := make([]uint64, 2)
		decodeX87(AsBytes(value), must(hex.DecodeString(c.binary128)))
		require.Equal(t, []uint64{c.significand, c.signExponent}, value, name)
		encodeX87(AsBytes(value), AsBytes(value))
		require.Equal(t, c.exact, c.binary128 == hex.EncodeToString(AsBytes(value)), name)
	}
}

func TestExternalLayoutScalesOnlyWhatWasGivenInElements(t *testing.T) {
	require.Equal(t, [5]int{12, 0, 28, 0, 28}, boundsOf(must(must(Vector(3, 1, 3, cLong)).External())))
	require.Equal(t, [5]int{12, 0, 52, 0, 52}, boundsOf(must(must(HVector(3, 1, 24, cLong)).External())))
	require.Equal(t, [5]int{12, 0, 12, 0, 12}, boundsOf(must(Basic(LocFloat64).External())))
}
