package launch

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// head directs a job. Only run's goroutine touches it and its worlds; others send it work.
type head struct {
	job      Job
	settings *param.Values
	began    time.Time
	output   *merger
	names    *names.Desk
	prober   func() *node.Prober

	saying sync.Mutex    // guards said, for the planners speak too
	said   chan struct{} // closed once all that was said so far is written

	work        chan func()
	outputError chan error // holds the first
	ended       chan struct{}

	first    *world       // nil in a Spawner
	worlds   []*world     // those that have not gone
	spawns   int          // how many worlds were spawned
	hosts    []place.Node // those with slots, unless they are lost
	universe int          // as PMI says it

	recording profile.Files
	writing   atomic.Bool // the recording, which may take longer than a timeout leaves
	owner     owner
	survival
	ending
}

func newHead(job Job, settings *param.Values, service names.Service) *head {
	h := &head{job: job, settings: settings, began: time.Now(), names: names.NewDesk(service), prober: sync.OnceValue(node.NewProber),
		said: make(chan struct{}), work: make(chan func(), 256), ended: make(chan struct{}), outputError: make(chan error, 1), universe: job.Universe}
	close(h.said)
	h.continues = param.Continues(settings)
	if param.StreamBuffering.Get(settings) == "none" {
		job.Output.Interactive = true
	}
	h.output = newMerger(job.Output, h.outputFailed)
	return h
}

func (h *head) run() int {
	if h.job.Timeout > 0 {
		defer h.after(h.job.Timeout, h.timedOut).Stop()
	}
	defer close(h.ended)
	var finished chan struct{} // nil while anything runs
	for {
		if len(h.worlds) == 0 && (!h.owner.open || h.verdict != nil) && finished == nil && len(h.outputError) == 0 {
			h.concludeSurvival()
			finished = make(chan struct{})
			go h.finish(h.conclude(), finished)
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
func (h *head) finish(conclude func(), finished chan<- struct{}) {
	h.concludeRecording()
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
	for _, w := range h.worlds {
		w.command(c)
	}
}

func (h *head) stopPlanning() {
	for _, w := range h.worlds {
		w.stopPlanning()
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
