package fileio

import (
	"iter"
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// A coverage has a bit for each byte of a window that some rank has written.
// Counting the bytes would not do: an overlap could hide a hole.
type coverage []uint64

const full = ^uint64(0)

// newCoverage leaves a word to spare, so that every run ends at a clear bit.
func newCoverage(size int) coverage { return make(coverage, size/64+1) }

func (c coverage) add(s datatype.Stripe) {
	for at, i := s.At, 0; i < s.Count; at, i = at+s.Stride, i+1 {
		first, last := uint(at), uint(at+s.Size-1)
		head, tail := full<<(first%64), full>>(63-last%64)
		if first/64 == last/64 {
			c[first/64] |= head & tail
			continue
		}
		c[first/64] |= head
		for word := first/64 + 1; word < last/64; word++ {
			c[word] = full
		}
		c[last/64] |= tail
	}
}

// drain yields each covered range [from, to), all of which lie in [lo, hi), and
// then clears them.
func (c coverage) drain(lo, hi int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		used := c[:hi/64+1]
		defer clear(used[lo/64:])
		for from := used.next(lo, 0); from < hi; {
			to := used.next(from, full)
			if !yield(from, to) {
				return
			}
			from = used.next(to, 0)
		}
	}
}

// next returns the first bit, from one on, that differs from those of skip.
func (c coverage) next(from int, skip uint64) int {
	mask := full << (from % 64)
	for word := from / 64; word < len(c); word, mask = word+1, full {
		if found := (c[word] ^ skip) & mask; found != 0 {
			return word*64 + bits.TrailingZeros64(found)
		}
	}
	return len(c) * 64
}
