package launch

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const (
	// lastWords is how long the other ranks run on after a failure. When all ranks
	// meet the same error, often only one of them prints it.
	lastWords = 50 * time.Millisecond
	// interruptDelay is the time from SIGINT to SIGTERM, unless kill_delay is set.
	// It is ample, since whoever is impatient presses Ctrl-C again.
	interruptDelay = 5 * time.Second

	// After a signal or a timeout, an unread output or an unreachable host must not
	// keep the launcher for ever. It waits so long for the reader to take anything,
	readerPatience = 2 * time.Second
	// and so long for a host whose ranks it has killed.
	hostPatience = 3 * time.Second
)

// ending is how far a job has come to its end.
type ending struct {
	verdict       *node.Failure // the first; nil while the ranks may run on
	afterFinalize *node.Failure // the first of a rank that nobody waits for any more
	stopped       bool
	conclusion    func() // says the verdict, once

	// These are set by a signal or a timeout.
	watch    <-chan time.Time
	killTime time.Time
	status   int // if the verdict is 0, but the launcher has to give up
}

// decide records why the job ends, and reports whether that was still open.
// The reason is printed last, after the output that explains it.
func (h *head) decide(status int, text string) bool {
	if h.verdict != nil {
		return false
	}
	if h.afterFinalize != nil && text != "" {
		h.say("%s", text)
	}
	h.verdict = cmp.Or(h.afterFinalize, &node.Failure{Status: status, Text: text})
	return true
}

func (h *head) fail(status int, format string, args ...any) {
	if h.decide(status, fmt.Sprintf(format, args...)) {
		h.after(lastWords, h.stop)
	}
}

func (h *head) failOutput(err error) {
	if errors.Is(err, unix.EPIPE) { // The reader has seen enough, as head(1) does.
		h.fail(128+int(unix.SIGPIPE), "")
	} else {
		h.fail(1, "cannot write the job's output: %v", err)
	}
}

// stop sends the ranks SIGTERM, and SIGKILL after the delay.
func (h *head) stop() {
	if !h.stopped {
		h.stopped = true
		h.log("ending the ranks")
		h.stopPlanning()
		h.command(node.Command{Kind: node.Stop})
	}
}

// interrupt sends the ranks SIGINT, and stops them later. It returns how much later.
func (h *head) interrupt() time.Duration {
	delay := interruptDelay
	if param.KillDelay.IsSet(h.settings) {
		delay = param.KillDelay.Get(h.settings)
	}
	h.stopPlanning()
	h.command(node.Command{Kind: node.Interrupt})
	h.after(delay, h.stop)
	return delay
}

func (h *head) timedOut() {
	hurry := func() { h.hurry(statusTimeout, param.KillDelay.Get(h.settings)) }
	if h.decide(statusTimeout, fmt.Sprintf("the job timed out after %v", h.job.Timeout)) {
		h.inspect(func() { h.stop(); hurry() })
	} else if h.watch == nil {
		hurry()
	}
}

// hurry lets the launcher give up once the ranks have been killed, after delay.
func (h *head) hurry(status int, delay time.Duration) {
	const pollInterval = 100 * time.Millisecond
	if killTime := time.Now().Add(delay); h.watch == nil || killTime.Before(h.killTime) {
		h.watch, h.killTime, h.status = time.Tick(pollInterval), killTime, status
	}
}

// stuck reports whether more waiting is in vain. It never is while output moves.
func (h *head) stuck() bool {
	idle, blocked := h.output.idle()
	overdue := time.Since(h.killTime)
	return !h.writing.Load() && idle > readerPatience && (blocked && overdue > 0 || overdue > hostPatience)
}

// giveUp says what it still can, and returns the job's status.
func (h *head) giveUp() int {
	// Standard error may be what is stuck. A pause of this whole process uses up only one step.
	const steps, step = 50, 10 * time.Millisecond
	if _, blocked := h.output.idle(); blocked {
		h.say("nobody reads the job's output, so the rest of it is lost")
	}
	h.conclude()()
	for said, left := h.allSaid(), steps; left > 0; left-- {
		select {
		case <-said:
			left = 0
		case <-time.After(step):
		}
	}
	return cmp.Or(h.verdict.Status, h.status)
}

// conclude returns what says the launcher's last lines, from any goroutine.
func (h *head) conclude() func() {
	if h.conclusion == nil {
		verdict, codes := *h.verdict, h.exitCodes()
		h.conclusion = sync.OnceFunc(func() {
			for _, text := range []string{codes, verdict.Text} {
				if text != "" {
					h.say("%s", text)
				}
			}
			h.log("the job has ended with status %d", verdict.Status)
		})
	}
	return h.conclusion
}

// exitCodes returns the line of Job.PrintExitCodes, in Hydra's form.
func (h *head) exitCodes() string {
	if !h.job.PrintExitCodes || h.first.ranks == nil {
		return ""
	}
	var text strings.Builder
	for rank, r := range h.first.ranks {
		separator, code := ",", "?"
		if rank == 0 || r.host != h.first.ranks[rank-1].host {
			separator = " [" + r.host + "] "
		}
		if r.exited {
			code = strconv.Itoa(r.status)
		}
		text.WriteString(separator + code)
	}
	return "Exit codes:" + text.String()
}
