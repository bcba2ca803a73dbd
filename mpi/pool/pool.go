package pool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/list"
)

var (
	// ErrClosed is the error of a call that [Pool.Close] has ended, or that comes after it.
	ErrClosed = errors.New("pool: the pool is closed")
	// ErrCrashed matches the error of a task whose worker died in every try.
	ErrCrashed = errors.New("pool: the worker died")
)

const (
	// maxWorkers is far beyond any machine's CPUs, and stops a mistaken number early.
	maxWorkers = 4096
	// A worker that fails to start, or dies young and unused, is replaced after a pause,
	// which doubles each time.
	firstPause = 10 * time.Millisecond
	lastPause  = time.Second
)

// Pool is a set of worker processes. Each runs one task at a time.
type Pool struct {
	config
	size    int
	args    []string
	callers atomic.Int32 // the calls and Maps under way
	closed  chan struct{}
	close   sync.Once
	keepers sync.WaitGroup

	mu      sync.Mutex
	idle    []*worker // the last is the likeliest to be awake still
	waiting list.List[ticket]
	failing int   // the places whose last worker did not start
	failure error // of the last of those
}

// A ticket is a call's place in the queue for a worker.
type ticket struct {
	link   list.Link[ticket]
	worker chan *worker // gets a value as it leaves the queue: nil means to look again
}

var tickets = sync.Pool{New: func() any {
	t := &ticket{worker: make(chan *worker, 1)}
	t.link.Owner = t
	return t
}}

// Start starts that many workers, or for 0 one for each CPU that the program may
// use, and returns once all have reached [Serve]. They run this executable with this
// process's arguments, and share its standard output and error.
func Start(workers int, opts ...Option) (*Pool, error) {
	switch {
	case !served.Load():
		return nil, errors.New("pool: Start needs an earlier call of Serve, or each worker would run the whole program; call pool.Serve() first in main, or in TestMain")
	case os.Getenv(workerVariable) != "":
		return nil, errors.New("pool: a worker has started this process before it reached Serve, and each of this one's workers would do the same; call pool.Serve() first in main, even before mpi.Launch")
	case workers < 0 || workers > maxWorkers:
		return nil, fmt.Errorf("pool: cannot start %d workers; give 1 to %d, or 0 for one for each CPU", workers, maxWorkers)
	}
	p := &Pool{size: cmp.Or(workers, runtime.GOMAXPROCS(0)), args: slices.Clone(os.Args), closed: make(chan struct{})}
	p.config = config{retries: 2, lookahead: 2 * p.size, grace: time.Second, startTimeout: time.Minute, env: os.Environ()}
	for _, option := range opts {
		if err := option(&p.config); err != nil {
			return nil, err
		}
	}
	started := make(chan error, p.size)
	for range p.size {
		p.keepers.Go(func() {
			w, err := p.startWorker()
			if started <- err; err == nil {
				p.keep(w)
			}
		})
	}
	for range p.size {
		if err := <-started; err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	return p, nil
}

// Close ends the workers, and returns once they are gone. Calls that wait for a worker
// fail with [ErrClosed]. Tasks under way see their contexts end, and those that finish
// within [Grace] still deliver their results. A second Close does nothing more.
func (p *Pool) Close() error {
	if p == nil || p.size == 0 {
		return nil
	}
	p.close.Do(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		close(p.closed)
		p.dismissWaiters()
	})
	p.keepers.Wait()
	return nil
}

func (p *Pool) isClosed() bool {
	select {
	case <-p.closed:
		return true
	default:
		return false
	}
}

// keep fills one place of the pool until Close.
func (p *Pool) keep(w *worker) {
	for pause := time.Duration(0); ; {
		if w != nil {
			born := time.Now()
			if p.employ(w) || time.Since(born) > lastPause {
				pause = 0
			}
		}
		select {
		case <-p.closed:
		case <-time.After(pause):
		}
		if p.isClosed() {
			return
		}
		pause = min(max(2*pause, firstPause), lastPause)
		next, err := p.startWorker()
		p.noteStart(w == nil, err)
		w = next
	}
}

// employ offers a worker to calls until it has ended, frees it, and reports whether any used it.
func (p *Pool) employ(w *worker) (used bool) {
	p.put(w)
	select {
	case <-w.ended:
	case <-p.closed:
		w.dismiss()
	}
	p.mu.Lock()
	w.retired = true
	i := slices.Index(p.idle, w)
	if i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	p.mu.Unlock()
	if i < 0 {
		<-w.returned
	}
	used = w.begun.Load() != 0
	w.free()
	return used
}

// noteStart keeps calls from waiting for ever while no worker can be started.
func (p *Pool) noteStart(wasFailing bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if wasFailing {
		p.failing--
	}
	if err != nil {
		p.failing, p.failure = p.failing+1, err
	}
	if p.failing == p.size {
		p.dismissWaiters()
	}
}

func (p *Pool) dismissWaiters() {
	for !p.waiting.Empty() {
		p.serveWaiter(nil)
	}
}

func (p *Pool) serveWaiter(w *worker) {
	t := p.waiting.First()
	p.waiting.Remove(&t.link)
	t.worker <- w
}

// take borrows a worker until put. Calls get theirs in the order of their coming.
func (p *Pool) take(ctx context.Context) (w *worker, err error) {
	for w == nil && err == nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.mu.Lock()
		switch last := len(p.idle) - 1; {
		case p.isClosed():
			err = ErrClosed
		case last >= 0:
			w, p.idle[last], p.idle = p.idle[last], nil, p.idle[:last]
		case p.failing == p.size:
			err = p.failure
		default:
			w = p.queue(ctx)
			continue
		}
		p.mu.Unlock()
	}
	return w, err
}

// queue is entered with the lock held, and leaves. It returns nil if the caller must look again.
func (p *Pool) queue(ctx context.Context) *worker {
	t := tickets.Get().(*ticket)
	defer tickets.Put(t)
	p.waiting.Push(&t.link)
	p.mu.Unlock()
	select {
	case w := <-t.worker:
		return w
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(t.worker) == 0 {
		p.waiting.Remove(&t.link)
	} else if w := <-t.worker; w != nil {
		p.offer(w)
	}
	return nil
}

func (p *Pool) put(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offer(w)
}

func (p *Pool) offer(w *worker) {
	switch {
	case w.retired || w.broken:
		close(w.returned)
	case p.waiting.Empty():
		p.idle = append(p.idle, w)
	default:
		p.serveWaiter(w)
	}
}
