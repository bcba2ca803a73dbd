package mpi_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/tandem-mpi/tandem/mpi"
)

// BenchmarkWindow times the instructions of each operation, in a world of one.
// "tandem bench" times them between ranks.
func BenchmarkWindow(b *testing.B) {
	const n = 100_000
	type padded struct {
		Small int8
		Large float64
	}
	w, structs := made(mpi.AllocateWindow[int64](exampleWorld(), 2*n)), made(mpi.AllocateWindow[padded](exampleWorld(), n))
	buf, got := slices.Repeat([]int64{1}, 2*n), make([]padded, n)
	increment := func(s []int64) error {
		for i := range s {
			s[i]++
		}
		return nil
	}
	check(errors.Join(w.LockAll(), structs.LockAll()))
	for _, c := range []struct {
		name string
		call func() error
	}{
		{"put+flush", func() error { _ = w.Put(buf[:1], 0, 0); return w.Flush(0) }},
		{"add+flush", func() error { _, _ = w.FetchAndOp(1, 0, 0, mpi.Sum); return w.Flush(0) }},
		{"swap", func() error { return errOf(w.CompareAndSwap(1, 0, 0, 0)) }},
		{"accumulate 2", func() error { return w.Accumulate(buf[:2], 0, 0, mpi.Sum) }},
		{"accumulate all", func() error { return w.Accumulate(buf, 0, 0, mpi.Sum) }},
		{"get plain", func() error { return w.Get(buf, 0, 0) }},
		{"get padded", func() error { return structs.Get(got, 0, 0) }},
		{"local", func() error { return increment(w.Local()) }},
		{"slice", func() error { return increment(buf) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				check(c.call())
			}
		})
	}
	check(errors.Join(w.UnlockAll(), structs.UnlockAll(), w.Free(), structs.Free()))
}
