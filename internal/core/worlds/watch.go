package worlds

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
	"github.com/tandem-mpi/tandem/internal/transport"
)

var errEnded = fmt.Errorf("%w: its process has ended", transport.ErrHungUp)

// A processID names a process on its node.
type processID struct {
	Namespace uint64 // 0 if unknown
	PID       int
}

func ownProcessID() processID { return processID{namespace("pid"), os.Getpid()} }

// namespace returns the number of one of this process's, or 0.
func namespace(kind string) uint64 {
	var stat unix.Stat_t
	_ = unix.Stat("/proc/self/ns/"+kind, &stat) // a failure leaves 0
	return stat.Ino
}

// watch calls ended when a process of this node ends, which shared memory would not
// show. It returns nil for one that this process cannot see.
func watch(id processID, ended func()) (stop func()) {
	if id.Namespace == 0 || id.Namespace != namespace("pid") {
		return nil
	}
	stdfd.Reserve()
	fd, err := unix.PidfdOpen(id.PID, 0)
	if err != nil { // If it has ended already, the meeting fails.
		return nil
	}
	_ = unix.SetNonblock(fd, true) // or else the Read below fails
	file := os.NewFile(uintptr(fd), "pidfd")
	raw, _ := file.SyscallConn() // The file is open.
	go func() {
		if raw.Read(func(fd uintptr) bool {
			n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			return n > 0
		}) == nil {
			ended()
		}
	}()
	return func() { file.Close() }
}
