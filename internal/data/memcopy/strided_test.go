package memcopy

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// blockMemory returns random bytes that hold exactly count blocks, and the index of the first.
func blockMemory(seed byte, stride, size, count int) (mem []byte, at int) {
	reach := stride * (count - 1)
	mem = make([]byte, max(reach, -reach)+size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(mem)
	return mem, max(-reach, 0)
}

func TestStridedAgreesWithALoopOfCopies(t *testing.T) {
	for size := 1; size <= 70; size++ {
		for _, count := range []int{1, 2, 4, 5, 8, 9, 301} {
			for _, strides := range [][2]int{{size, size + 64}, {size + 67, size}, {size + 64, -size - 1}, {-size - 64, size + 1}, {size + 3, -90}, {size, 0}} {
				dst, dstAt := blockMemory(1, strides[0], size, count)
				src, srcAt := blockMemory(2, strides[1], size, count)
				want := bytes.Clone(dst)
				for i := range count {
					copy(want[dstAt+i*strides[0]:], src[srcAt+i*strides[1]:][:size])
				}
				Strided(dst, dstAt, strides[0], src, srcAt, strides[1], size, count)
				require.True(t, bytes.Equal(want, dst), "%d blocks of %d bytes, strides %v", count, size, strides)
			}
		}
	}
}

func TestListedAgreesWithALoopOfCopies(t *testing.T) {
	var runs []Run
	span, total := 0, 0
	for size := 1; size <= 70; size++ {
		runs = append(runs, Run{span, size})
		span, total = span+size+size%3, total+size
	}
	for _, packed := range [][2]bool{{true, false}, {false, true}, {false, false}} {
		dstMem, _ := blockMemory(1, 0, span+5, 1)
		srcMem, _ := blockMemory(2, 0, span+3, 1)
		dst, src := Side{dstMem, 5, packed[0]}, Side{srcMem, 3, packed[1]}
		want, pos := bytes.Clone(dstMem), 0
		for _, r := range runs[:len(runs)-1] {
			at := map[bool]int{true: pos, false: r.Disp}
			copy(want[dst.At+at[dst.Packed]:], srcMem[src.At+at[src.Packed]:][:r.Size])
			pos += r.Size
		}
		require.Equal(t, len(runs)-1, Listed(&dst, &src, runs, total-1), "the last run passes the limit")
		require.Equal(t, want, dstMem)
		require.Equal(t, 1, Listed(&dst, &src, []Run{{0, 1}, {}, {2, 1}}, total), "an empty run stops the copy")
	}
}

func TestStridedAndListedStayOffUnmappedGaps(t *testing.T) {
	const count = 200
	page := os.Getpagesize()
	mem, err := mmap.MapRegion(nil, (2*count+1)*page, mmap.RDWR, mmap.ANON, 0)
	require.NoError(t, err)
	defer func() { require.NoError(t, mem.Unmap()) }()
	for i := 0; i <= count; i++ {
		require.NoError(t, unix.Mprotect(mem[2*i*page:][:page], unix.PROT_NONE))
	}
	for size := 1; size <= 70; size++ {
		for _, at := range []int{page, 2*page - size} {
			want, _ := blockMemory(byte(size), size, size, count)
			got := make([]byte, len(want))
			Strided(mem, at, 2*page, want, 0, size, size, count)
			Strided(got, 0, size, mem, at, 2*page, size, count)
			require.Equal(t, want, got)

			holed, runs := Side{Mem: mem, At: at}, []Run{{0, size}}
			Listed(&holed, &Side{Mem: want, At: size, Packed: true}, runs, size)
			Listed(&Side{Mem: got, Packed: true}, &holed, runs, size)
			require.Equal(t, want[size:2*size], got[:size])
		}
	}
}

func TestBlocksOutsideTheSliceAreRefused(t *testing.T) {
	mem, other := make([]byte, 64), make([]byte, 64)
	for _, c := range []struct{ at, stride, count int }{
		{-1, 8, 1}, {57, 8, 1}, {1, 8, 8}, {55, -8, 8}, {0, 1 << 62, 5}, {0, math.MinInt, 3},
	} {
		require.Panics(t, func() { Strided(mem, c.at, c.stride, other, 0, 8, 8, c.count) }, "%+v", c)
		require.Panics(t, func() { Strided(other, 0, 8, mem, c.at, c.stride, 8, c.count) }, "%+v", c)
	}
	for _, r := range []Run{{-1, 8}, {57, 8}} {
		require.Panics(t, func() { Listed(&Side{Mem: mem}, &Side{Mem: other, Packed: true}, []Run{r}, 8) })
		require.Panics(t, func() { Listed(&Side{Mem: mem, Packed: true}, &Side{Mem: other}, []Run{r}, 8) })
	}
}
