package memcopy

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// holdToCopy tries move at every kind of length and alignment, and checks the
// bytes around its range too.
func holdToCopy(t *testing.T, move func(dst, src []byte)) {
	random := rand.New(rand.NewPCG(5, 6))
	src := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(src)
	for range 600 {
		n, from := random.IntN(1<<random.IntN(20)), random.IntN(256)
		to := []int{from, random.IntN(256)}[random.IntN(2)]
		got, want := make([]byte, to+n+256), make([]byte, to+n+256)
		move(got[to:], src[from:][:n])
		copy(want[to:], src[from:][:n])
		if !bytes.Equal(want, got) {
			t.Fatalf("%d bytes from offset %d to offset %d", n, from, to)
		}
	}
}

func TestPeerCopiesAgreeWithCopy(t *testing.T) {
	for _, total := range []int{0, math.MaxInt - 1} {
		holdToCopy(t, func(dst, src []byte) { PartToPeer(dst, src, total) })
		holdToCopy(t, func(dst, src []byte) { FromPeer(dst, src, total) })
		holdToCopy(t, drainsCopy(t, func(dst, src []byte) { Drain(dst, src, total) }))
	}
}

func TestCopyIsTheBuiltInCopy(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	got := make([]byte, 2<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(got)
	want := bytes.Clone(got)
	for range 300 {
		room, n, from := random.IntN(1<<random.IntN(20)), random.IntN(1<<random.IntN(20)), 1<<19+random.IntN(256)
		apart := []int{0, 1, 63, min(room, n) / 2, min(room, n) - 1, min(room, n), 1 << 19}[random.IntN(7)]
		to := from + apart*(1-2*random.IntN(2))
		if Copy(got[to:][:room], got[from:][:n]) != copy(want[to:][:room], want[from:][:n]) || !bytes.Equal(want, got) {
			t.Fatalf("%d bytes from offset %d to %d at offset %d", n, from, room, to)
		}
	}
}

func TestSpoilStaysInItsRange(t *testing.T) {
	holdToCopy(t, drainsCopy(t, func(dst, src []byte) {
		copy(dst, src)
		Spoil(src)
	}))
}

// drainsCopy gives move a copy of src, and checks the bytes around it.
func drainsCopy(t *testing.T, move func(dst, src []byte)) func(dst, src []byte) {
	return func(dst, src []byte) {
		margin := bytes.Repeat([]byte{1}, 128+len(src)%64)
		mem := slices.Concat(margin, src, margin)
		move(dst, mem[len(margin):][:len(src)])
		if !bytes.HasPrefix(mem, margin) || !bytes.HasSuffix(mem, margin) {
			t.Fatalf("wrote beside a source of %d bytes", len(src))
		}
	}
}
