package named

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/shm"
)

// How the other end has gone. After this end's own Close, the error matches [os.ErrClosed].
var (
	ErrPeerClosed = errors.New("named: the other end has closed")
	ErrPeerDied   = errors.New("named: the other process ended without closing")

	errClosed = fmt.Errorf("named: %w", os.ErrClosed)
)

const (
	// controlSize gives each end's flags a pair of cache lines, after the data.
	controlSize = 128

	// spinTime outlasts a wake-up. Otherwise two ends that answer each other would
	// never stop sleeping once one has slept.
	spinTime      = int64(100 * time.Microsecond)
	pollsPerYield = 128
)

func withControl(size int) int { return shmfile.RoundUp(size, controlSize) + 2*controlSize }

// flags are what one end tells the other through the memory.
type flags struct {
	asleep *atomic.Uint32 // it wants a packet after the other's next step
	closed *atomic.Uint32 // set before it hangs up, unless it dies
}

// A link is one end's memory, and the socket by which it is woken and learns of the other's end.
type link struct {
	conn      *net.UnixConn
	memory    *shm.Segment
	data      []byte
	own, peer flags

	opened time.Time
	yields spin.YieldBan

	woken chan struct{}
	done  chan struct{}
	ended atomic.Pointer[error] // set before done is closed

	closing sync.Once
	mu      sync.Mutex // held by a call that touches the memory, so that Close does not unmap it
}

func newLink(conn *net.UnixConn, memory *shm.Segment, size int, host bool) *link {
	mem := memory.Bytes()
	flagsAt := func(fromEnd int) flags {
		words := spin.Words32(mem[len(mem)-fromEnd:])
		return flags{&words[0], &words[1]}
	}
	l := &link{conn: conn, memory: memory, data: mem[:size:size], own: flagsAt(controlSize), peer: flagsAt(2 * controlSize),
		opened: time.Now(), woken: make(chan struct{}, 1), done: make(chan struct{})}
	if host {
		l.own, l.peer = l.peer, l.own
	}
	go l.watch()
	return l
}

// watch reads the socket until it ends, which the kernel sees to when a process dies.
func (l *link) watch() {
	for packet := make([]byte, 1); ; {
		if _, err := l.conn.Read(packet); err != nil {
			break
		}
		select {
		case l.woken <- struct{}{}:
		default:
		}
	}
	cause := &ErrPeerDied
	if l.peer.closed.Load() != 0 {
		cause = &ErrPeerClosed
	}
	l.ended.CompareAndSwap(nil, cause)
	close(l.done)
}

// Done returns a channel that is closed once either end has closed, or the other
// process has died. Values that were sent before may still wait to be received.
func (l *link) Done() <-chan struct{} { return l.done }

// Err returns nil while both ends are open. Then it is [ErrPeerClosed] or
// [ErrPeerDied], and after this end's Close an [os.ErrClosed].
func (l *link) Err() error {
	if cause := l.ended.Load(); cause != nil {
		return *cause
	}
	return nil
}

// Close tells the other end, and unmaps the memory from this process. It may be called
// from any goroutine, and ends a call that waits. A second Close does nothing.
func (l *link) Close() (err error) {
	l.closing.Do(func() {
		l.ended.Store(&errClosed)
		l.own.closed.Store(1)
		l.conn.Close()
		<-l.done
		l.mu.Lock()
		defer l.mu.Unlock()
		err = l.memory.Close()
	})
	return err
}

// await calls try until that succeeds or fails, which it must once the link has ended.
func (l *link) await(ctx context.Context, try func() (bool, error)) error {
	for start := int64(-1); ; {
		for range pollsPerYield {
			if ok, err := try(); ok || err != nil {
				return err
			}
			spin.Pause()
		}
		before := int64(time.Since(l.opened))
		if start < 0 {
			start = before
		}
		if before-start > spinTime || !l.yields.Allows(before) {
			break
		}
		spin.Yield() // the other end may need this very CPU
		l.yields.Note(before, int64(time.Since(l.opened)))
	}
	defer l.own.asleep.Store(0)
	for {
		l.own.asleep.Store(1) // either try sees the peer's step, or its wake sees this
		if ok, err := try(); ok || err != nil {
			return err
		}
		select {
		case <-l.woken:
		case <-l.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// wake follows a step that the peer may wait for, and a sequentially consistent store.
func (l *link) wake() {
	if l.peer.asleep.Load() != 0 && l.peer.asleep.Swap(0) != 0 {
		_ = write(l.conn, "!") // watch finds out if the peer has gone
	}
}
