package wire

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A Poller serves sockets without Go's network poller, which starves while a
// goroutine spins, and wakes a thread for every packet.
//
// Its owner makes one call at a time, except that Watch, Await and Interrupt
// are safe from any goroutine until Close.
type Poller struct {
	sockets int // an epoll instance that holds every socket
	// sleeper is an epoll instance that holds sockets, one shot at a time, and
	// alarm. A thread that slept on sockets itself would be woken by every packet.
	sleeper  int
	alarm    int // an eventfd
	watching atomic.Bool

	byFD   []*Socket
	events [64]unix.EpollEvent
}

// NewPoller returns a poller with no sockets.
func NewPoller() (*Poller, error) {
	p := new(Poller)
	var errs [3]error
	p.sockets, errs[0] = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	p.sleeper, errs[1] = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	p.alarm, errs[2] = unix.Eventfd(0, unix.EFD_CLOEXEC)
	err := cmp.Or(errs[0], errs[1], errs[2],
		unix.EpollCtl(p.sleeper, unix.EPOLL_CTL_ADD, p.sockets, &unix.EpollEvent{Events: unix.EPOLLONESHOT}),
		unix.EpollCtl(p.sleeper, unix.EPOLL_CTL_ADD, p.alarm, &unix.EpollEvent{Events: unix.EPOLLIN}))
	if err != nil {
		p.Close()
		return nil, fmt.Errorf("creating an epoll instance: %w", err)
	}
	return p, nil
}

// Adopt takes conn away from Go's network poller, and closes it in any case.
// Poll calls serve whenever the socket has bytes, wanted room, or an error.
func (p *Poller) Adopt(conn *Conn, serve func()) (*Socket, error) {
	defer conn.Close()
	if conn.in != nil && conn.in.ready() {
		return nil, errors.New("a record was read only in part")
	}
	raw, err := conn.tcp().SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &Socket{poller: p, serve: serve, in: conn.in, out: conn.out, events: unix.EPOLLIN | unix.EPOLLRDHUP}
	var errDup error
	err = raw.Control(func(fd uintptr) { s.fd, errDup = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, errDup); err != nil {
		return nil, fmt.Errorf("duplicating a socket: %w", err)
	}
	if err := unix.EpollCtl(p.sockets, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: s.events, Fd: int32(s.fd)}); err != nil {
		unix.Close(s.fd)
		return nil, fmt.Errorf("adding a socket to epoll: %w", err)
	}
	if overLoopback(conn.tcp()) {
		// Within a node nothing congests, and an algorithm that paces, such as
		// BBR, only delays. Where this is refused the default still works.
		_ = unix.SetsockoptString(s.fd, unix.IPPROTO_TCP, unix.TCP_CONGESTION, "reno")
	}
	if missing := s.fd + 1 - len(p.byFD); missing > 0 {
		p.byFD = append(p.byFD, make([]*Socket, missing)...)
	}
	p.byFD[s.fd] = s
	return s, nil
}

// Poll serves the sockets that are ready, and reports whether any was.
func (p *Poller) Poll() bool {
	events := ready(p.sockets, p.events[:])
	for _, event := range events {
		if s := p.byFD[event.Fd]; s != nil { // serving one socket may close another
			s.hungUp = event.Events&(unix.EPOLLRDHUP|unix.EPOLLHUP|unix.EPOLLERR) != 0
			s.serve()
		}
	}
	return len(events) > 0
}

// Watch makes Await return, once, as soon as a socket is ready.
func (p *Poller) Watch() {
	if !p.watching.Swap(true) {
		// Changing a registration that exists cannot fail.
		_ = unix.EpollCtl(p.sleeper, unix.EPOLL_CTL_MOD, p.sockets, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
	}
}

// Await blocks its thread for at most timeout, or without limit if that is
// negative. It may return for no reason, and ends any Watch.
func (p *Poller) Await(timeout time.Duration) {
	milliseconds := -1
	if timeout >= 0 {
		milliseconds = int(timeout.Milliseconds())
	}
	var events [1]unix.EpollEvent
	_, _ = unix.EpollWait(p.sleeper, events[:], milliseconds) // only a signal makes it fail
	p.watching.Store(false)
}

// Interrupt makes this and every later Await return at once.
func (p *Poller) Interrupt() {
	_, _ = unix.Write(p.alarm, []byte{0: 1, 7: 0}) // fails only when the counter is full
}

// Close closes the poller and its sockets. No Await may be under way.
func (p *Poller) Close() {
	for _, s := range p.byFD {
		if s != nil {
			s.Close()
		}
	}
	unix.Close(p.sockets)
	unix.Close(p.sleeper)
	unix.Close(p.alarm)
}
