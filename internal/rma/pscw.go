package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// group replaces list with the targets of some processes. w.mu is held.
func (w *Window) group(list *[]*target, members []int32) error {
	*list = (*list)[:0]
	for i, id := range members {
		rank, ok := int(id), int(id) < len(w.targets) && w.comm.Peers[id] == id
		if !ok {
			if rank, ok = w.ranks()[id]; !ok {
				return mpierr.Group.Errorf("member %d of the group is not a rank of the window", i)
			}
		}
		*list = append(*list, &w.targets[rank])
	}
	return nil
}

// ranks returns each member's rank. w.mu is held.
func (w *Window) ranks() map[int32]int {
	if w.rankOf == nil {
		w.rankOf = make(map[int32]int, len(w.targets))
		for rank, id := range w.comm.Peers {
			w.rankOf[id] = rank
		}
	}
	return w.rankOf
}

// Post exposes this rank's memory to some distinct processes, until Wait.
func (w *Window) Post(origins []int32, a Assert) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Post(origins, a))
		}
	}
	if err := w.enter(); err != nil {
		return err
	}
	e := &w.epochs
	switch {
	case a&^(NoCheck|NoPut|NoStore) != 0:
		return w.exit(a.refuse("Post", "NoCheck, NoPut and NoStore"))
	case e.exposed:
		return w.exit(e.exposureEnded("call Post"))
	}
	if err := w.group(&e.origins, origins); err != nil {
		return w.exit(err)
	}
	e.exposed = true
	w.order()
	// NoCheck saves no signal: counting them all keeps an origin from completing
	// its next epoch into this one.
	for _, t := range e.origins {
		if t.exposures++; t.near {
			t.out.posts.Add(1)
			w.ring(t)
		} else {
			w.linkTo(t).signal(postMessage)
		}
	}
	return w.exit(nil)
}

// Start opens an epoch on some distinct processes, once they have posted.
func (w *Window) Start(targets []int32, a Assert) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Start(targets, a))
		}
	}
	if err := w.enter(); err != nil {
		return err
	}
	e := &w.epochs
	switch {
	case a&^NoCheck != 0:
		return w.exit(a.refuse("Start", "NoCheck"))
	case e.access > fenced:
		return w.exit(e.accessEnded("call Start"))
	}
	if err := w.group(&e.targets, targets); err != nil {
		return w.exit(err)
	}
	e.access = changing // which keeps e.targets for this goroutine
	for _, t := range e.targets {
		if used := t.starts; t.in.posts.Load() == used {
			w.mu.Unlock()
			err := w.await(t, PostCall, used, hasPosted)
			w.mu.Lock()
			if err = cmp.Or(e.closed, err); err != nil {
				e.access = idle
				return w.exit(w.spoil(err))
			}
		}
	}
	w.order()
	e.access = started
	for _, t := range e.targets {
		t.starts++
		storeRelease(&t.open, mayAccess)
	}
	return w.exit(nil)
}

// hasPosted and hasCompleted ask whether the rank is gone before they look for its signal,
// which it may have sent just before.
func hasPosted(c *wait) bool {
	return c.unless(c.w.gone(c.t, "Window.Start"), c.t.in.posts.Load() != uint32(c.goal))
}

func hasCompleted(c *wait) bool {
	return c.unless(c.w.gone(c.t, "Window.Wait"), int32(c.t.in.completes.Load()-uint32(c.goal)) >= 0)
}

// unless reports whether the wait is over, which without success is by gone.
func (c *wait) unless(gone error, success bool) bool {
	if !success {
		c.err = gone
	}
	return success || gone != nil
}

// Complete ends the epoch of Start.
func (w *Window) Complete() (err error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Complete())
		}
	}
	if err := w.enter(); err != nil {
		return err
	}
	e := &w.epochs
	if e.access != started {
		return w.exit(mpierr.RMASync.Errorf("there is no epoch to complete; call Start first"))
	}
	for _, t := range e.targets {
		storeRelease(&t.open, 0)
	}
	e.access = changing
	w.mu.Unlock()

	for _, t := range e.targets {
		if !t.near || t.link.Load().unsettled() {
			err = cmp.Or(err, w.linkTo(t).complete())
			continue
		}
		w.order()
		t.out.completes.Add(1)
		w.ring(t)
	}
	for _, t := range e.targets {
		if l := t.link.Load(); l.unsettled() {
			err = cmp.Or(err, l.drain())
		}
	}

	w.mu.Lock()
	e.access = idle
	return w.exit(cmp.Or(e.closed, err))
}

// Wait ends the epoch of Post, once all its origins have completed.
func (w *Window) Wait() error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Wait())
		}
	}
	for {
		t, goal, err := w.endExposure()
		if t == nil {
			return err
		}
		if err := w.await(t, CompleteCall, goal, hasCompleted); err != nil {
			w.mu.Lock()
			return w.exit(w.spoil(err))
		}
	}
}

// Test is Wait if that would not block, and otherwise reports that it would.
func (w *Window) Test() (bool, error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			done, err := w.Test()
			call.Leave()
			return done, err
		}
	}
	t, goal, err := w.endExposure()
	if t == nil {
		return err == nil, err
	}
	w.poll()
	c := wait{w: w, t: t, goal: uint64(goal)}
	hasCompleted(&c)
	return false, c.err
}

// endExposure ends the epoch of Post, or else returns an origin that keeps it open.
func (w *Window) endExposure() (t *target, goal uint32, err error) {
	if err := w.enter(); err != nil {
		return nil, 0, err
	}
	e := &w.epochs
	if !e.exposed {
		return nil, 0, w.exit(mpierr.RMASync.Errorf("there is no epoch to wait for; call Post first"))
	}
	for n := len(e.origins); n > 0; n-- {
		if t = e.origins[n-1]; t.in.completes.Load() != t.exposures {
			e.origins, goal = e.origins[:n], t.exposures
			return t, goal, w.exit(nil)
		}
	}
	w.order()
	e.exposed = false
	return nil, 0, w.exit(nil)
}
