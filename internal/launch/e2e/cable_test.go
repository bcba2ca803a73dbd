package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// A cable joins two hosts, which are namespaces that the test makes. Every
// packet between them passes through the test.
type cable struct {
	enter [2][]string // for each host, what goes before a command to run it there

	mu       sync.Mutex
	captured []byte
}

var cableAddrs = [2]string{"192.0.2.1", "192.0.2.2"}

// newCable lets alter, unless it is nil, change the packets that a host sends.
func newCable(t *testing.T, alter func(from int, packet []byte)) *cable {
	testenv.Root(t, "make namespaces")
	ip, nsenter := testenv.Program(t, "ip"), testenv.Program(t, "nsenter")
	c := new(cable)
	var plugs [2]*os.File
	for i := range plugs {
		made := make(chan error)
		go func() {
			runtime.LockOSThread() // for good: the thread holds the namespaces, and ends with the test
			path := fmt.Sprintf("/proc/%d/task/%d/ns/", os.Getpid(), unix.Gettid())
			c.enter[i] = []string{nsenter, "--net=" + path + "net", "--uts=" + path + "uts"}
			var err error
			plugs[i], err = becomeHost(ip, i)
			made <- err
			<-t.Context().Done()
		}()
		if err := <-made; errors.Is(err, unix.EPERM) {
			testenv.Missing(t, "needs to make namespaces and capture packets: %v", err)
		} else {
			require.NoError(t, err)
		}
		t.Cleanup(func() { plugs[i].Close() })
	}
	for from := range plugs {
		go func() {
			for buffer := make([]byte, 1<<17); ; {
				n, err := plugs[from].Read(buffer)
				if err != nil {
					return
				}
				c.mu.Lock()
				c.captured = append(c.captured, buffer[:n]...)
				c.mu.Unlock()
				if alter != nil {
					alter(from, buffer[:n])
				}
				_, _ = plugs[1-from].Write(buffer[:n]) // TCP repeats what is lost
			}
		}()
	}
	return c
}

// becomeHost moves the calling thread to new namespaces, and returns a packet
// socket on the far end of their one interface.
func becomeHost(ip string, i int) (*os.File, error) {
	if err := unix.Unshare(unix.CLONE_NEWNET | unix.CLONE_NEWUTS); err != nil {
		return nil, err
	}
	if err := unix.Sethostname(fmt.Append(nil, "host", i)); err != nil {
		return nil, err
	}
	setUp := exec.Command(ip, "-batch", "-")
	setUp.Stdin = strings.NewReader("link set lo up\nlink add eth0 type veth peer name plug\nlink set plug up\n" +
		"addr add " + cableAddrs[i] + "/24 dev eth0\nlink set eth0 up\n")
	if output, err := setUp.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	plug, err := net.InterfaceByName("plug")
	if err != nil {
		return nil, err
	}
	fd, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "plug"), errors.Join(
		// With this header packets pass unsegmented, and their checksums go unchecked.
		unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_VNET_HDR, 1),
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUFFORCE, 16<<20),
		unix.Bind(fd, &unix.SockaddrLinklayer{Protocol: bits.ReverseBytes16(unix.ETH_P_ALL), Ifindex: plug.Index}))
}

// shows reports whether a packet so far has held text.
func (c *cable) shows(text string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return bytes.Contains(c.captured, []byte(text))
}
