package launch

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// head directs a job. Only run's goroutine touches it; others send it work.
type head struct {
	job      Job
	settings *param.Values
	began    time.Time
	output   *merger

	saying sync.Mutex    // guards said, for the planner speaks too
	said   chan struct{} // closed once all that was said so far is written

	work        chan func()
	outputError chan error // holds the first
	ended       chan struct{}

	stopPlanning context.CancelFunc
	nodes        []interface{ Do(node.Command) }
	spansHosts   bool
	running      int         // nodes that are not done, and the planner
	unready      int         // nodes that have not found their programs yet
	unstarted    int         // ranks
	ranks        []rankState // nil until the plan is made
	fence        *pmiserver.Fence
	leaver       int // the last rank to exit in good order, if any has

	stall      *time.Timer // from the first rank's arrival in Init
	inspection *inspection // nil unless one is under way
	ending
}

type rankState struct {
	origin
	pid       int
	inMPI     bool // between Init and Finalize
	finalized bool
	exited    bool
	status    int // as a shell would give it
}

func newHead(job Job) (h *head, err error) {
	h = &head{job: job, began: time.Now(), said: make(chan struct{}), work: make(chan func(), 256), ended: make(chan struct{}),
		outputError: make(chan error, 1)}
	close(h.said)
	if h.settings, err = job.loadSettings(); err == nil && param.StreamBuffering.Get(h.settings) == "none" {
		job.Output.Interactive = true
	}
	h.output = newMerger(job.Output, h.outputFailed)
	return h, err
}

// plan makes the plan in the background, since other hosts may be slow to answer.
func (h *head) plan() *planner {
	p := &planner{job: h.job, settings: h.settings, secret: pmiserver.NewSecret(),
		say: func(text string) { h.say("%s", text) }, log: func(text string) { h.log("%s", text) }}
	var ctx context.Context
	ctx, h.stopPlanning = context.WithCancel(context.Background())
	h.running++
	go func() {
		err := p.plan(ctx)
		h.post(func() {
			if h.running--; err == nil && h.verdict == nil {
				h.start(p)
			} else if err != nil {
				h.decide(1, err.Error())
			}
		})
	}()
	return p
}

func (h *head) run() int {
	p := h.plan()
	defer h.stopPlanning()
	if h.job.Timeout > 0 {
		defer h.after(h.job.Timeout, h.timedOut).Stop()
	}
	defer close(h.ended)
	var finished chan struct{} // nil while anything runs
	for {
		if h.running == 0 && finished == nil && len(h.outputError) == 0 {
			h.decide(0, "")
			finished = make(chan struct{})
			go h.finish(p, h.conclude(), finished)
		}
		select {
		case do := <-h.work:
			do()
		case sig := <-h.job.Signals:
			h.signalled(sig.(unix.Signal))
		case err := <-h.outputError:
			h.failOutput(err)
		case <-finished:
			return h.verdict.Status
		case <-h.watch:
			if h.stuck() {
				return h.giveUp()
			}
		}
	}
}

// finish does what may block once the ranks are gone, while run heeds signals.
func (h *head) finish(p *planner, conclude func(), finished chan<- struct{}) {
	if p.cluster != nil {
		p.cluster.Close()
	}
	h.output.flush()
	conclude()
	<-h.allSaid()
	close(finished)
}

// post has run's goroutine call do, unless the job has ended.
func (h *head) post(do func()) {
	select {
	case h.work <- do:
	case <-h.ended:
	}
}

func (h *head) after(delay time.Duration, do func()) *time.Timer {
	return time.AfterFunc(delay, func() { h.post(do) })
}

// say writes a message in its turn, without waiting for a slow reader.
func (h *head) say(format string, args ...any) {
	h.saying.Lock()
	defer h.saying.Unlock()
	text, earlier, said := fmt.Sprintf(format, args...), h.said, make(chan struct{})
	h.said = said
	go func() {
		<-earlier
		h.output.say(text)
		close(said)
	}()
}

func (h *head) allSaid() <-chan struct{} {
	h.saying.Lock()
	defer h.saying.Unlock()
	return h.said
}

func (h *head) log(format string, args ...any) {
	if h.job.Verbose {
		h.say("%.3fs %s", time.Since(h.began).Seconds(), fmt.Sprintf(format, args...))
	}
}

func (h *head) command(c node.Command) {
	for _, n := range h.nodes {
		n.Do(c)
	}
}

// outputFailed may be called from any goroutine. It leaves the error where run
// finds it even if the ranks have ended first.
func (h *head) outputFailed(err error) {
	select {
	case h.outputError <- err:
	default:
	}
}
