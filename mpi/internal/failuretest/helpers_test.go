package failuretest

import (
	"os"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A placement says where ranks lie, and what joins them.
type placement struct {
	name, btl string
	nodes     []int
}

var placements = []placement{
	{"sm", "sm", []int{0}},
	{"tcp", "tcp", []int{0}},
	{"rdma", "rdma", []int{0}},
	{"sm+tcp", "sm,tcp", []int{0, 0, 1}},
	{"sm+rdma", "sm,rdma", []int{0, 1}},
}

func (p placement) run(t *testing.T, n int, body func(*testing.T, *mpi.Comm), opts ...mpitest.Option) {
	t.Helper()
	opts = append(opts, mpitest.AllowLeftovers()) // a death strands what was under way
	mpitest.Run(t, n, body, append(opts, mpitest.Set("on_failure", "continue"), mpitest.Set("btl", p.btl), mpitest.Nodes(p.nodes...))...)
}

// everywhere runs a job over each transport.
func everywhere(t *testing.T, n int, body func(*testing.T, *mpi.Comm)) {
	for _, p := range placements[:3] {
		t.Run(p.name, func(t *testing.T) { p.run(t, n, body) })
	}
}

func die() {
	_ = unix.Kill(os.Getpid(), unix.SIGKILL)
	select {}
}

// dieIn has the kernel kill this process after a while, at whatever instruction.
func dieIn(t *testing.T, d time.Duration) (spare func()) {
	event := struct {
		value  uintptr
		signal int32
		_      [52]byte
	}{signal: int32(unix.SIGKILL)}
	var timer int32
	_, _, errno := unix.Syscall(unix.SYS_TIMER_CREATE, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer)))
	require.Zero(t, errno)
	when := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(d) + 1)}
	_, _, errno = unix.Syscall6(unix.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&when)), 0, 0, 0)
	require.Zero(t, errno)
	return func() { _, _, _ = unix.Syscall(unix.SYS_TIMER_DELETE, uintptr(timer), 0, 0) }
}

// lose ends a rank once all have come so far, and returns when this one knows of it.
func lose(t *testing.T, c *mpi.Comm, rank int) {
	_, err := c.Agree(0)
	require.NoError(t, err)
	if c.Rank() == rank {
		die()
	}
	for !slices.Contains(c.Failed(), rank) {
		time.Sleep(time.Millisecond)
	}
}

// meet is a barrier of the living.
func meet(t *testing.T, c *mpi.Comm) {
	_, err := c.Agree(0)
	require.NoError(t, err)
}

func errOf[T any](_ T, err error) error { return err }
