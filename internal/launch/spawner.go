package launch

import (
	"errors"
	"os"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A Spawner is the launcher inside a rank that has none which could spawn for it. Its
// worlds write to that rank's output, and do not outlive it. They fail together as
// a job does; after that, it starts afresh.
type Spawner struct {
	Owner    pmiwire.Process
	Settings *param.Values
	Universe int
	Names    names.Service // of the owner's job
	// Log is the owner's. The worlds hear of the deaths in it, and it of theirs.
	Log *notice.Log
	// Watched says that others would outlive the owner, so the Log must tell them of each world.
	Watched bool
	// Failed gets the status and reason if the worlds fail, once they are gone
	// and before their deaths are in the Log.
	Failed func(status int, reason string)

	mu      sync.Mutex
	current *head // nil before the first Spawn
	done    chan struct{}
}

// owner is what a head knows of the rank whose Spawner it serves. Elsewhere it is zero.
type owner struct {
	pmiwire.Process
	log        *notice.Log
	signalMask *unix.Sigset_t
	ranks      int // 1
	watched    bool
	open       bool            // it may spawn again
	deaths     []notice.Notice // in its own world
	casualties []notice.Notice // those of the job's end
}

// Spawn starts a world, and returns its name once all its ranks have finished Init.
func (s *Spawner) Spawn(request pmiwire.Spawn) (id string, err error) {
	for {
		if end, over := s.Log.First(notice.Ended); over {
			return "", errors.New("the job has ended, because " + end.Reason)
		}
		h, done := s.head()
		answered := make(chan struct{})
		id, err = "", errEnding
		h.post(func() {
			h.spawn(request, 0, func(world string, failure error) {
				id, err = world, failure
				close(answered)
			})
		})
		select {
		case <-answered:
		case <-done:
		}
		if !errors.Is(err, errEnding) {
			return id, err
		}
		<-done // Earlier worlds have failed, and the next head is not to blame.
	}
}

// head returns a head that has not ended, and a channel that is closed when it has.
func (s *Spawner) head() (*head, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		return s.current, s.done
	}
	stdout, stderr := copyOf(unix.Stdout), copyOf(unix.Stderr)
	job := Job{Universe: s.Universe, Helper: HelperOnPath, Output: Output{Stdout: stdout, Stderr: stderr, Interactive: isTerminal(os.Stdout)}}
	h, done := newHead(job, s.Settings, s.Names), make(chan struct{})
	h.owner, h.survived = owner{Process: s.Owner, watched: s.Watched, log: s.Log, ranks: 1, open: true}, true
	if mask := new(unix.Sigset_t); unix.PthreadSigmask(unix.SIG_BLOCK, nil, mask) == nil {
		h.owner.signalMask = mask
	}
	s.current, s.done = h, done
	stop := s.Log.Follow(func(n notice.Notice) { h.post(func() { h.overhear(n) }) })
	go func() {
		defer close(done)
		status := h.run()
		stop()
		stdout.Close()
		stderr.Close()
		s.mu.Lock()
		s.current = nil
		s.mu.Unlock()
		if status != 0 || len(h.owner.casualties) > 0 {
			s.Failed(status, h.verdict.Text)
		}
		for _, death := range h.owner.casualties {
			h.names.Forget(death.Process)
			s.Log.Add(death)
		}
	}()
	return h, done
}

// copyOf duplicates a standard descriptor, since Go ends a process that finds the
// original's reader gone. If that fails, so does any write to the result.
func copyOf(fd int) *os.File {
	copied, _ := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	return os.NewFile(uintptr(copied), "the output")
}

// overhear acts on a notice in the owner's log.
func (h *head) overhear(n notice.Notice) {
	switch n.Kind {
	case notice.Died:
		if n.Process.World == h.owner.World {
			h.owner.deaths = append(h.owner.deaths, n)
		}
		h.command(node.Command{Kind: node.Tell, Notice: &n})
	case notice.Ended:
		h.fail(n.Status, "")
	}
}

// Close waits until the worlds have ended, so that none of their output is lost.
func (s *Spawner) Close() {
	s.mu.Lock()
	h, done := s.current, s.done
	s.mu.Unlock()
	if h != nil {
		h.post(func() { h.owner.open = false })
	}
	if done != nil {
		<-done
	}
}
