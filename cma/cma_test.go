package cma

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// needCMA returns this process's id, having checked that CMA reaches it.
func needCMA(t testing.TB) int {
	if err := Probe(Self()); err != nil {
		testenv.Missing(t, "needs CMA: %v", err)
	}
	return os.Getpid()
}

func pattern(n int) []byte {
	buf := make([]byte, n)
	for i := range buf {
		buf[i] = byte(i % 251)
	}
	return buf
}

func anonymous(t *testing.T, size, protection int) mmap.MMap {
	mem, err := mmap.MapRegion(nil, size, protection, mmap.ANON, 0)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, mem.Unmap()) })
	return mem
}

func TestCopiesWithAnotherProcess(t *testing.T) {
	const size = 1 << 20
	if testenv.Role() != "" {
		require.NoError(t, Allow(os.Getppid()))
		source := pattern(size)
		var target [100]byte // would lie on the stack, but for Address
		testenv.Report(fmt.Sprintf("%x %d %d", Self(), Address(source), Address(target[:])))
		growStack(1000)
		testenv.AwaitParent()
		require.True(t, [100]byte(source[1:]) == target)
		return
	}
	needCMA(t)
	if yamaScope() > "1" && os.Geteuid() != 0 {
		testenv.Missing(t, "needs kernel.yama.ptrace_scope below 2")
	}
	child := testenv.Rerun(t, "owner", nil)
	var raw []byte
	var source, target uintptr
	_, err := fmt.Sscanf(child.Next(), "%x %d %d", &raw, &source, &target)
	require.NoError(t, err)
	token := Token(raw)
	require.NoError(t, Probe(token))
	got := make([]byte, size)
	require.NoError(t, Read(token.PID(), got, source))
	require.True(t, bytes.Equal(pattern(size), got))
	require.NoError(t, Write(token.PID(), got[1:101], target))
	child.Wait()
	require.ErrorContains(t, Probe(token), "has ended")
}

func growStack(depth int) byte {
	var frame [1024]byte
	if depth > 0 {
		frame[depth] = growStack(depth - 1)
	}
	return frame[depth/2]
}

// scatter returns pieces of size bytes in all, some empty, with gaps between
// them, and the memory that they lie in.
func scatter(random *rand.Rand, size int) (pieces [][]byte, whole []byte) {
	whole = make([]byte, 4*size+16)
	longest := 1 + 1<<random.IntN(16)
	for at, empty := 0, 0; size > 0 || empty < 2; {
		n := min(size, random.IntN(longest))
		pieces = append(pieces, whole[at:at+n])
		if size -= n; n > 0 {
			at += n + random.IntN(3)
		} else if size == 0 {
			empty++
		}
	}
	return pieces, whole
}

// Short counts come from a kernel that is offered only maxBytes at a time.
func TestVectorsAgainstPlainCopies(t *testing.T) {
	pid := needCMA(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		size := random.IntN(1 << random.IntN(15))
		src, _ := scatter(random, size)
		dst, whole := scatter(random, size)
		data := pattern(size)
		for _, piece := range src {
			data = data[copy(piece, data):]
		}
		data = pattern(size)
		for _, piece := range dst {
			data = data[copy(piece, data):]
		}
		want := slices.Clone(whole)
		clear(whole)

		k, local, remote := reading, dst, src
		if round%2 == 1 {
			k, local, remote = writing, src, dst
		}
		k.maxBytes = []int{37, 1000, maxBytes}[round%3]
		var regions []Region
		for _, piece := range remote {
			regions = append(regions, Region{Address(piece), len(piece)})
		}
		before := slices.Clone(regions)
		require.NoError(t, k.copyVector(pid, local, regions))
		require.True(t, bytes.Equal(want, whole), "round %d", round)
		require.True(t, slices.Equal(before, regions))
		runtime.KeepAlive(remote)
	}
}

func TestShortCounts(t *testing.T) {
	pid := needCMA(t)
	src, there, back := pattern(100_000), make([]byte, 100_000), make([]byte, 100_000)
	read, write := reading, writing
	read.maxBytes, write.maxBytes = 1000, 1000
	require.NoError(t, write.copy(pid, src, Address(there)))
	require.NoError(t, read.copy(pid, back, Address(there)))
	require.True(t, bytes.Equal(src, there) && bytes.Equal(src, back))
}

// The same 16 MiB, many times over, pass the kernel's limit on one call.
func TestMoreThanOneCallMoves(t *testing.T) {
	pid := needCMA(t)
	const piece, pieces = 16 << 20, 128
	src, dst := anonymous(t, piece, mmap.COPY), anonymous(t, piece, mmap.COPY)
	last, tail := pattern(4096), make([]byte, 4096)
	require.NoError(t, ReadVector(pid,
		append(slices.Repeat([][]byte{dst}, pieces), tail),
		append(slices.Repeat([]Region{{Address(src), piece}}, pieces), Region{Address(last), len(last)})))
	require.Equal(t, last, tail)
}

func TestErrors(t *testing.T) {
	pid, page := needCMA(t), os.Getpagesize()
	mem := anonymous(t, 2*page, mmap.COPY)
	require.NoError(t, unix.Mprotect(mem[page:], unix.PROT_NONE))
	buf := make([]byte, 2*page)
	require.ErrorIs(t, Read(pid, buf, Address(mem)), unix.EFAULT, "a fault after some progress")
	require.ErrorIs(t, WriteVector(pid, [][]byte{buf}, []Region{{Address(mem), 2 * page}}), unix.EFAULT)
	for _, wrong := range []int{0, -1, 1<<32 + pid} {
		require.ErrorIs(t, Read(wrong, buf[:1], Address(mem)), unix.ESRCH)
	}
	require.ErrorContains(t, ReadVector(pid, [][]byte{buf}, []Region{{Address(mem), 1}}), "but the regions 1")
	require.ErrorContains(t, ReadVector(pid, nil, []Region{{0, -1}, {0, 1}}), "impossible")
	require.ErrorContains(t, ReadVector(pid, nil, []Region{{0, math.MaxInt}, {0, math.MaxInt}, {0, 2}}), "impossible")
	require.NoError(t, Read(pid, nil, 0))
	require.NoError(t, WriteVector(pid, nil, nil))
}

func TestNoAllocation(t *testing.T) {
	pid := needCMA(t)
	src, dst := pattern(64), make([]byte, 64)
	addr := Address(src)
	buffers, regions := slices.Repeat([][]byte{dst}, 2000), slices.Repeat([]Region{{addr, 64}}, 2000)
	require.Zero(t, testing.AllocsPerRun(100, func() {
		if Read(pid, dst, addr) != nil || Write(pid, dst, addr) != nil ||
			ReadVector(pid, buffers[:2], regions[:2]) != nil || WriteVector(pid, buffers, regions) != nil {
			t.Error("a copy failed")
		}
	}))
	runtime.KeepAlive(src)
}

func TestSeccompRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		deny   func() error
		errno  unix.Errno
		reason string
	}{
		"EPERM":  {func() error { return testenv.DenyCMA(unix.EPERM) }, unix.EPERM, "a seccomp filter forbids"},
		"ENOSYS": {func() error { return testenv.DenyCMA(unix.ENOSYS) }, unix.ENOSYS, "the kernel lacks"},
		"writes": {func() error { return testenv.Deny(unix.EPERM, unix.SYS_PROCESS_VM_WRITEV) }, unix.EPERM, "a seccomp filter forbids"},
	} {
		t.Run(name, func(t *testing.T) {
			needCMA(t)
			if testenv.Role() == "" {
				testenv.Rerun(t, "confined", nil).Wait()
				return
			}
			runtime.LockOSThread() // the filter must reach this thread from another
			done := make(chan error)
			go func() { done <- c.deny() }()
			require.NoError(t, <-done)
			var unavailable *UnavailableError
			require.ErrorAs(t, Probe(Self()), &unavailable)
			require.ErrorIs(t, unavailable, c.errno)
			require.Contains(t, unavailable.Reason, c.reason)
			require.Contains(t, unavailable.Remedy, "seccomp profile")
		})
	}
}

func TestProbeAcrossNamespaces(t *testing.T) {
	for name, attr := range map[string]*syscall.SysProcAttr{
		"user namespace": testenv.OwnUserNamespace(0),
		"PID namespace":  testenv.OwnUserNamespace(unix.CLONE_NEWPID),
	} {
		t.Run(name, func(t *testing.T) {
			needCMA(t)
			if testenv.Role() == "" {
				token := Self()
				testenv.Rerun(t, fmt.Sprintf("%x", token[:]), attr).Wait()
				return
			}
			var raw []byte
			_, err := fmt.Sscanf(testenv.Role(), "%x", &raw)
			require.NoError(t, err)
			require.ErrorContains(t, Probe(Token(raw)), "namespace")
		})
	}
}

// A process of the same program has readable memory at the same address.
func TestProbeLeavesAStrangerAlone(t *testing.T) {
	needCMA(t)
	token := Self()
	token[len(token)-1]++
	require.ErrorContains(t, Probe(token), "another PID namespace")
	require.NoError(t, Probe(Self()))
	require.Error(t, Probe(Token{}))
}

func TestYamaIsNamed(t *testing.T) {
	for scope, want := range map[string]string{"": "not dumpable", "0": "not dumpable", "1": "cma.Allow", "2": "ptrace_scope is 2", "3": "reboot"} {
		require.ErrorContains(t, explain(unix.EPERM, false, scope), want)
	}
}
