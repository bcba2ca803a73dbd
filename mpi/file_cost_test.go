package mpi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// systemCalls counts the reads and writes that this process has made.
func systemCalls() int {
	var ignored, reads, writes int
	made(fmt.Sscanf(string(made(os.ReadFile("/proc/self/io"))), "rchar: %d\nwchar: %d\nsyscr: %d\nsyscw: %d", &ignored, &ignored, &reads, &writes))
	return reads + writes
}

func allocatedBytes() int {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.TotalAlloc)
}

// sievesWrites knows the usual filesystems of temporary folders, and needs Linux 5.14.
func sievesWrites(dir string) bool {
	var stat unix.Statfs_t
	page := made(unix.Mmap(-1, 0, 1, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON))
	return unix.Madvise(page, unix.MADV_POPULATE_WRITE) == nil && unix.Statfs(dir, &stat) == nil &&
		slices.Contains([]int64{unix.TMPFS_MAGIC, unix.EXT4_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC}, stat.Type)
}

// Each rank has 65,536 pieces of the file, and gaps in its buffer.
func TestSmallPiecesOfAFileMoveInBulk(t *testing.T) {
	if _, err := os.ReadFile("/proc/self/io"); err != nil {
		testenv.Missing(t, "needs the kernel's accounting of I/O: %v", err)
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		const pieces, piece = 1 << 16, 64
		f := openFile(t, world, filepath.Join(mpitest.Dir(t), "pieces"), createFile|mpi.FileDeleteOnClose)
		require.NoError(t, f.SetHints(map[string]string{"cb_buffer_size": "262144"}))
		interleave(t, world, f, piece)
		spread := mpi.View(make([]byte, pieces*(piece+1)), 1, made(mpi.Vector(pieces, piece, piece+1, mpi.TypeOf[byte]())))
		calls, memory := systemCalls(), allocatedBytes()
		made(f.WriteAll(spread, 0))
		made(f.ReadAll(spread, 0))
		assert.Less(t, allocatedBytes()-memory, spread.Size()/2, "staged bytes")
		assert.Less(t, int(made(world.Traffic(1-world.Rank())).SentBytes), spread.Size()/100, "bytes in messages")
		made(f.Read(spread, 0))
		assert.Less(t, systemCalls()-calls, pieces/100)

		if sievesWrites(mpitest.Dir(t)) {
			calls = systemCalls()
			made(f.Write(spread, 0))
			assert.Less(t, systemCalls()-calls, pieces/100)
		}

		// Long runs of memory go to the kernel as one vector.
		require.NoError(t, f.SetView(0, mpi.TypeOf[byte](), mpi.TypeOf[byte](), mpi.Native))
		rows := mpi.View(make([]byte, 4<<20), 1, made(mpi.Vector(1000, 2048, 4096, mpi.TypeOf[byte]())))
		calls = systemCalls()
		made(f.Write(rows, 0))
		assert.Less(t, systemCalls()-calls, 100)
		require.NoError(t, f.Close())
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}
