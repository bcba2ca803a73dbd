package kernel

import (
	"fmt"
	"reflect"
)

const page = 4096

// aligned returns an ordinary slice of zeros that starts on a page and has been touched.
func aligned[T byte | int64 | float64](n int) []T {
	size := int(reflect.TypeFor[T]().Size())
	s := make([]T, n+page/size)
	clear(s)
	skip := int(-reflect.ValueOf(s).Pointer()%page) / size
	return s[skip : skip+n]
}

// pattern is byte i of what a rank sends. It is never 0, and its period is prime.
func pattern(sender, i int) byte { return byte(1 + (i+31*sender)%251) }

func (t *trial) fill(b []byte) []byte {
	for i := range b {
		b[i] = pattern(t.rank, i)
	}
	return b
}

func (t *trial) buffers(bytes int) (send, recv []byte) {
	return t.fill(aligned[byte](bytes)), aligned[byte](bytes)
}

// expect checks that b holds a sender's pattern, beginning at from.
func expect(b []byte, sender, from int) error {
	for i, got := range b {
		if want := pattern(sender, from+i); got != want {
			return fmt.Errorf("wrong data from rank %d: byte %d is %d, not %d", sender, i, got, want)
		}
	}
	return nil
}

// expectOn returns a check that one rank has received its peer's pattern in b.
func (t *trial) expectOn(rank int, b []byte) func() error {
	if t.rank != rank {
		b = nil
	}
	return func() error { return expect(b, t.peer, 0) }
}
