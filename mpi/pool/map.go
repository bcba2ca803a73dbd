package pool

import (
	"context"
	"errors"
	"iter"
	"sync"
)

// Map calls the function for each input, in parallel, and yields the results in the
// order of the inputs. A task's error takes the place of its result, and Map goes on.
// If ctx ends or p is closed, that error is the last thing that it yields. Leaving the
// loop cancels the tasks that are under way.
//
// Map takes at most [Lookahead] inputs beyond the last result that it has yielded, so
// in may be endless. It copies each at once, so in may reuse its memory. It runs in
// on the loop's goroutine, and so yields nothing while that blocks.
func (f Func[In, Out]) Map(ctx context.Context, p *Pool, in iter.Seq[In]) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		if err := f.check(p); err != nil {
			yield(*new(Out), err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		m := mapping[In, Out]{f: f.f, ctx: ctx, pool: p, yield: yield}
		p.callers.Add(1)
		defer p.callers.Add(-1)
		defer m.running.Wait()
		defer cancel()
		if m.cancelled() {
			return
		}
		for value := range in {
			if m.start(value); !m.deliver(p.lookahead - 1) {
				return
			}
		}
		m.deliver(0)
	}
}

// A mapping is one loop over a Map.
type mapping[In, Out any] struct {
	f       *function[In, Out]
	ctx     context.Context
	pool    *Pool
	yield   func(Out, error) bool
	tasks   []*task[Out] // started and not yet yielded, in order
	spare   []*task[Out]
	running sync.WaitGroup
}

type task[Out any] struct {
	encoded []byte
	out     Out
	err     error
	done    chan struct{} // gets a value once out and err are set
}

func (m *mapping[In, Out]) start(value In) {
	var t *task[Out]
	if n := len(m.spare); n > 0 {
		t, m.spare = m.spare[n-1], m.spare[:n-1]
	} else {
		t = &task[Out]{encoded: []byte{}, done: make(chan struct{}, 1)}
	}
	m.tasks = append(m.tasks, t)
	if t.encoded, t.err = m.f.encode(t.encoded[:0], value); t.err != nil {
		t.done <- struct{}{}
		return
	}
	m.running.Go(func() {
		t.out, t.err = m.f.call(m.ctx, m.pool, *new(In), t.encoded)
		t.done <- struct{}{}
	})
}

// deliver yields the results that are there, and waits for more until at most keep
// tasks are left. It reports whether the loop goes on.
func (m *mapping[In, Out]) deliver(keep int) bool {
	for len(m.tasks) > 0 && (len(m.tasks) > keep || len(m.tasks[0].done) > 0) {
		t := m.tasks[0]
		<-t.done
		out, err := t.out, t.err
		t.out, m.tasks, m.spare = *new(Out), m.tasks[1:], append(m.spare, t)
		if m.cancelled() || !m.yield(out, err) || errors.Is(err, ErrClosed) && m.pool.isClosed() {
			return false
		}
	}
	return true
}

// cancelled yields the context's error, if it has one.
func (m *mapping[In, Out]) cancelled() bool {
	err := m.ctx.Err()
	if err != nil {
		m.yield(*new(Out), err)
	}
	return err != nil
}
