package datatype

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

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

// BenchmarkPipeline sends every 8th of 262,144 float64 to another core through a
// ring of cells, and back. It reports the time one way.
func BenchmarkPipeline(b *testing.B) {
	if runtime.GOMAXPROCS(0) < 2 {
		b.Log("both sides spin, so this needs two processors")
		return
	}
	const cells = 8
	vector := must(Vector(32768, 1, 8, Basic(Float64)))
	for _, cellSize := range []int{4 << 10, 8 << 10, 16 << 10, 32 << 10} {
		buffers, ring := [2]Buffer{filled(1, vector), filled(1, vector)}, make([]byte, cells*cellSize)
		b.Run(fmt.Sprint(cellSize), func(b *testing.B) {
			var turns [cells]struct {
				atomic.Int64 // even while the cell is free, odd while it is full
				_            [120]byte
			}
			var sides sync.WaitGroup
			for side := range buffers {
				sides.Go(func() {
					n := 0
					for message := range b.N {
						receiving := int64(message+side) & 1
						for offset := 0; offset < vector.Size(); offset, n = offset+cellSize, n+1 {
							turn, cell := &turns[n%cells], ring[n%cells*cellSize:][:cellSize]
							mine := int64(n/cells*2) + receiving
							for turn.Load() != mine {
							}
							if receiving == 1 {
								buffers[side].Unpack(cell, offset)
							} else {
								buffers[side].Pack(cell, offset)
							}
							turn.Store(mine + 1)
						}
					}
				})
			}
			sides.Wait()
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
	for range b.N {
		if _, err := Of[padded](); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkContiguous(b *testing.B) {
	buffer := filled(8, Basic(Float64))
	for range b.N {
		if mem, _ := buffer.Contiguous(); len(mem) != 64 {
			b.Fatal("not contiguous")
		}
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
