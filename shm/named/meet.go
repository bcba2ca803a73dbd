package named

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// MaxName is the length of the longest name, in bytes.
const MaxName = 80

const network = "unixpacket"

func address(name string) *net.UnixAddr {
	return &net.UnixAddr{Net: network, Name: fmt.Sprintf("@tandem-named/%d/%s", os.Geteuid(), name)}
}

// meet returns a connection to a process of this user that asked for the same name.
// The one that came first is the host.
func meet(ctx context.Context, name string) (conn *net.UnixConn, host bool, err error) {
	for ctx.Err() == nil {
		stdfd.Reserve()
		listener, err := net.ListenUnix(network, address(name))
		if err == nil {
			conn, err = accept(ctx, listener)
			return conn, true, err
		}
		if !errors.Is(err, unix.EADDRINUSE) {
			return nil, false, err
		}
		switch conn, err = net.DialUnix(network, nil, address(name)); {
		case err == nil:
			if err := checkUser(conn); err != nil {
				conn.Close()
				return nil, false, err
			}
			return conn, false, nil
		case !errors.Is(err, unix.ECONNREFUSED) && !errors.Is(err, unix.EAGAIN):
			return nil, false, err
		}
		time.Sleep(time.Millisecond) // the host is not listening yet, or no longer
	}
	return nil, false, ctx.Err()
}

// accept waits for a process of this user, and then frees the name.
func accept(ctx context.Context, listener *net.UnixListener) (*net.UnixConn, error) {
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { _ = listener.SetDeadline(time.Now()) })()
	for {
		conn, err := listener.AcceptUnix()
		if err != nil || checkUser(conn) == nil {
			return conn, err
		}
		conn.Close()
	}
}

// nobody is the uid as which a user namespace shows all users that it does not map.
const nobody = 65534

func checkUser(conn *net.UnixConn) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var peer *unix.Ucred
	if closed := raw.Control(func(fd uintptr) { peer, err = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED) }); closed != nil {
		return closed
	}
	if err == nil && int(peer.Uid) != os.Geteuid() {
		return fmt.Errorf("another user (uid %d) holds the name; choose another: %w", peer.Uid, os.ErrPermission)
	}
	return err
}

// checkSelf refuses a process to which checkUser could show strangers as its own user.
func checkSelf() error {
	if os.Geteuid() != nobody {
		return nil
	}
	if mapped, _ := os.ReadFile("/proc/self/uid_map"); strings.Contains(string(mapped), "4294967295") { // every uid
		return nil
	}
	return fmt.Errorf("in a user namespace, uid %d cannot be told from other users; run as another: %w", nobody, os.ErrPermission)
}
