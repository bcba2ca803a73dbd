package mpi

import (
	"fmt"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/half"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Float16 is an IEEE 754 float of half precision: 11 significant bits, up to 65504.
// It is MPI_REAL2 in C. It is a struct so that integer arithmetic on it does not
// compile; == compares its bits.
type Float16 struct {
	Bits uint16 `tandem:"float16"`
}

// BFloat16 is a float with the range of a float32 and 8 significant bits. Its field
// has another name than that of [Float16], so that neither passes for the other.
type BFloat16 struct {
	TopBits uint16 `tandem:"bfloat16"` // of the float32 with the same value
}

// ShortFloat is either float of 16 bits.
type ShortFloat interface{ Float16 | BFloat16 }

// NewFloat16 rounds x to nearest, ties to even. Too large an x gives an infinity.
func NewFloat16(x float64) Float16 { return Float16{half.IEEE.Narrow64(x)} }

// NewBFloat16 rounds x as [NewFloat16] does.
func NewBFloat16(x float64) BFloat16 { return BFloat16{half.Brain.Narrow64(x)} }

// Float32 returns the value, exactly.
func (f Float16) Float32() float32 { return half.IEEE.Widen(f.Bits) }

// Float32 returns the value, exactly.
func (f BFloat16) Float32() float32 { return half.Brain.Widen(f.TopBits) }

// Format prints the value as a float32 would be.
func (f Float16) Format(s fmt.State, verb rune) {
	fmt.Fprintf(s, fmt.FormatString(s, verb), f.Float32())
}

// Format prints the value as a float32 would be.
func (f BFloat16) Format(s fmt.State, verb rune) {
	fmt.Fprintf(s, fmt.FormatString(s, verb), f.Float32())
}

// Narrow rounds each element of src into dst, as [NewFloat16] does, with vector
// instructions. Slices of different lengths give [ErrCount]. It needs no [Init].
func Narrow[S ShortFloat](dst []S, src []float32) error {
	if len(dst) != len(src) {
		return unequalLengths(len(dst), len(src))
	}
	formatOf[S]().NarrowAll(recast[uint16](dst), src)
	return nil
}

// Widen is the inverse of [Narrow], and exact.
func Widen[S ShortFloat](dst []float32, src []S) error {
	if len(dst) != len(src) {
		return unequalLengths(len(dst), len(src))
	}
	formatOf[S]().WidenAll(dst, recast[uint16](src))
	return nil
}

func unequalLengths(dst, src int) error {
	return mpierr.Count.Errorf("the slices must be equally long, but dst has %d elements and src has %d", dst, src)
}

func formatOf[S ShortFloat]() half.Format {
	if _, brain := any(*new(S)).(BFloat16); brain {
		return half.Brain
	}
	return half.IEEE
}

// recast returns the memory of buf as elements of another type.
func recast[To, From any](buf []From) []To { return datatype.FromBytes[To](datatype.AsBytes(buf)) }
