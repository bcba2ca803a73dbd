package net_test

import (
	"bytes"
	"runtime"
	"strconv"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// large is enough to be registered and read, and not copied.
const large = 256 << 10

// sendEach runs a job in which rank 0 sends count buffers, the i-th filled with
// pattern i, by calling pass.
func sendEach(t *testing.T, count int, sender func(t *testing.T, pass func([]byte)), opts ...mpitest.Option) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 1 {
			for i := range count {
				expect(t, world, transporttest.Pattern(uint64(i), large), 0)
			}
			return
		}
		next := uint64(0)
		sender(t, func(buf []byte) {
			copy(buf, transporttest.Pattern(next, large))
			next++
			send(t, world, buf, 1)
		})
	}, append(opts, mpitest.Set("btl", "rdma"))...)
}

func TestOneBufferIsRegisteredOnce(t *testing.T) {
	t.Parallel()
	large := scaled(4<<20, 16)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf := make([]byte, large)
		for i := range byte(100) {
			if world.Rank() == 0 {
				buf[large-1] = i
				send(t, world, buf, 1)
			} else {
				_, err := mpi.Recv(world, buf, 0, 0)
				require.NoError(t, err)
				require.Equal(t, i, buf[large-1])
			}
		}
		assert.Equal(t, mpi.CacheCounters{Registrations: 1, Hits: 99, RegisteredBytes: large}, mpi.RegistrationCache())
		runtime.KeepAlive(buf)
	}, mpitest.Set("btl", "rdma"))
}

func TestCacheIsNeverStale(t *testing.T) {
	t.Parallel()
	const rounds = 6
	sendEach(t, rounds, func(t *testing.T, pass func([]byte)) {
		for range rounds {
			pass(make([]byte, large))
			runtime.GC() // so that the next may get the same address
		}
		assert.Zero(t, mpi.RegistrationCache().Hits)
	})
	sendEach(t, 4, func(t *testing.T, pass func([]byte)) {
		var first *byte
		for i := range uint64(2) {
			buf, err := mpi.AllocMem[byte](large)
			require.NoError(t, err)
			if i == 0 {
				first = &buf[0]
			}
			require.Same(t, first, &buf[0])
			pass(buf)
			pass(buf)
			require.NoError(t, mpi.FreeMem(buf))
			assert.Equal(t, mpi.CacheCounters{Registrations: i + 1, Hits: i + 1}, mpi.RegistrationCache())
		}
	})
	sendEach(t, 2, func(t *testing.T, pass func([]byte)) {
		for range 2 {
			mapping, err := mmap.MapRegion(nil, large, mmap.RDWR, mmap.ANON, 0)
			require.NoError(t, err)
			pass(mapping)
			require.NoError(t, mapping.Unmap())
		}
		assert.Equal(t, mpi.CacheCounters{Registrations: 2}, mpi.RegistrationCache())
	})
}

func TestCacheSettings(t *testing.T) {
	t.Parallel()
	sendEach(t, 7, func(t *testing.T, pass func([]byte)) {
		mem := make([]byte, 4*large)
		for _, i := range []int{0, 1, 0, 2, 0, 3, 1} { // the least recently used goes
			pass(mem[i*large:][:large])
		}
		assert.Equal(t, mpi.CacheCounters{Registrations: 5, Hits: 2, Evictions: 3, RegisteredBytes: 2 * large}, mpi.RegistrationCache())
		runtime.KeepAlive(mem)
	}, mpitest.Set("registration_limit", "576K"))
	sendEach(t, 2, func(t *testing.T, pass func([]byte)) {
		buf := make([]byte, large)
		pass(buf)
		pass(buf)
		assert.Equal(t, mpi.CacheCounters{Registrations: 2}, mpi.RegistrationCache())
	}, mpitest.Set("leave_pinned", "false"))
}

func TestAlltoallvFinishesAtTheLimit(t *testing.T) {
	t.Parallel()
	const ranks = 4
	limit := scaled(3<<20, 8)
	size := func(from, to int) int { return scaled(1<<20+(from+2*to)*300_001, 8) }
	mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
		var out, want []byte
		var sendCounts, recvCounts []int
		for me, peer := world.Rank(), 0; peer < ranks; peer++ {
			out = append(out, transporttest.Pattern(uint64(me*ranks+peer), size(me, peer))...)
			want = append(want, transporttest.Pattern(uint64(peer*ranks+me), size(peer, me))...)
			sendCounts, recvCounts = append(sendCounts, size(me, peer)), append(recvCounts, size(peer, me))
		}
		for range 2 {
			in := make([]byte, len(want))
			require.NoError(t, mpi.Alltoallv(world, out, sendCounts, nil, in, recvCounts, nil))
			require.True(t, bytes.Equal(want, in))
		}
		counters := mpi.RegistrationCache()
		assert.LessOrEqual(t, counters.RegisteredBytes, limit)
		assert.NotZero(t, counters.Evictions+counters.Refusals)
	}, mpitest.Set("btl", "rdma"), mpitest.Set("registration_limit", strconv.Itoa(limit)))
}
