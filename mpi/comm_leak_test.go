package mpi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A footprint is what this process holds. shared is the size of its shared mappings.
type footprint struct{ heap, shared, files, goroutines int }

func measureFootprint() footprint {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	f := footprint{heap: int(stats.HeapAlloc), files: len(made(os.ReadDir("/proc/self/fd"))), goroutines: runtime.NumGoroutine()}
	for line := range strings.Lines(string(made(os.ReadFile("/proc/self/maps")))) {
		var from, to uint64
		var mode string
		made(fmt.Sscanf(line, "%x-%x %s", &from, &to, &mode))
		if strings.HasSuffix(mode, "s") {
			f.shared += int(to - from)
		}
	}
	return f
}

// segmentBytes returns the memory of the segments that this process has open. They
// have no names any more. Their mappings can be larger, for alignment.
func segmentBytes() (total int) {
	for _, fd := range made(filepath.Glob("/proc/self/fd/*")) {
		var stat unix.Stat_t
		if unix.Stat(fd, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG && stat.Nlink == 0 {
			total += int(stat.Blocks) * 512
		}
	}
	return total
}

// derive makes a communicator of all ranks in one of five ways.
func derive(world *mpi.Comm, way int) *mpi.Comm {
	switch way % 5 {
	case 0:
		return made(world.Split(0, 0))
	case 1:
		c, request := world.Idup()
		made(request.Wait())
		return c
	case 2:
		return made(world.CreateCart([]int{world.Size()}, nil))
	case 3:
		return made(world.CreateGroup(world.Group(), 0))
	}
	return made(world.Dup())
}

// busyCalls is enough collectives for a communicator to ask for shared memory.
const busyCalls = 18

func requireSums(t *testing.T, c *mpi.Comm, i, calls int) {
	for range calls {
		sum := []int{i}
		require.NoError(t, mpi.Allreduce(c, sum, sum, mpi.Sum))
		require.Equal(t, i*c.Size(), sum[0])
	}
}

func TestFreedCommunicatorsLeaveNothing(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		key := mpi.NewAttrKey[int](nil, nil)
		churn := func(n int) footprint {
			for i := range n {
				c := derive(world, i*5/n) // in long runs, which let a rank get ahead if it can
				if i%(n/20) == 0 {
					require.NoError(t, key.Set(c, i))
					requireSums(t, c, i, 1)
				}
				require.NoError(t, c.Free())
			}
			require.NoError(t, world.Barrier())
			return measureFootprint()
		}
		before, after := churn(sized(2000, 100)), churn(sized(100_000, 5000))
		assert.Less(t, after.heap-before.heap, 100_000, "a byte for each communicator")
		assert.LessOrEqual(t, after.shared, before.shared)
		assert.LessOrEqual(t, after.files, before.files)
		// A timer or a peer's question has a goroutine for a moment.
		for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before.goroutines; time.Sleep(time.Millisecond) {
			require.True(t, time.Now().Before(deadline), "%d goroutines, after %d", runtime.NumGoroutine(), before.goroutines)
		}
	})
}

func TestManyLiveCommunicatorsFitInSharedMemory(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		transport, mapped := segmentBytes(), sharedBytes(t)
		comms := make([]*mpi.Comm, sized(2000, 100))
		for i := range comms {
			comms[i] = derive(world, i)
			requireSums(t, comms[i], i, busyCalls)
		}
		for i, c := range comms {
			requireSums(t, c, i, 1)
		}
		if taken := sharedBytes(t) - mapped; world.Rank() == 0 { // which made the transport's segment
			assert.Positive(t, taken, "no communicator took shared memory")
			onHugePages := (transport + 2<<20 - 1) &^ (2<<20 - 1)
			assert.LessOrEqual(t, (taken+onHugePages)/world.Size(), 4<<20)
		}
		for _, c := range comms {
			require.NoError(t, c.Free())
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"), mpitest.Set("hugepages", "off"))
}
