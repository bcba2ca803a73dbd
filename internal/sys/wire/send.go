package wire

import (
	"cmp"
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// Send writes all of p. If w is a socket whose peer is gone, it only fails: a plain
// write also raises SIGPIPE, which ends a C program if it is made on its thread.
func Send(w io.Writer, p []byte) (done int, err error) {
	socket, ok := w.(syscall.Conn)
	if !ok {
		return w.Write(p)
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return 0, err
	}
	if race.Enabled { // the detector orders a read after a write, but knows nothing of sendmsg
		_, _ = syscall.Write(-1, nil)
	}
	var failure error
	err = raw.Write(func(fd uintptr) (over bool) {
		for done < len(p) && failure == nil {
			switch n, err := unix.SendmsgN(int(fd), p[done:], nil, nil, unix.MSG_NOSIGNAL); {
			case err == nil:
				done += n
			case errors.Is(err, unix.EAGAIN):
				return false
			case !errors.Is(err, unix.EINTR):
				failure = os.NewSyscallError("send", err)
			}
		}
		return true
	})
	return done, cmp.Or(err, failure)
}
