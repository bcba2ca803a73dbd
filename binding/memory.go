package binding

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// A Mode says how a [Policy] uses its nodes.
type Mode int

// The modes have the kernel's values.
const (
	Default    Mode = iota // no nodes; a range follows its thread, a thread the system
	Preferred              // one node; others serve when it is full
	Bind                   // only these nodes, even if they are full
	Interleave             // these nodes in turn, page by page
	Local                  // no nodes; the node of the CPU that first touches the page
)

// A Policy says on which NUMA nodes the kernel puts new pages.
type Policy struct {
	Mode  Mode
	Nodes []int // by the kernel's numbers, which is Object.ID
}

// ErrNoPage is returned by [PageNode] for memory that has no page yet.
var ErrNoPage = errors.New("no page is there yet: write to the memory first")

// Flags of get_mempolicy and mbind.
const (
	flagNode        = 1 << 0
	flagAddress     = 1 << 1
	flagMemsAllowed = 1 << 2
	flagMove        = 1 << 1
)

// ProbeNUMA returns nil if this process may set memory policies. Otherwise the
// error gives the reason and the remedy, and matches [errors.ErrUnsupported]
// or [os.ErrPermission] where one of them is the reason. The answer is cached.
func ProbeNUMA() error { return probeNUMA() }

var probeNUMA = sync.OnceValue(func() error {
	if _, _, err := getMempolicy(nil, flagMemsAllowed); err != nil {
		return explain("get_mempolicy", err)
	}
	// An empty range changes nothing, but meets any filter.
	return explain("mbind", mbind(nil, Default, CPUSet{}, 0))
})

// explain adds the likely cause and the remedy to a NUMA system call's error.
func explain(call string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, unix.ENOSYS):
		return fmt.Errorf("%s: %w: this kernel or sandbox has no NUMA support; use a kernel with CONFIG_NUMA", call, err)
	case errors.Is(err, unix.EPERM):
		return fmt.Errorf("%s: %w: a seccomp filter forbids it, as Docker's does; start the container with --cap-add SYS_NICE", call, err)
	}
	return fmt.Errorf("%s: %w", call, err)
}

// nodeSet checks the policy. The kernel would silently drop nodes that the
// process may not use.
func (p Policy) nodeSet() (CPUSet, error) {
	switch n := len(p.Nodes); {
	case p.Mode < Default || p.Mode > Local:
		return CPUSet{}, fmt.Errorf("unknown memory policy mode %d", p.Mode)
	case (p.Mode == Default || p.Mode == Local) && n != 0:
		return CPUSet{}, errors.New("the memory policies Default and Local take no nodes")
	case p.Mode == Preferred && n != 1:
		return CPUSet{}, fmt.Errorf("the memory policy Preferred takes one node, not %d", n)
	case (p.Mode == Bind || p.Mode == Interleave) && n == 0:
		return CPUSet{}, errors.New("the memory policies Bind and Interleave need at least one node")
	}
	_, allowed, err := getMempolicy(nil, flagMemsAllowed)
	if err != nil {
		return CPUSet{}, explain("get_mempolicy", err)
	}
	for _, node := range p.Nodes {
		if !allowed.Contains(node) {
			return CPUSet{}, fmt.Errorf("NUMA node %d is absent, has no memory or is outside the cpuset; choose from %v", node, allowed)
		}
	}
	return NewCPUSet(p.Nodes...), nil
}

// BindMemory sets the policy of the pages that hold b, which must start on a
// page boundary, as a mapping does. Pages that exist already move, unless
// another process maps them too; so bind shared memory before it is reserved
// or touched.
func BindMemory(b []byte, p Policy) error {
	nodes, err := p.nodeSet()
	if err != nil || len(b) == 0 {
		return err
	}
	if address(b)%uintptr(os.Getpagesize()) != 0 {
		return errors.New("bind memory: the range must start on a page boundary")
	}
	return explain("mbind", mbind(b, p.Mode, nodes, flagMove))
}

// SetThreadPolicy sets the policy for pages that the calling thread touches
// first, and that have no policy of their own. Processes that the thread starts
// inherit it. Call [runtime.LockOSThread] first.
func SetThreadPolicy(p Policy) error {
	nodes, err := p.nodeSet()
	if err != nil {
		return err
	}
	return explain("set_mempolicy", setMempolicy(p.Mode, nodes))
}

// ThreadPolicy returns the calling thread's policy. One that another program
// set may have a mode that this package has no name for.
func ThreadPolicy() (Policy, error) {
	mode, nodes, err := getMempolicy(nil, 0)
	if err != nil {
		return Policy{}, explain("get_mempolicy", err)
	}
	if Mode(mode) == Preferred && nodes.IsEmpty() { // Local, before Linux 5.14
		return Policy{Mode: Local}, nil
	}
	return Policy{Mode(mode), slices.Collect(nodes.All())}, nil
}

// PageNode returns the NUMA node of the page that holds b[0], or [ErrNoPage].
// Where the kernel forbids asking without touching, as in Docker, it reads the
// page in instead of reporting ErrNoPage.
func PageNode(b []byte) (int, error) {
	if len(b) == 0 {
		return 0, errors.New("find a page's node: the slice is empty")
	}
	status, err := pageStatus(b)
	switch {
	case errors.Is(err, unix.EPERM), errors.Is(err, unix.ENOSYS):
		node, _, err := getMempolicy(b, flagNode|flagAddress)
		return node, explain("get_mempolicy", err)
	case err != nil:
		return 0, explain("move_pages", err)
	case status == -int(unix.ENOENT), status == -int(unix.EFAULT): // EFAULT is the zero page
		return 0, ErrNoPage
	case status < 0:
		return 0, explain("move_pages", unix.Errno(-status))
	}
	return status, nil
}
