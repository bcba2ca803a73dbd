package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// isolatedVariable is set for the copy of the command that isolate starts.
const isolatedVariable = "TANDEM_INTERNAL_BENCH_ISOLATED"

// statusNoLoopback is how that copy says that it may not configure its network.
const statusNoLoopback = 125

// exitStatus is an error that has been explained already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// isolate runs the whole command again in a network namespace that has only
// loopback, since Open MPI's launcher will not keep to loopback while there is any
// other interface. If it reports false, the caller does the work: it is that copy,
// or the machine allows no such namespace.
func (s session) isolate() (done bool, err error) {
	if os.Getenv(isolatedVariable) != "" {
		if raiseLoopback() != nil {
			return true, exitStatus(statusNoLoopback)
		}
		return false, nil
	}
	same := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	child := exec.CommandContext(s.ctx, s.executable, append([]string{"bench"}, s.args...)...)
	child.Env = append(os.Environ(), isolatedVariable+"=1")
	child.Stdout, child.Stderr = s.stdout, s.stderr
	child.Cancel = func() error { return child.Process.Signal(unix.SIGTERM) }
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNET,
		UidMappings: same(os.Geteuid()),
		GidMappings: same(os.Getegid()),
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
		Pdeathsig:   unix.SIGTERM,
	}
	if err = child.Run(); err == nil {
		return true, nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != statusNoLoopback {
		return true, exitStatus(max(exit.ExitCode(), 1))
	}
	fmt.Fprintln(s.stderr, "no network namespace is allowed here: ranks keep to loopback, but the peers' launchers may listen elsewhere too")
	return false, nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
