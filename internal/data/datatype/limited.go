package datatype

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// limited is arithmetic that notes when a result passes MaxSize and yields zero
// instead, so that a calculation needs one check at its end.
type limited struct{ exceeded bool }

func (m *limited) sum(a, b int) int {
	if magnitude(a) > MaxSize || magnitude(b) > MaxSize || magnitude(a+b) > MaxSize {
		m.exceeded = true
		return 0
	}
	return a + b
}

func (m *limited) mul(a, b int) int {
	if hi, lo := bits.Mul64(magnitude(a), magnitude(b)); hi != 0 || lo > MaxSize {
		m.exceeded = true
		return 0
	}
	return a * b
}

func magnitude(a int) uint64 {
	if a < 0 {
		return -uint64(a)
	}
	return uint64(a)
}

func negative(what string, n int) error {
	return mpierr.Count.Errorf("%s is %d; it must not be negative", what, n)
}

func tooMany(count int, t *Type) error {
	return mpierr.Count.Errorf("%d instances of %s pass the limit of 2^60 bytes", count, t)
}

func missingType() error {
	return mpierr.Type.Errorf("the datatype is nil; get one from TypeOf or from a constructor")
}
