package pool

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// A worker is the host's end of one process.
type worker struct {
	pool      *Pool
	cmd       *exec.Cmd
	memory    *shmfile.File
	socket    *os.File
	lifeline  *os.File
	functions map[uint64]bool // the keys of those that it has
	rung      chan struct{}
	ended     chan struct{} // closed once the process is reaped, and status set
	status    string
	returned  chan struct{} // closed once no call has the worker, or will get it
	retired   bool          // guarded by the pool's lock

	// The rest belongs to the call that has borrowed it.
	channel
	calls     uint64
	ctx       context.Context // until the worker has been told of its end
	overdue   *time.Timer     // from then on
	lastWords string
}

// A death says how a worker failed to answer a call.
type death struct {
	begun bool // it had taken up the call, which may thus be the cause
	cause string
}

// startWorker returns once the process serves.
func (p *Pool) startWorker() (*worker, error) {
	w := &worker{pool: p, rung: make(chan struct{}, 1), ended: make(chan struct{}), returned: make(chan struct{})}
	err := w.spawn()
	if err == nil {
		err = w.awaitReady()
	}
	if err != nil {
		w.free()
		return nil, fmt.Errorf("pool: cannot start a worker: %w", err)
	}
	return w, nil
}

func (w *worker) spawn() (err error) {
	// A memfd has no name, so it goes with the last process that holds it.
	if w.memory, err = shmfile.Memfd("pool", sharedSize, 0); err != nil {
		return err
	}
	if _, err := w.memory.Reserve(0, sharedSize, false); err != nil {
		return err
	}
	w.init(w.memory.Mem, w, true)

	sockets, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socketpair", err)
	}
	_ = unix.SetNonblock(sockets[0], true) // It cannot fail on a fresh descriptor.
	w.socket = os.NewFile(uintptr(sockets[0]), "worker")
	socket := os.NewFile(uintptr(sockets[1]), "host")
	defer socket.Close()
	lifeline, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	w.lifeline = ours
	defer lifeline.Close()

	// This path is the running executable even after its file has been replaced. In a
	// group of its own, a worker leaves Ctrl-C to its host.
	w.cmd = &exec.Cmd{
		Path: "/proc/self/exe", Args: w.pool.args, Env: append(slices.Clip(w.pool.env), workerVariable+"="+asWorker),
		Stdout: inherited(os.Stdout), Stderr: inherited(os.Stderr), ExtraFiles: []*os.File{w.memory.OS, socket, lifeline},
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	if err := w.cmd.Start(); err != nil {
		return err
	}
	// The kernel kills the group when our end of the pipe closes, as it does when this
	// process dies. Pdeathsig would go by one thread, and spare the tasks' own children.
	// Where a sandbox lacks this, the worker notices its socket closing.
	for _, step := range [...][2]int{{unix.F_SETSIG, int(unix.SIGKILL)}, {unix.F_SETOWN, -w.cmd.Process.Pid}, {unix.F_SETFL, unix.O_ASYNC}} {
		_, _ = unix.FcntlInt(lifeline.Fd(), step[0], step[1])
	}
	_ = w.memory.CloseDescriptor() // the mapping stays
	go w.reap()
	go w.listen()
	return nil
}

// inherited returns nil, which gives a worker /dev/null, for a stream that the program has closed.
func inherited(stream *os.File) io.Writer {
	if _, err := stream.Stat(); err != nil {
		return nil
	}
	return stream
}

func (w *worker) awaitReady() error {
	ready := make(chan struct{})
	go func() {
		defer close(ready)
		if w.getReply() == replyReady {
			w.functions, _ = keySets.Read(&w.channel) // it is direct
		}
	}()
	var err error
	select {
	case <-ready:
		if w.functions != nil && !w.broken {
			return nil
		}
	case <-w.pool.closed:
		err = ErrClosed
	case <-time.After(w.pool.startTimeout):
		err = fmt.Errorf("it has not reached Serve after %v; call pool.Serve() first in main, or raise StartTimeout", w.pool.startTimeout)
	}
	w.kill()
	<-ready
	<-w.ended
	return cmp.Or(err, fmt.Errorf("it ended before it reached Serve (%s); call pool.Serve() first in main", w.status))
}

// reap also ends what the tasks have started. Until the leader is reaped, the group's id is not reused.
func (w *worker) reap() {
	pid := w.cmd.Process.Pid
	var err error = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		err = unix.Waitid(unix.P_PID, pid, nil, unix.WEXITED|unix.WNOWAIT, nil)
	}
	if err == nil {
		_ = unix.Kill(-pid, unix.SIGKILL)
	}
	w.status = "exit status 0"
	if err := w.cmd.Wait(); err != nil {
		w.status = err.Error()
	}
	close(w.ended)
}

func (w *worker) listen() {
	for buf := make([]byte, 64); ; {
		if _, err := w.socket.Read(buf); err != nil {
			w.kill() // if it lives, it can wake no call any more
			return
		}
		select {
		case w.rung <- struct{}{}:
		default:
		}
	}
}

func (w *worker) kill() { _ = w.cmd.Process.Kill() } // it may have ended already

func (w *worker) order(order uint64) {
	_, _ = w.socket.Write(binary.NativeEndian.AppendUint64(nil, order)) // likewise
}

// dismiss returns once the process has ended, in good order if that is quick enough.
func (w *worker) dismiss() {
	defer time.AfterFunc(w.pool.grace, w.kill).Stop()
	w.order(orderExit)
	<-w.ended
}

// free is for a worker whose process has ended or never began, and that no call has.
func (w *worker) free() {
	if w.memory != nil {
		w.memory.Close()
	}
	w.socket.Close()
	w.lifeline.Close()
}

func (w *worker) begin(ctx context.Context) { w.calls, w.ctx = w.calls+1, ctx }

// awaitReply returns false if the call's context ends first.
func (w *worker) awaitReply() bool { return w.overdue == nil && w.await(&w.in) }

// end gives the worker back after a call, and says whether it has died instead of answering.
func (w *worker) end() (died *death) {
	killed := w.overdue != nil && !w.overdue.Stop()
	if w.broken {
		w.kill()
		<-w.ended
		died = &death{w.begun.Load() == uint32(w.calls), cmp.Or(w.lastWords, w.status)}
	}
	w.ctx, w.overdue, w.broken = nil, nil, w.broken || killed
	w.pool.put(w)
	return died
}

func (w *worker) sleep(*atomic.Uint32) error {
	var done <-chan struct{}
	if w.ctx != nil {
		done = w.ctx.Done()
	}
	select {
	case <-w.rung:
		return nil
	case <-w.ended:
		return errEnded
	case <-done:
	}
	// The worker has the deadline, and must not hear of it as a cancellation.
	if _, has := w.ctx.Deadline(); !has || !errors.Is(w.ctx.Err(), context.DeadlineExceeded) {
		w.order(w.calls)
	}
	w.ctx, w.overdue = nil, time.AfterFunc(w.pool.grace, w.kill)
	return errInterrupted
}

func (w *worker) wake(awaited *atomic.Uint32) { spin.Wake(awaited) }

func (w *worker) contended() bool { return w.pool.callers.Load() > 1 }
