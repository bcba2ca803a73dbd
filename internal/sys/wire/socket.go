package wire

import (
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// maxCopy bounds one system call, during which the garbage collector cannot
// stop the caller and no other socket is served.
const maxCopy = 1 << 20

// A Socket is a connection whose calls never block. Read may run concurrently
// with the methods that write; nothing else may.
type Socket struct {
	poller *Poller
	fd     int
	serve  func()
	hungUp bool

	backlog []byte        // queued, and not yet taken by the kernel
	events  uint32        // what the poller watches for
	broken  atomic.Uint32 // the errno that ended writing; Read reports it
}

// Read reads what has arrived into p, which is not empty: possibly nothing.
// An orderly end is io.EOF.
func (s *Socket) Read(p []byte) (int, error) {
	n, errno := receive(s.fd, p[:min(len(p), maxCopy)])
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, nil
	case errno != 0:
		return 0, os.NewSyscallError("recv", errno)
	case n > 0:
		return n, nil
	case s.broken.Load() != 0:
		return 0, os.NewSyscallError("send", unix.Errno(s.broken.Load()))
	}
	return 0, io.EOF
}

// Queue copies p to the backlog, for the next Flush.
func (s *Socket) Queue(p []byte) { s.backlog = append(s.backlog, p...) }

// Backlog returns the number of queued bytes.
func (s *Socket) Backlog() int { return len(s.backlog) }

// Flush writes what it can of the backlog and then of body, and returns how
// much of body that was. If anything is left, the poller serves the socket
// when there is room.
//
// A failure shows in Read, after whatever the peer had sent: only that tells
// whether the peer left in good order. Meanwhile, writes are dropped.
func (s *Socket) Flush(body []byte) int {
	n := 0
	if total := len(s.backlog) + len(body); total > 0 {
		var errno unix.Errno
		switch n, errno = transmit(s.fd, s.backlog, body[:min(len(body), maxCopy)]); errno {
		case 0:
		case unix.EAGAIN, unix.EINTR:
			n = 0
		default:
			s.broken.CompareAndSwap(0, uint32(errno))
			_ = unix.Shutdown(s.fd, unix.SHUT_RDWR) // fails if the kernel has already ended it
			n = total
		}
	}
	queued := min(n, len(s.backlog))
	s.backlog = s.backlog[:copy(s.backlog, s.backlog[queued:])]
	n -= queued
	s.watch(unix.EPOLLOUT, len(s.backlog) > 0 || n < len(body))
	return n
}

// Pause stops or resumes the serving of the socket for its unread bytes.
func (s *Socket) Pause(paused bool) { s.watch(unix.EPOLLIN, !paused) }

// HungUp reports whether the poller has seen the peer close. It keeps serving
// such a socket even if paused.
func (s *Socket) HungUp() bool { return s.hungUp }

func (s *Socket) watch(event uint32, on bool) {
	if (s.events&event != 0) != on {
		s.events ^= event
		// Changing a registration that exists cannot fail.
		_ = unix.EpollCtl(s.poller.sockets, unix.EPOLL_CTL_MOD, s.fd, &unix.EpollEvent{Events: s.events, Fd: int32(s.fd)})
	}
}

// Delivered reports whether the peer's kernel has all that was written, so
// that closing can lose none of it.
func (s *Socket) Delivered() bool {
	unacknowledged, err := unix.IoctlGetInt(s.fd, unix.SIOCOUTQ)
	return len(s.backlog) == 0 && (err != nil || unacknowledged == 0)
}

// Close closes the socket, once. It counts as a call of the poller.
func (s *Socket) Close() {
	// A child between fork and exec holds the descriptor too, and would keep it registered.
	_ = unix.EpollCtl(s.poller.sockets, unix.EPOLL_CTL_DEL, s.fd, nil)
	s.poller.byFD[s.fd] = nil
	unix.Close(s.fd)
	s.fd = -1
}
