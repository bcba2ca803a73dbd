package wire

import (
	"net"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// accept returns a listener's next connection, on a descriptor above the standard
// ones. The program may close one of those while the listener waits, so reserving
// them beforehand would not do.
func accept(socket *net.TCPListener) (*net.TCPConn, error) {
	conn, err := socket.AcceptTCP()
	if err != nil {
		return nil, err
	}
	misplaced := false
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { misplaced = fd <= 2 }) // conn is open
	}
	if !misplaced {
		return conn, nil
	}
	stdfd.Reserve()
	file, err := conn.File()
	conn.Close()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stdfd.Reserve()
	moved, err := net.FileConn(file)
	conn, _ = moved.(*net.TCPConn)
	return conn, err
}
