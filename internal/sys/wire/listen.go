package wire

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// admitTimeout is generous because a real peer may be short of CPU, and a
	// silent stray costs only a descriptor meanwhile.
	admitTimeout = 60 * time.Second

	// maxUnproven bounds the descriptors that strays can hold. Past it the
	// oldest goes, so that a flood cannot lock a newcomer out.
	maxUnproven = 512

	// grace is how long a connection is safe from that. All ranks of a large job
	// may call one at once, and must queue rather than push each other out.
	grace = 500 * time.Millisecond

	// acceptPause is the wait after a failed accept, as when descriptors run out.
	acceptPause = 20 * time.Millisecond
)

// PortRange is an inclusive range of TCP ports. The zero value lets the kernel choose.
type PortRange struct{ First, Last uint16 }

// ParsePortRange reads "FIRST-LAST" or one port. The empty text is the zero range.
func ParsePortRange(text string) (PortRange, error) {
	if strings.TrimSpace(text) == "" {
		return PortRange{}, nil
	}
	low, high, isRange := strings.Cut(text, "-")
	if !isRange {
		high = low
	}
	first, errFirst := strconv.ParseUint(strings.TrimSpace(low), 10, 16)
	last, errLast := strconv.ParseUint(strings.TrimSpace(high), 10, 16)
	if errFirst != nil || errLast != nil || first == 0 || first > last {
		return PortRange{}, fmt.Errorf("%q is not a range of ports between 1 and 65535, such as 40000-40100", text)
	}
	return PortRange{uint16(first), uint16(last)}, nil
}

// Listener accepts the connections of those who know the secret, and silently
// drops all others. Handshakes run concurrently, so only a flood delays a peer.
type Listener struct {
	self     Identity
	sockets  []*os.File
	addrs    []netip.AddrPort // of sockets
	admitted chan admitted
	open     context.Context
	close    context.CancelFunc
	workers  sync.WaitGroup

	mu       sync.Mutex
	unproven list.List // of caller, oldest first
}

type caller struct {
	conn    *net.TCPConn
	arrived time.Time
}

type admitted struct {
	conn *Conn
	peer uint64
}

// Listen listens on each of addrs, on any free port of the range. An address
// that the kernel does not offer is left out, as long as another works.
func Listen(self Identity, addrs []netip.Addr, ports PortRange) (*Listener, error) {
	if err := self.check(); err != nil {
		return nil, err
	}
	l := &Listener{self: self, admitted: make(chan admitted)}
	l.open, l.close = context.WithCancel(context.Background())
	unavailable := errors.New("there is no address to listen on")
	for _, addr := range addrs {
		socket, at, err := listenInRange(addr, ports)
		switch {
		case errors.Is(err, unix.EADDRNOTAVAIL), errors.Is(err, unix.EAFNOSUPPORT):
			unavailable = err
		case err != nil:
			l.Close()
			return nil, err
		default:
			l.sockets, l.addrs = append(l.sockets, socket), append(l.addrs, at)
			l.workers.Go(func() { l.serve(socket) })
		}
	}
	if len(l.sockets) == 0 {
		l.Close()
		return nil, unavailable
	}
	return l, nil
}

func listenInRange(addr netip.Addr, ports PortRange) (*os.File, netip.AddrPort, error) {
	// Go listens with Multipath TCP by default, which no dialler here speaks.
	var config net.ListenConfig
	config.SetMultipathTCP(false)
	// A random start keeps the ranks of a node from contending for the same ports.
	count := int(ports.Last) - int(ports.First) + 1
	start := rand.IntN(count)
	for i := range count {
		port := ports.First + uint16((start+i)%count)
		socket, err := config.Listen(context.Background(), "tcp", netip.AddrPortFrom(addr, port).String())
		if err == nil {
			defer socket.Close()
			file, err := socket.(*net.TCPListener).File()
			at := socket.Addr().(*net.TCPAddr).AddrPort()
			return file, netip.AddrPortFrom(at.Addr().Unmap(), at.Port()), err
		}
		if !errors.Is(err, unix.EADDRINUSE) || ports == (PortRange{}) {
			return nil, netip.AddrPort{}, err
		}
	}
	return nil, netip.AddrPort{}, fmt.Errorf("no port from %d to %d is free on %v; each process of a node needs its own: %w",
		ports.First, ports.Last, addr, unix.EADDRINUSE)
}

// Addrs returns where the listener can be dialled, in the order given to Listen.
func (l *Listener) Addrs() []netip.AddrPort { return slices.Clone(l.addrs) }

// Accept returns the next proven connection and its dialler's id. Its only
// error is net.ErrClosed.
func (l *Listener) Accept() (conn *Conn, peer uint64, err error) {
	select {
	case a := <-l.admitted:
		return a.conn, a.peer, nil
	case <-l.open.Done():
		return nil, 0, net.ErrClosed
	}
}

// Close closes the ports, and every connection that Accept has not returned.
func (l *Listener) Close() {
	l.close()
	for _, socket := range l.sockets {
		socket.Close()
	}
	l.workers.Wait()
}

func (l *Listener) serve(socket *os.File) {
	for {
		conn, err := accept(socket)
		if errors.Is(err, os.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(acceptPause)
			continue
		}
		entry := l.enlist(conn)
		for ; entry == nil; entry = l.enlist(conn) { // Close empties the list
			time.Sleep(time.Millisecond)
		}
		l.workers.Go(func() { l.vet(conn, entry) })
	}
}

// enlist adds conn to the unproven, or returns nil if there is no room yet.
func (l *Listener) enlist(conn *net.TCPConn) *list.Element {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.unproven.Len() == maxUnproven {
		oldest := l.unproven.Front()
		if time.Since(oldest.Value.(caller).arrived) < grace {
			return nil
		}
		l.unproven.Remove(oldest).(caller).conn.Close()
	}
	return l.unproven.PushBack(caller{conn, time.Now()})
}

func (l *Listener) vet(conn *net.TCPConn, entry *list.Element) {
	ctx, cancel := context.WithTimeout(l.open, admitTimeout)
	defer cancel()
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	h, err := challenge(conn, l.self, l.self.terms(conn))
	// It leaves the list before the answer, after which the dialler would not try again.
	l.mu.Lock()
	l.unproven.Remove(entry)
	l.mu.Unlock()
	var secured *Conn
	if err == nil {
		secured, err = h.confirm(conn)
	}
	if spare() && err == nil {
		select {
		case l.admitted <- admitted{secured, h.dialler}:
			return
		case <-l.open.Done():
		}
	}
	conn.Close()
}
