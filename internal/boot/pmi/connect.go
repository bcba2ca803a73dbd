package pmi

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
)

// dialTimeout is generous: Hydra's proxy is on the rank's own node.
const dialTimeout = 30 * time.Second

// Variables are those of the environment that lead to a launcher.
var Variables = []string{"PMI_FD", "PMI_PORT", "PMI_ID", pmiwire.SpareVariable, pmiwire.SpawnedVariable}

// kept makes a client of the connection to Tandem's launcher that Finalize has saved.
var kept atomic.Pointer[func() (*Client, error)]

// Offered reports whether the environment leads to a launcher, and whether that is Tandem's.
func Offered() (offered, native bool) {
	if kept.Load() != nil {
		return true, true
	}
	inherited := os.Getenv("PMI_FD") != ""
	return inherited || os.Getenv("PMI_PORT") != "", inherited && os.Getenv(pmiwire.SpareVariable) != ""
}

// Connect joins the job that is [Offered].
func Connect() (*Client, error) {
	reach := dial
	if resume := kept.Swap(nil); resume != nil {
		reach = *resume
	} else if os.Getenv("PMI_FD") != "" {
		reach = inherit
	}
	client, err := reach()
	if err == nil {
		err = client.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot join the launcher's job: %w", err)
	}
	client.facts.Spawned = os.Getenv(pmiwire.SpawnedVariable) == "1"
	return client, nil
}

// inherit takes over the socket that the launcher left open.
func inherit() (*Client, error) {
	var fd, rank, size int
	for name, value := range map[string]*int{"PMI_FD": &fd, "PMI_RANK": &rank, "PMI_SIZE": &size} {
		var err error
		if *value, err = strconv.Atoi(os.Getenv(name)); err != nil {
			return nil, fmt.Errorf("%s=%q is not a number", name, os.Getenv(name))
		}
	}
	socket, err := findSocket(fd, rank)
	if err != nil {
		return nil, fmt.Errorf("PMI_FD=%d is not a connection to the launcher (%w): "+
			"a wrapper command must leave that descriptor open, and srun needs --mpi=pmi2", fd, err)
	}
	unix.CloseOnExec(socket)
	return adopt(socket, rank, size)
}

func adopt(socket, rank, size int) (*Client, error) {
	if err := unix.SetNonblock(socket, true); err != nil {
		return nil, err
	}
	client := NewClient(os.NewFile(uintptr(socket), "launcher"), rank, size, "its launcher")
	client.keep = func() {
		if !client.native {
			return
		}
		// Nothing reads the copy, since the rank's next program may use the connection.
		if copied, err := unix.FcntlInt(uintptr(socket), unix.F_DUPFD_CLOEXEC, 3); err == nil {
			kept.Store(new(func() (*Client, error) { return adopt(copied, rank, size) }))
		}
	}
	// A socket pair's peer credentials are those of the process that made it.
	if peer, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED); err == nil {
		client.launcherPID = int(peer.Pid)
	}
	return client, nil
}

// findSocket returns fd, or else the copy that Tandem's launcher keeps. If a
// wrapper has closed fd, this process may have used the number since: what was
// inherited from Tandem's launcher is a Unix socket that exec leaves open.
func findSocket(fd, rank int) (int, error) {
	peer, err := unix.Getpeername(fd)
	_, local := peer.(*unix.SockaddrUnix)
	flags, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	address := os.Getenv(pmiwire.SpareVariable)
	if address == "" || local && flags&unix.FD_CLOEXEC == 0 {
		return fd, err
	}
	spare, err := fdpass.Fetch(address, uint64(rank))
	if err != nil {
		return -1, fmt.Errorf("nor is there a copy, since %w", err)
	}
	defer spare.Close()
	return unix.FcntlInt(spare.Fd(), unix.F_DUPFD_CLOEXEC, 0)
}

// dial reaches a Hydra that was started with -pmi-port.
func dial() (*Client, error) {
	conn, err := net.DialTimeout("tcp", os.Getenv("PMI_PORT"), dialTimeout)
	if err != nil {
		return nil, err
	}
	client := NewClient(conn, -1, -1, "its launcher")
	if _, err := client.Call("cmd=initack pmiid="+os.Getenv("PMI_ID"), "initack"); err != nil {
		return nil, err
	}
	for range 3 { // size, rank and debug
		m, err := client.await("set")
		if err != nil {
			return nil, err
		}
		if size, err := strconv.Atoi(m["size"]); err == nil {
			client.size = size
		}
		if rank, err := strconv.Atoi(m["rank"]); err == nil {
			client.rank = rank
		}
	}
	return client, nil
}
