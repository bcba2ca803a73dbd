package datatype

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

type padded struct {
	Flag  int8
	Value float64
}

// filled returns a buffer over memory of its own, in which no page is untouched.
func filled(count int, t *Type) Buffer {
	lo, hi, err := t.Span(count)
	if err != nil {
		panic(err)
	}
	mem := make([]byte, hi-lo)
	for i := range mem {
		mem[i] = byte(i)
	}
	return must(NewBuffer(mem, -lo, count, t))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func scattered(blocks int) (blockLens, displs []int) {
	random := rand.New(rand.NewPCG(1, 2))
	for at := 0; len(displs) < blocks; {
		n := 1 + random.IntN(3)
		blockLens, displs = append(blockLens, n), append(displs, at)
		at += n + 1 + random.IntN(3)
	}
	return blockLens, displs
}

// BenchmarkCells moves a whole buffer through a cell, as a transport does.
func BenchmarkCells(b *testing.B) {
	double := Basic(Float64)
	face := func(size ...int) *Type {
		return must(Subarray([]int{130, 130, 130}, size, []int{1, 1, 1}, RowMajor, double))
	}
	blockLens, displs := scattered(100_000)
	type layout struct {
		name   string
		buffer Buffer
	}
	layouts := []layout{
		{"every8th", filled(1, must(Vector(32768, 1, 8, double)))},
		{"padded", filled(100_000, must(Of[padded]()))},
		{"faceX", filled(1, face(128, 128, 1))},
		{"faceY", filled(1, face(128, 1, 128))},
		{"indexed", filled(1, must(Indexed(blockLens, displs, double)))},
		{"indexedBlock", filled(1, must(IndexedBlock(1, displs, double)))},
	}
	for _, size := range []int{1, 2, 4, 16, 24, 32, 64, 128} {
		layouts = append(layouts, layout{fmt.Sprint("block", size), filled(1, must(Vector(4096, size, 2*size, Basic(Byte))))})
	}
	cell := make([]byte, 16<<10)
	for _, l := range layouts {
		b.Run(l.name+"/pack", func(b *testing.B) {
			for b.Loop() {
				for offset := 0; offset < l.buffer.Size(); {
					offset += l.buffer.Pack(cell, offset)
				}
			}
		})
		b.Run(l.name+"/unpack", func(b *testing.B) {
			for b.Loop() {
				for offset := 0; offset < l.buffer.Size(); {
					offset += l.buffer.Unpack(cell, offset)
				}
			}
		})
	}
}

// BenchmarkCopy compares padded structs with the same extent of plain bytes.
func BenchmarkCopy(b *testing.B) {
	for name, t := range map[string]*Type{"padded": must(Of[padded]()), "plain": Basic(Complex128)} {
		dst, src := filled(100_000, t), filled(100_000, t)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Copy(&dst, &src, src.Size())
			}
		})
	}
}

func BenchmarkOf(b *testing.B) {
	for b.Loop() {
		must(Of[padded]())
	}
}

func BenchmarkContiguous(b *testing.B) {
	buffer := filled(8, Basic(Float64))
	for b.Loop() {
		buffer.Contiguous()
	}
}

func BenchmarkBuildIndexed(b *testing.B) {
	blockLens, displs := scattered(100_000)
	for b.Loop() {
		must(Indexed(blockLens, displs, Basic(Float64)))
	}
}

func BenchmarkPackExternal(b *testing.B) {
	buffer := filled(1<<15, Basic(Float64))
	dst := make([]byte, buffer.ExternalSize())
	b.SetBytes(int64(len(dst)))
	for b.Loop() {
		buffer.PackExternal(dst, 0)
	}
}
