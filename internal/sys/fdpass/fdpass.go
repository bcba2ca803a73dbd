// Package fdpass hands open files to other processes of the same user.
//
// A server listens on an abstract Unix socket, which leaves no file behind and
// is reachable from other PID, user and mount namespaces, though not from
// another network namespace. Both ends check the other's uid. A user namespace
// shows all unmapped users as one, so a request must also quote a secret, which
// is part of the address but not of the socket's public name.
//
// A request is one packet: the secret and a 64-bit id. The reply is one byte,
// with the descriptor attached if the id is on offer.
package fdpass

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// An address is a socket's name followed by the secret, both random text.
const (
	nameLength    = 16
	secretLength  = 26
	requestLength = secretLength + 8
)

// ErrNotOffered means that the server lives but offers nothing under the id.
var ErrNotOffered = errors.New("its owner no longer offers it")

// Server offers files by id. It uses no socket until the first offer, and then
// answers from goroutines of its own. Its methods are safe from any goroutine.
type Server struct {
	address string

	mu       sync.RWMutex // read-held while a descriptor is being sent
	listener *os.File
	offers   map[uint64]*os.File
}

// NewServer returns a server with a fresh address.
func NewServer() *Server {
	return &Server{address: rand.Text()[:nameLength] + rand.Text()[:secretLength]}
}

// Address returns the 42 letters and digits that Fetch needs.
func (s *Server) Address() string { return s.address }

// Offer makes file available under id. It must stay open until Withdraw or Close.
func (s *Server) Offer(id uint64, file *os.File) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listener == nil {
		listener, err := listen(s.address)
		if err != nil {
			return fmt.Errorf("listening on a Unix socket: %w", err)
		}
		s.listener, s.offers = listener, map[uint64]*os.File{}
		go s.accept(listener)
	}
	s.offers[id] = file
	return nil
}

// Withdraw ends the offer of id.
func (s *Server) Withdraw(id uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.offers, id)
}

// Close ends every offer and closes the socket.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listener != nil {
		s.listener.Close()
	}
	s.listener, s.offers = nil, nil
}

func socketName(address string) *unix.SockaddrUnix {
	return &unix.SockaddrUnix{Name: "@tandem-" + address[:nameLength]}
}

func listen(address string) (*os.File, error) {
	stdfd.Reserve()
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if err = unix.Bind(fd, socketName(address)); err == nil {
		err = unix.Listen(fd, unix.SOMAXCONN)
	}
	if err != nil {
		unix.Close(fd)
		return nil, err
	}
	return os.NewFile(uintptr(fd), "listener"), nil
}

// accept serves connections until the listener is closed.
func (s *Server) accept(listener *os.File) {
	for {
		fd, err := stdfd.Accept(listener, unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
		switch {
		case errors.Is(err, os.ErrClosed):
			return
		case err != nil: // out of descriptors, most likely: the client stays queued
			time.Sleep(10 * time.Millisecond)
		case checkUser(fd) != nil:
			unix.Close(fd)
		default:
			go s.answer(fd)
		}
	}
}

func (s *Server) answer(fd int) {
	conn := os.NewFile(uintptr(fd), "connection")
	defer conn.Close()
	var request [requestLength]byte
	n, _ := conn.Read(request[:])
	if n != requestLength || subtle.ConstantTimeCompare(request[:secretLength], []byte(s.address[nameLength:])) != 1 {
		return
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	var rights []byte
	if file := s.offers[binary.LittleEndian.Uint64(request[secretLength:])]; file != nil {
		rights = unix.UnixRights(int(file.Fd()))
	}
	// The socket is empty, so this cannot block. The client sees a failure as a hang-up.
	_ = unix.Sendmsg(fd, []byte{0}, rights, nil, unix.MSG_NOSIGNAL)
}

func checkUser(fd int) error {
	peer, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err == nil && int(peer.Uid) != os.Geteuid() {
		return fmt.Errorf("its owner is another user (uid %d)", peer.Uid)
	}
	return err
}

// Fetch returns the file that the server at address offers under id. It waits
// for as long as the server's process is stopped, and fails if it is dead.
func Fetch(address string, id uint64) (*os.File, error) {
	if len(address) != nameLength+secretLength {
		return nil, errors.New("malformed address")
	}
	stdfd.Reserve()
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socket", err)
	}
	defer unix.Close(fd)
	if err := retry(func() error { return unix.Connect(fd, socketName(address)) }); err != nil {
		return nil, fmt.Errorf("its owner has withdrawn it, has ended or is in another network namespace: %w", err)
	}
	if err := checkUser(fd); err != nil {
		return nil, err
	}
	request := binary.LittleEndian.AppendUint64([]byte(address[nameLength:]), id)
	if err := retry(func() error { return unix.Sendmsg(fd, request, nil, nil, unix.MSG_NOSIGNAL) }); err != nil {
		return nil, fmt.Errorf("its owner hung up: %w", err)
	}
	return receive(fd)
}

func receive(fd int) (*os.File, error) {
	control := make([]byte, unix.CmsgSpace(4))
	var n, controlLength, flags int
	err := retry(func() (err error) {
		n, controlLength, flags, _, err = unix.Recvmsg(fd, make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
		return err
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("its owner hung up: %w", err)
	case n == 0:
		return nil, errors.New("its owner refused the request")
	case controlLength == 0 && flags&unix.MSG_CTRUNC != 0:
		return nil, fmt.Errorf("cannot receive a descriptor (raise ulimit -n): %w", unix.EMFILE)
	}
	messages, err := unix.ParseSocketControlMessage(control[:controlLength])
	if err != nil || len(messages) == 0 {
		return nil, ErrNotOffered
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil || len(fds) == 0 {
		return nil, ErrNotOffered
	}
	return os.NewFile(uintptr(fds[0]), "memfd"), nil
}

func retry(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
