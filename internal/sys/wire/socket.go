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

	in  *opener // nil, like out, if the connection is clear
	out *sealer

	backlog []byte        // queued, and not yet sealed or taken by the kernel
	events  uint32        // what the poller watches for
	broken  atomic.Uint32 // the errno that ended writing; Read reports it
}

// Read reads what has arrived into p, which is not empty: possibly nothing.
// The end is io.EOF, which anybody on the path can bring about, so a protocol
// needs a goodbye of its own. After ErrTampered, p may have been overwritten.
func (s *Socket) Read(p []byte) (int, error) {
	if s.in == nil {
		return s.receive(p)
	}
	if !s.in.ready() {
		n, err := s.receive(s.in.room())
		if n == 0 {
			return 0, err
		}
		s.in.end += n
	}
	return s.in.read(p)
}

// Encrypted reports whether the bytes travel in records.
func (s *Socket) Encrypted() bool { return s.in != nil }

// Buffered reports whether Read has something that the kernel no longer holds.
// The poller does not serve the socket for that, so its owner must read on.
func (s *Socket) Buffered() bool { return s.in != nil && s.in.ready() }

func (s *Socket) receive(p []byte) (int, error) {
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
func (s *Socket) Backlog() int {
	if s.out != nil {
		return len(s.backlog) + len(s.out.records)
	}
	return len(s.backlog)
}

// Flush writes what it can of the backlog and then of body, and returns how
// much of body it took. If anything is left, the poller serves the socket
// when there is room.
//
// A failure shows in Read, after whatever the peer had sent: only that tells
// whether the peer left in good order. Meanwhile, writes are dropped.
func (s *Socket) Flush(body []byte) (n int) {
	if s.out == nil {
		n = s.transmit(&s.backlog, body)
	} else {
		n = s.sealAndTransmit(body[:min(len(body), maxCopy)])
	}
	s.watch(unix.EPOLLOUT, s.Backlog() > 0 || n < len(body))
	return n
}

// sealAndTransmit writes each record of body as soon as it is sealed, so that
// the peer opens one while the next is being sealed.
func (s *Socket) sealAndTransmit(body []byte) (n int) {
	out := s.out
	s.transmit(&out.records, nil)
	for len(out.records) == 0 && len(s.backlog)+len(body) > n {
		for rest := s.backlog; len(rest) > 0; {
			rest = rest[out.sealSome(rest):]
		}
		s.backlog = s.backlog[:0]
		n += out.sealSome(body[n:])
		s.transmit(&out.records, nil)
	}
	return n
}

// transmit writes from queue and then from body. It takes what has left off the
// queue, and returns how much of body has.
func (s *Socket) transmit(queue *[]byte, body []byte) int {
	head := *queue
	total := len(head) + len(body)
	if total == 0 {
		return 0
	}
	n, errno := transmit(s.fd, head, body[:min(len(body), maxCopy)])
	switch errno {
	case 0:
	case unix.EAGAIN, unix.EINTR:
		return 0
	default:
		s.broken.CompareAndSwap(0, uint32(errno))
		_ = unix.Shutdown(s.fd, unix.SHUT_RDWR) // fails if the kernel has already ended it
		n = total
	}
	queued := min(n, len(head))
	*queue = head[:copy(head, head[queued:])]
	return n - queued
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
	return s.Backlog() == 0 && (err != nil || unacknowledged == 0)
}

// Close closes the socket, once. It counts as a call of the poller.
func (s *Socket) Close() {
	// A child between fork and exec holds the descriptor too, and would keep it registered.
	_ = unix.EpollCtl(s.poller.sockets, unix.EPOLL_CTL_DEL, s.fd, nil)
	s.poller.byFD[s.fd] = nil
	unix.Close(s.fd)
	s.fd = -1
}
