package bench

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
)

// isolatedVariable is set for the copy of the command that isolate starts.
const isolatedVariable = "TANDEM_INTERNAL_BENCH_ISOLATED"

// statusNoLoopback is how that copy says that it may not configure its network.
const statusNoLoopback = 125

// isolate runs the whole command again in a network namespace that has only
// loopback, since Open MPI's launcher will not keep to loopback while there is any
// other interface. If it reports false, the caller does the work: it is that copy,
// or the machine allows no such namespace.
func isolate(ctx context.Context, cmd *cobra.Command, executable string) (done bool, err error) {
	if os.Getenv(isolatedVariable) != "" {
		if raiseLoopback() != nil {
			return true, exitStatus(statusNoLoopback)
		}
		return false, nil
	}
	same := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	child := exec.CommandContext(ctx, executable, os.Args[1:]...)
	child.Env = append(os.Environ(), isolatedVariable+"=1")
	child.Stdout, child.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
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
	cmd.PrintErrln("no network namespace is allowed here: ranks keep to loopback, but the peers' launchers may listen elsewhere too")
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
