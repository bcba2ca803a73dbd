package launch

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// UseStandardFiles connects a job to the process's input and output. After release,
// what is typed is the process's own again.
func (job *Job) UseStandardFiles() (release func()) {
	k := &keyboard{terminal: os.Stdin}
	job.Stdin, job.Output.Stdout, job.Output.Stderr = os.Stdin, os.Stdout, os.Stderr
	if isTerminal(os.Stdin) {
		job.Stdin = k
	}
	job.Output.Interactive = isTerminal(os.Stdin) || isTerminal(os.Stdout)
	return func() { k.released.Store(true) }
}

func isTerminal(file *os.File) bool {
	_, err := unix.IoctlGetTermios(int(file.Fd()), unix.TCGETS)
	return err == nil
}

// keyboard reads a terminal for the ranks, which are in background process
// groups and would be stopped if they read it themselves. So would the launcher
// of a job that was put in the background, so it leaves what is typed then.
type keyboard struct {
	terminal *os.File
	released atomic.Bool
}

func (k *keyboard) Read(b []byte) (int, error) {
	const backgroundPause = 200 * time.Millisecond
	fd := int(k.terminal.Fd())
	for {
		if _, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1); errors.Is(err, unix.EINTR) {
			continue
		}
		if k.released.Load() {
			return 0, io.EOF
		}
		if owner, err := unix.IoctlGetUint32(fd, unix.TIOCGPGRP); err != nil || owner == 0 || int(owner) == unix.Getpgrp() {
			return k.terminal.Read(b)
		}
		time.Sleep(backgroundPause)
	}
}
