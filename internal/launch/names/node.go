package names

import (
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// patience is how long Ask waits for a publisher, which may be stopped.
const patience = 10 * time.Second

// A name is offered at an abstract Unix socket, which leaves nothing behind when
// its process dies. Each end checks that the other is the same user.
func socketOf(name string) *net.UnixAddr {
	return &net.UnixAddr{Net: "unix", Name: "@tandem-name-" + strconv.Itoa(os.Geteuid()) + "-" + name}
}

// Offer tells port to each process of this user and node that asks for name, until
// withdraw is called. The name has up to 64 bytes. If another job offers it
// already, that job keeps it.
func Offer(name, port string) (withdraw func()) {
	stdfd.Reserve()
	listener, err := net.ListenUnix("unix", socketOf(name))
	if err != nil {
		return func() {}
	}
	go func() {
		for {
			conn, err := listener.AcceptUnix()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil: // out of descriptors, most likely: the client stays queued
				time.Sleep(10 * time.Millisecond)
				continue
			case sameUser(conn):
				_ = conn.SetDeadline(time.Now().Add(patience))
				_, _ = io.WriteString(conn, port+"\n") // The newline shows that the port is whole.
			}
			conn.Close()
		}
	}()
	return func() { listener.Close() }
}

// Ask returns the port that a process of this user and node offers under name.
func Ask(name string) (string, error) {
	stdfd.Reserve()
	conn, err := net.DialUnix("unix", nil, socketOf(name))
	if err != nil {
		return "", ErrUnknown
	}
	defer conn.Close()
	if !sameUser(conn) || conn.SetDeadline(time.Now().Add(patience)) != nil {
		return "", ErrUnknown
	}
	line, _ := io.ReadAll(io.LimitReader(conn, pmiwire.MaxLine))
	if len(line) == 0 || line[len(line)-1] != '\n' {
		return "", ErrUnknown
	}
	return string(line[:len(line)-1]), nil
}

func sameUser(conn *net.UnixConn) (same bool) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			peer, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
			same = err == nil && int(peer.Uid) == os.Geteuid()
		})
	}
	return same
}
