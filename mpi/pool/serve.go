package pool

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// served is set once Serve has been called. A program that has not called it would
// not in a worker either.
var served atomic.Bool

// isWorker is found out before the program can start a process, which is no worker.
var isWorker = func() bool {
	if os.Getenv(workerVariable) != asWorker {
		return false
	}
	os.Setenv(workerVariable, beforeServe)
	for fd := memoryDescriptor; fd <= lifelineDescriptor; fd++ {
		unix.CloseOnExec(fd)
	}
	return true
}()

// Serve makes a worker run tasks until its pool is closed, and then exit. In any other
// process it returns at once. Call it first in main, or in TestMain: workers repeat
// whatever comes before it.
func Serve() {
	if served.Swap(true) || !isWorker {
		return
	}
	os.Unsetenv(workerVariable)
	memory, err := shmfile.Open(os.NewFile(memoryDescriptor, "the pool's memory"))
	if err != nil {
		fmt.Fprintln(os.Stderr, "pool: the worker cannot reach its host:", err)
		os.Exit(1)
	}
	if len(os.Args) > 0 {
		_ = os.WriteFile("/proc/self/comm", []byte(filepath.Base(os.Args[0])), 0) // or ps would show "exe"
	}
	s := &server{socket: os.NewFile(socketDescriptor, "host")}
	s.init(memory.Mem, s, false)
	go s.obey()
	s.serve()
	os.Exit(0)
}

// A server is the worker's own end.
type server struct {
	channel
	socket    *os.File
	dismissed atomic.Bool
	idle      bool // between calls
	ballast   strings.Builder

	mu        sync.Mutex
	calls     uint64
	cancel    context.CancelFunc // of the last call
	cancelled uint64             // the last order, which may come before its call
}

func (s *server) serve() {
	registry.Lock()
	handlers, keys := maps.Clone(registry.handlers), map[uint64]bool{}
	registry.Unlock()
	for key := range handlers {
		keys[key] = true
	}
	s.putReply(replyReady)
	keySets.Write(s, keys)
	for {
		s.flush()
		s.idle = true
		start := s.in.at
		r := s.getRequest()
		if s.idle = false; s.broken {
			return
		}
		if s.run(handlers[r.key], r); s.in.at-start >= piece {
			s.makeHeadroom()
		}
	}
}

// headroom is how much more garbage a worker with large arguments may gather.
const headroom = 16 << 20

// makeHeadroom lets the collector run less often, unless the user has tuned it. Each
// argument is new memory, so with a small heap it would run for every second MiB, and
// take as long as the calls. The pages that count as live here are never touched.
func (s *server) makeHeadroom() {
	if s.ballast.Cap() == 0 && os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		s.ballast.Grow(headroom)
	}
}

func (s *server) run(handle handler, r request) {
	var ctx context.Context
	s.mu.Lock()
	if r.deadline.IsZero() {
		ctx, s.cancel = context.WithCancel(context.Background())
	} else {
		ctx, s.cancel = context.WithDeadline(context.Background(), r.deadline)
	}
	if s.calls++; s.cancelled >= s.calls {
		s.cancel()
	}
	s.mu.Unlock()
	defer s.cancel()
	s.begun.Store(uint32(s.calls))

	returned, start := false, s.out.at
	defer func() {
		if !returned {
			s.die(recover(), s.out.at == start)
		}
	}()
	handle(ctx, &s.channel)
	returned = true
}

// die ends a worker whose task has panicked, and so may have left anything half done.
func (s *server) die(cause any, mayReply bool) {
	if cause == nil {
		cause = "the task called runtime.Goexit"
	}
	text := fmt.Sprintf("panic: %v", cause)
	fmt.Fprintf(os.Stderr, "%s\n\n%s", text, debug.Stack())
	if mayReply {
		s.putReply(replyPanic)
		texts.Write(s, text)
		s.flush()
	}
	os.Exit(2)
}

// obey carries out the host's orders, whatever the task is doing.
func (s *server) obey() {
	for order := make([]byte, orderSize); ; {
		if _, err := io.ReadFull(s.socket, order); err != nil {
			_ = unix.Kill(-os.Getpid(), unix.SIGKILL) // the host is gone, and so goes the group
			os.Exit(1)
		}
		s.mu.Lock()
		s.cancelled = max(s.cancelled, binary.NativeEndian.Uint64(order))
		if s.cancel != nil && s.cancelled >= s.calls {
			s.cancel()
		}
		exit := s.cancelled == orderExit
		s.mu.Unlock()
		if exit {
			s.dismissed.Store(true) // before the store to awaited, as with a position
			s.in.theirs.awaited.Store(0)
			spin.Wake(s.in.theirs.awaited)
		}
	}
}

func (s *server) sleep(awaited *atomic.Uint32) error {
	if s.idle && s.dismissed.Load() {
		return errEnded
	}
	spin.Park(awaited, 1)
	return nil
}

var wakeUp = []byte{0}

func (s *server) wake(*atomic.Uint32) { _, _ = s.socket.Write(wakeUp) } // obey sees the host's end

func (s *server) contended() bool { return false }
