package launch

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/param"
	"github.com/tandem-mpi/tandem/internal/pmi"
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
	said     chan struct{} // closed once all that was said so far is written

	work  chan func()
	ended chan struct{}

	specs   []node.Spec
	nodes   []*node.Node
	running int // nodes that are not done
	ranks   []rankState
	fence   *pmi.Fence

	verdict *node.Failure // the first; nil while all is well
}

type rankState struct {
	host   string
	pid    int
	inMPI  bool // between Init and Finalize
	exited bool
}

func newHead(job Job) (*head, error) {
	h := &head{job: job, began: time.Now(), said: make(chan struct{}), work: make(chan func(), 256), ended: make(chan struct{})}
	close(h.said)
	programs, settings, err := job.resolve()
	if err != nil {
		return nil, err
	}
	h.settings = settings
	host, _ := os.Hostname()
	spec := node.Spec{Programs: programs, KillDelay: param.KillDelay.Get(settings), ShmDir: param.ShmDir.Get(settings)}
	for i, p := range job.Programs {
		for range p.Count {
			r := node.Rank{Rank: len(h.ranks), Program: i}
			r.Stdin = job.StdinRank == r.Rank || job.StdinRank == AllRanks
			if job.Wrapper != nil {
				r.Wrapper = job.Wrapper(r.Rank)
			}
			spec.Ranks = append(spec.Ranks, r)
			h.ranks = append(h.ranks, rankState{host: host})
		}
	}
	size := len(h.ranks)
	spec.Job = pmi.Job{Name: "tandem-" + strconv.Itoa(os.Getpid()), Size: size, Nodes: job.PretendNodes, Secret: pmi.NewSecret()}
	if spec.Job.Nodes == nil {
		spec.Job.Nodes = make([]int, size)
	}
	h.specs = []node.Spec{spec}
	h.fence = pmi.NewFence(size)
	h.output = newMerger(job.Output, size, func(err error) { go h.post(func() { h.outputFailed(err) }) })
	return h, h.output.createFiles(size)
}

func (h *head) run() int {
	for _, spec := range h.specs {
		h.running++
		h.nodes = append(h.nodes, node.Start(spec, node.Links{
			Stdin: h.job.Stdin, Output: h.output.write,
			Notify: func(e node.Event) { h.post(func() { h.handle(e) }) },
		}))
	}
	if h.job.Timeout > 0 {
		defer h.after(h.job.Timeout, h.timedOut).Stop()
	}
	for h.running > 0 {
		select {
		case do := <-h.work:
			do()
		case sig := <-h.job.Signals:
			h.signalled(sig.(unix.Signal))
		}
	}
	close(h.ended)
	h.output.flush()
	status := 0
	if h.verdict != nil {
		if status = h.verdict.Status; h.verdict.Text != "" {
			h.say("%s", h.verdict.Text)
		}
	}
	h.log("the job has ended with status %d", status)
	<-h.said
	return status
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

func (h *head) handle(e node.Event) {
	switch {
	case e.PMI != nil:
		h.handlePMI(*e.PMI)
	case e.Started != nil:
		h.ranks[e.Started.Rank].pid = e.Started.PID
		h.log("%s has started", h.name(e.Started.Rank))
	case e.Exited != nil:
		h.exited(e.Exited.Rank, e.Exited.Status)
	case e.Failure != nil:
		h.fail(e.Failure.Status, "%s", e.Failure.Text)
	case e.Done:
		h.running--
	}
}

func (h *head) handlePMI(e pmi.Event) {
	switch e.Kind {
	case pmi.Initialized:
		h.ranks[e.Rank].inMPI = true
		h.log("rank %d has called Init", e.Rank)
	case pmi.Entered:
		if entries, complete := h.fence.Enter(e.Rank, e.Entries); complete {
			h.log("all ranks have met, and share %d values", len(entries))
			h.command(node.Command{Kind: node.Release, Entries: entries})
		}
		h.checkDeserters()
	case pmi.Finalized:
		h.ranks[e.Rank].inMPI = false
		h.log("rank %d has called Finalize", e.Rank)
	case pmi.Aborted:
		h.fail(pmi.AbortStatus(e.Code), "%s aborted the job with code %d", h.name(e.Rank), e.Code)
	}
}

func (h *head) exited(rank int, status unix.WaitStatus) {
	h.ranks[rank].exited = true
	switch {
	case status.Signaled():
		h.fail(128+int(status.Signal()), "%s was killed by %s", h.name(rank), describeSignal(status))
	case status.ExitStatus() != 0:
		h.fail(status.ExitStatus(), "%s exited with status %d", h.name(rank), status.ExitStatus())
	case h.ranks[rank].inMPI:
		h.fail(1, "%s exited without calling Finalize", h.name(rank))
	default:
		h.log("rank %d has exited", rank)
		h.checkDeserters()
	}
}

// checkDeserters ends a job whose ranks wait for one that will never come.
func (h *head) checkDeserters() {
	for rank, r := range h.ranks {
		if r.exited && h.fence.Awaits(rank) {
			h.fail(1, "%s exited without calling Init, in which other ranks wait for it", h.name(rank))
			return
		}
	}
}

func (h *head) name(rank int) string {
	return fmt.Sprintf("rank %d (pid %d on %s)", rank, h.ranks[rank].pid, h.ranks[rank].host)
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
	h.command(node.Command{Kind: node.Stop})
}

func (h *head) timedOut() {
	if h.decide(StatusTimeout, fmt.Sprintf("the job timed out after %v", h.job.Timeout)) {
		h.stop()
	}
}

func (h *head) outputFailed(err error) {
	if errors.Is(err, unix.EPIPE) { // The reader has seen enough, as head(1) does.
		h.fail(128+int(unix.SIGPIPE), "")
	} else {
		h.fail(1, "cannot write the job's output: %v", err)
	}
}
