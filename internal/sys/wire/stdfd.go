package wire

import (
	"errors"
	"net"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// accept returns a listening socket's next connection, on a descriptor above the
// standard ones. The program may close one of those while the socket waits, and
// net's Accept offers no moment between the wait and the system call to reserve it.
func accept(socket *os.File) (*net.TCPConn, error) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	var fd int
	closed := raw.Read(func(listening uintptr) bool {
		stdfd.Reserve()
		fd, _, err = unix.Accept4(int(listening), unix.SOCK_CLOEXEC)
		return !errors.Is(err, unix.EAGAIN)
	})
	if closed != nil {
		return nil, net.ErrClosed
	}
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "connection")
	defer file.Close()
	conn, err := net.FileConn(file)
	tcp, _ := conn.(*net.TCPConn)
	return tcp, err
}
