package launch

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// lastWords is how long the other ranks run on after a failure. When all ranks
// meet the same error, often only one of them prints it.
const lastWords = 50 * time.Millisecond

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
	programs     []node.Program
	nodes        []interface{ Do(node.Command) }
	spansHosts   bool
	running      int         // nodes that are not done, and the planner
	ranks        []rankState // nil until the plan is made
	fence        *pmi.Fence
	leaver       int // the last rank to exit in good order, if any has

	giveUp     <-chan time.Time // set by a signal that ends the job
	stall      *time.Timer      // from the first rank's arrival in Init
	inspection *inspection      // nil unless one is under way
	verdict    *node.Failure    // the first; nil while all is well
}

type rankState struct {
	host      string
	pid       int
	inMPI     bool // between Init and Finalize
	finalized bool
	exited    bool
}

func newHead(job Job) (h *head, err error) {
	h = &head{job: job, began: time.Now(), said: make(chan struct{}), work: make(chan func(), 256), ended: make(chan struct{}),
		outputError: make(chan error, 1)}
	close(h.said)
	h.output = newMerger(job.Output, h.outputFailed)
	h.programs, h.settings, err = job.resolve()
	return h, err
}

// plan makes the plan in the background, since other hosts may be slow to answer.
func (h *head) plan() *planner {
	p := &planner{job: h.job, settings: h.settings, secret: pmi.NewSecret(),
		say: func(text string) { h.say("%s", text) }, log: func(text string) { h.log("%s", text) }}
	var ctx context.Context
	ctx, h.stopPlanning = context.WithCancel(context.Background())
	h.running++
	go func() {
		err := p.plan(ctx)
		h.post(func() {
			if h.running--; err == nil && h.verdict == nil {
				err = h.start(p)
			}
			if err != nil {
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
			go h.finish(p, *h.verdict, finished)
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
		case <-h.giveUp:
			return h.verdict.Status
		}
	}
}

// finish does what may block once the ranks are gone, while run heeds signals.
func (h *head) finish(p *planner, verdict node.Failure, finished chan<- struct{}) {
	if p.cluster != nil {
		p.cluster.Close()
	}
	h.output.flush()
	if verdict.Text != "" {
		h.say("%s", verdict.Text)
	}
	h.log("the job has ended with status %d", verdict.Status)
	h.saying.Lock()
	said := h.said
	h.saying.Unlock()
	<-said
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

// decide records why the job ends, and reports whether that was still open.
// The reason is printed last, after the output that explains it.
func (h *head) decide(status int, text string) bool {
	if h.verdict != nil {
		return false
	}
	h.verdict = &node.Failure{Status: status, Text: text}
	return true
}

func (h *head) fail(status int, format string, args ...any) {
	if h.decide(status, fmt.Sprintf(format, args...)) {
		h.after(lastWords, h.stop)
	}
}

func (h *head) stop() {
	h.log("ending the ranks")
	h.stopPlanning()
	h.command(node.Command{Kind: node.Stop})
}

func (h *head) timedOut() {
	if h.decide(statusTimeout, fmt.Sprintf("the job timed out after %v", h.job.Timeout)) {
		h.inspect(h.stop)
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

func (h *head) failOutput(err error) {
	if errors.Is(err, unix.EPIPE) { // The reader has seen enough, as head(1) does.
		h.fail(128+int(unix.SIGPIPE), "")
	} else {
		h.fail(1, "cannot write the job's output: %v", err)
	}
}
