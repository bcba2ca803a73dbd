package e2e

import (
	"bytes"
	"encoding/binary"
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
	streams  map[flow]*stream
}

// A flow is one direction of a TCP connection.
type flow struct {
	from  int
	ports [4]byte
}

// A stream is a flow's bytes, however the load has cut them into packets.
type stream struct {
	start uint32 // the sequence number of the first
	bytes []byte
}

var cableAddrs = [2]string{"192.0.2.1", "192.0.2.2"}

// newCable lets alter, unless it is nil, change what a host sends, from an offset in its stream on.
func newCable(t *testing.T, alter func(from, offset int, payload []byte)) *cable {
	testenv.Root(t, "make namespaces")
	ip, nsenter := testenv.Program(t, "ip"), testenv.Program(t, "nsenter")
	c := &cable{streams: map[flow]*stream{}}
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
				if offset, payload := c.capture(from, buffer[:n]); alter != nil {
					alter(from, offset, payload)
				}
				_, _ = plugs[1-from].Write(buffer[:n]) // TCP repeats what is lost
			}
		}()
	}
	return c
}

// capture keeps a packet. If that is TCP's, it returns the payload and its place in the stream.
func (c *cable) capture(from int, packet []byte) (offset int, payload []byte) {
	const virtio, ethernet, syn = 10, 14, 2
	c.mu.Lock()
	defer c.mu.Unlock()
	c.captured = append(c.captured, packet...)
	ip := packet[virtio+ethernet:]
	if binary.BigEndian.Uint16(packet[virtio+ethernet-2:]) != unix.ETH_P_IP || ip[9] != unix.IPPROTO_TCP {
		return 0, nil
	}
	tcp := ip[ip[0]&15*4:]
	f, sequence := flow{from, [4]byte(tcp)}, binary.BigEndian.Uint32(tcp[4:])
	if tcp[13]&syn != 0 {
		c.streams[f] = &stream{start: sequence + 1}
	}
	s, payload := c.streams[f], tcp[tcp[12]>>4*4:]
	if s == nil || len(payload) == 0 {
		return 0, nil
	}
	offset = int(sequence - s.start)
	s.bytes = append(s.bytes, make([]byte, max(offset+len(payload)-len(s.bytes), 0))...)
	copy(s.bytes[offset:], payload)
	return offset, payload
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
	// The hosts know each other, since ARP would give up on a test that is held up for three seconds.
	setUp.Stdin = strings.NewReader(fmt.Sprintf("link set lo up\nlink add eth0 address 02:00:00:00:00:0%d type veth peer name plug\nlink set plug up\n"+
		"addr add %s/24 dev eth0\nlink set eth0 up\nneigh add %s lladdr 02:00:00:00:00:0%d dev eth0\n", i, cableAddrs[i], cableAddrs[1-i], 1-i))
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

// shows reports whether a packet or a stream so far has held text.
func (c *cable) shows(text string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.streams {
		if bytes.Contains(s.bytes, []byte(text)) {
			return true
		}
	}
	return bytes.Contains(c.captured, []byte(text))
}
