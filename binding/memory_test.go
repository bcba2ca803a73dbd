package binding_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// usableNode returns a node whose memory the test may use.
func usableNode(t *testing.T) int {
	if err := binding.ProbeNUMA(); err != nil {
		testenv.Missing(t, "needs NUMA policy: %v", err)
	}
	page := pages(t, 1)
	page[0] = 1
	node, err := binding.PageNode(page)
	require.NoError(t, err)
	return node
}

func pages(t *testing.T, n int) []byte {
	m, err := mmap.MapRegion(nil, n*os.Getpagesize(), mmap.RDWR, mmap.ANON, 0)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.Unmap()) })
	return m
}

func TestBindMemory(t *testing.T) {
	node := usableNode(t)
	for mode, word := range map[binding.Mode]string{binding.Bind: "bind", binding.Preferred: "prefer", binding.Interleave: "interleave"} {
		b := pages(t, 3)
		require.NoError(t, binding.BindMemory(b, binding.Policy{Mode: mode, Nodes: []int{node}}))
		maps, err := os.ReadFile("/proc/self/numa_maps")
		require.NoError(t, err)
		assert.Contains(t, string(maps), fmt.Sprintf("%p %s:%d ", b, word, node)[len("0x"):])

		last := b[len(b)-1:]
		_, err = binding.PageNode(last)
		assert.ErrorIs(t, err, binding.ErrNoPage)
		last[0] = 1
		got, err := binding.PageNode(last)
		require.NoError(t, err)
		assert.Equal(t, node, got)
	}
}

func TestThreadPolicy(t *testing.T) {
	nodes := []int{usableNode(t)}
	runtime.LockOSThread() // the thread ends with the test
	for _, p := range []binding.Policy{
		{Mode: binding.Bind, Nodes: nodes}, {Mode: binding.Preferred, Nodes: nodes}, {Mode: binding.Interleave, Nodes: nodes},
		{Mode: binding.Local}, {},
	} {
		require.NoError(t, binding.SetThreadPolicy(p))
		got, err := binding.ThreadPolicy()
		require.NoError(t, err)
		assert.Equal(t, p, got)
	}
}

func TestBadPolicies(t *testing.T) {
	node, b := usableNode(t), pages(t, 1)
	for want, p := range map[string]binding.Policy{
		"NUMA node 1023 is absent": {Mode: binding.Bind, Nodes: []int{node, 1023}},
		"NUMA node -1 is absent":   {Mode: binding.Preferred, Nodes: []int{-1}},
		"at least one node":        {Mode: binding.Interleave},
		"takes one node":           {Mode: binding.Preferred},
		"take no nodes":            {Nodes: []int{node}},
		"unknown":                  {Mode: 99},
	} {
		assert.ErrorContains(t, binding.BindMemory(b, p), want)
		assert.ErrorContains(t, binding.SetThreadPolicy(p), want)
	}
	assert.ErrorContains(t, binding.BindMemory(b[1:], binding.Policy{}), "page boundary")
	assert.NoError(t, binding.BindMemory(nil, binding.Policy{}))
	_, err := binding.PageNode(nil)
	assert.ErrorContains(t, err, "empty")
}

// A filter cannot be lifted, so each case runs in a process of its own.
func TestUnderSeccomp(t *testing.T) {
	refused := func(errno unix.Errno, reason error, remedy string) func(*testing.T) {
		return func(t *testing.T) {
			require.NoError(t, testenv.Deny(errno, unix.SYS_MBIND, unix.SYS_GET_MEMPOLICY, unix.SYS_SET_MEMPOLICY, unix.SYS_MOVE_PAGES))
			_, pageErr := binding.PageNode(pages(t, 1))
			for _, err := range []error{binding.ProbeNUMA(), pageErr, binding.BindMemory(pages(t, 1), binding.Policy{})} {
				assert.ErrorIs(t, err, reason)
				assert.ErrorContains(t, err, remedy)
			}
		}
	}
	const variable = "BINDING_TEST_FILTERED"
	for name, body := range map[string]func(*testing.T){
		"forbidden": refused(unix.EPERM, os.ErrPermission, "--cap-add SYS_NICE"),
		"absent":    refused(unix.ENOSYS, errors.ErrUnsupported, "CONFIG_NUMA"),
		"only_move_pages_forbidden": func(t *testing.T) {
			node, b := usableNode(t), pages(t, 1)
			require.NoError(t, testenv.Deny(unix.EPERM, unix.SYS_MOVE_PAGES))
			require.NoError(t, binding.BindMemory(b, binding.Policy{Mode: binding.Bind, Nodes: []int{node}}))
			got, err := binding.PageNode(b)
			require.NoError(t, err)
			assert.Equal(t, node, got)
		},
	} {
		t.Run(name, func(t *testing.T) {
			if os.Getenv(variable) != "" {
				body(t)
				return
			}
			t.Parallel()
			child := exec.Command(os.Args[0], "-test.run=^TestUnderSeccomp$/^"+name+"$")
			child.Env = append(os.Environ(), variable+"=1", "GORACE=atexit_sleep_ms=0")
			output, err := child.CombinedOutput()
			require.NoError(t, err, "%s", output)
		})
	}
}
