package node

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// descriptorsPerRank counts what a process holds open in the launcher.
const descriptorsPerRank = 5

// process is a rank's process group, and the launcher's ends of its channels.
type process struct {
	pid      int
	outputs  [2]*os.File // by Stream
	socket   *os.File
	spare    *os.File // the rank's own end of the socket, until its leader exits
	lifeline *os.File
	gone     atomic.Bool // the group is empty, so its id may be somebody else's by now
}

// spawn starts a process from the calling thread, which must outlive it.
// Before that it calls offer, since the process may ask for the spare at once.
func spawn(c command, stdin *os.File, mergeOutput bool, offer func(spare *os.File)) (_ *process, err error) {
	const closed = ^uintptr(0)
	files := make([]uintptr, pmiwire.Descriptor+2)
	for i := range files {
		files[i] = closed
	}
	p := new(process)
	for _, channel := range []struct {
		ours   **os.File
		theirs int
		open   func() (ours, theirs int, err error)
	}{
		{&p.outputs[Stdout], 1, outputPipe},
		{&p.outputs[Stderr], 2, outputPipe},
		{&p.socket, pmiwire.Descriptor, socketPair},
		{&p.lifeline, pmiwire.Descriptor + 1, lifelinePipe},
	} {
		ours, theirs, failed := channel.open()
		if failed != nil {
			return nil, failed
		}
		_ = unix.SetNonblock(ours, true) // It cannot fail on a fresh descriptor.
		*channel.ours, files[channel.theirs] = os.NewFile(uintptr(ours), "rank"), uintptr(theirs)
		defer func() {
			unix.Close(theirs)
			if err != nil {
				(*channel.ours).Close()
			}
		}()
	}
	spare, err := unix.FcntlInt(files[pmiwire.Descriptor], unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	p.spare = os.NewFile(uintptr(spare), "rank")
	offer(p.spare)
	// From its first instruction, a rank that has lost its environment knows the launcher by this flag.
	_, _ = unix.FcntlInt(files[pmiwire.Descriptor+1], unix.F_SETFL, unix.O_ASYNC)
	if files[0] = stdin.Fd(); mergeOutput {
		files[2] = files[1]
	}
	p.pid, err = syscall.ForkExec(c.path, c.args, &syscall.ProcAttr{
		Dir: c.dir, Env: c.env, Files: files,
		Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL},
	})
	if err != nil {
		p.spare.Close()
		return nil, err
	}
	armLifeline(files[pmiwire.Descriptor+1], p.pid)
	return p, nil
}

func outputPipe() (ours, theirs int, err error) {
	var fds [2]int
	err = unix.Pipe2(fds[:], unix.O_CLOEXEC)
	return fds[0], fds[1], err
}

func lifelinePipe() (ours, theirs int, err error) {
	theirs, ours, err = outputPipe()
	return ours, theirs, err
}

func socketPair() (ours, theirs int, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	return fds[0], fds[1], err
}

// armLifeline has the kernel kill a process group when the write end of the
// O_ASYNC pipe closes, as it does when the launcher dies. Pdeathsig alone would
// miss the children of a wrapper script. Where a sandbox lacks this, MPI programs
// still notice their PMI socket closing.
func armLifeline(readEnd uintptr, group int) {
	_, _ = unix.FcntlInt(readEnd, unix.F_SETSIG, int(unix.SIGKILL))
	_, _ = unix.FcntlInt(readEnd, unix.F_SETOWN, -group)
}

func (p *process) signal(sig unix.Signal) {
	if !p.gone.Load() && errors.Is(unix.Kill(-p.pid, sig), unix.ESRCH) {
		p.gone.Store(true)
	}
}

// alive reports whether the group has a member.
func (p *process) alive() bool {
	p.signal(0)
	return !p.gone.Load()
}

// wait reaps the group's leader.
func (p *process) wait() unix.WaitStatus {
	const exitedWithOne = 1 << 8 // stands if somebody else has reaped it
	status := unix.WaitStatus(exitedWithOne)
	for {
		if _, err := unix.Wait4(p.pid, &status, 0, nil); !errors.Is(err, unix.EINTR) {
			p.signal(0)
			return status
		}
	}
}

// release stops waiting for the other ends of a killed group's channels, which
// a process that left the group may hold for ever.
func (p *process) release() {
	p.gone.Store(true)
	p.lifeline.Close()
	p.socket.Close()
	for _, pipe := range p.outputs {
		_ = pipe.SetReadDeadline(time.Unix(0, 1)) // An error means that it has ended already.
	}
}

// forward passes on a pipe's contents, then nothing, and closes it. Once its
// deadline has passed, it still passes on what was written before.
func forward(pipe *os.File, emit func([]byte)) {
	const quiet, busy = 1 << 10, 64 << 10 // Most ranks print little.
	buffer := make([]byte, quiet)
	for {
		n, err := pipe.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			buffer, n = takeRest(pipe)
		}
		if n > 0 {
			emit(buffer[:n])
		}
		if err != nil {
			pipe.Close()
			emit(nil)
			return
		}
		if n == quiet && len(buffer) == quiet {
			buffer = make([]byte, busy)
		}
	}
}

// takeRest reads what a pipe holds now, without waiting.
func takeRest(pipe *os.File) (buffer []byte, n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			held, _ := unix.IoctlGetUint32(int(fd), unix.TIOCINQ)
			buffer = make([]byte, held)
			n, _ = unix.Read(int(fd), buffer)
		})
	}
	return buffer, n
}
