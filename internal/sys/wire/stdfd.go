package wire

import (
	"net"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// accept returns a listening socket's next connection, on a descriptor above the
// standard ones, or os.ErrClosed.
func accept(socket *os.File) (*net.TCPConn, error) {
	fd, err := stdfd.Accept(socket, unix.SOCK_CLOEXEC)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "connection")
	defer file.Close()
	conn, err := net.FileConn(file)
	tcp, _ := conn.(*net.TCPConn)
	return tcp, err
}
