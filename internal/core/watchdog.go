package core

import (
	"fmt"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/launch/hang"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// answerTime is how long ranks have to describe themselves.
const answerTime = 3 * time.Second

// The first byte of a watchdog's notice.
const (
	alarm    = iota // to rank 0: this rank is stuck
	question        // from rank 0
	answer          // to rank 0, with the process's host and pid, and its report
)

// A watchdog writes the hang report without a launcher's help. Rank 0 collects it
// through notices, which a rank reads whatever its program is doing.
type watchdog struct {
	job   *Job
	asked chan struct{} // holds a token after a question

	mu      sync.Mutex
	answers chan reply // non-nil while rank 0 collects
	again   bool       // an alarm has come since it last asked
}

type reply struct {
	from int
	rank hang.Rank
}

func (j *Job) startWatchdog() {
	d := &watchdog{job: j, asked: make(chan struct{}, 1)}
	j.engine.Serve(comm.Notices, comm.HangNotice, d.read)
	if patience := param.HangReport.Get(j.settings); patience > 0 {
		go d.watch(patience)
	}
}

// watch raises the alarm once for each time that this rank's waits stay the same for patience.
func (d *watchdog) watch(patience time.Duration) {
	var last map[any]bool
	var since time.Time
	for raised := false; ; {
		if time.Sleep(patience / 2); d.job.engine.IsClosed() {
			return
		}
		switch waits := waitsOf(d.job.inspect()); {
		case len(waits) == 0 || !maps.Equal(waits, last):
			last, since, raised = waits, time.Now(), false
		case !raised && time.Since(since) >= patience:
			raised = true
			d.raise()
		}
	}
}

func waitsOf(s p2p.Snapshot) map[any]bool {
	waits := map[any]bool{}
	for _, b := range s.Blocked {
		for _, id := range b.Identities {
			waits[id] = true
		}
	}
	return waits
}

// raise has this rank speak for itself if rank 0 does not.
func (d *watchdog) raise() {
	d.post(0, []byte{alarm})
	select {
	case <-d.asked:
	case <-time.After(2 * answerTime):
		if self := d.job.procs.Self(); !d.job.engine.IsClosed() {
			fmt.Fprintf(os.Stderr, "tandem: rank 0 does not answer, so rank %d reports alone: %s\n", self, hang.Describe(d.job.describe()))
		}
	}
}

func (d *watchdog) post(to int, notice []byte) {
	if self := d.job.procs.Self(); to == self {
		go d.read(self, notice)
	} else if !d.job.finalized.Load() {
		d.job.engine.Post(to, comm.HangNotice, notice)
	}
}

func (d *watchdog) read(from int, notice []byte) {
	if len(notice) == 0 {
		return
	}
	if notice[0] == question {
		select {
		case d.asked <- struct{}{}:
		default:
		}
		host, _ := os.Hostname() // it is only a label
		d.post(0, append([]byte{answer}, hang.Rank{Host: host, PID: os.Getpid(), State: hang.Running, Report: d.job.describe()}.Encode()...))
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case notice[0] == alarm && d.answers == nil:
		d.answers = make(chan reply, d.job.world.Size())
		go d.report(d.answers)
	case notice[0] == alarm:
		d.again = true
	case notice[0] == answer:
		select {
		case d.answers <- reply{from, hang.DecodeRank(notice[1:])}:
		default: // it comes too late
		}
	}
}

// report writes a report, and another if later alarms turn out to have something new to tell.
func (d *watchdog) report(answers <-chan reply) {
	for last, again := "", true; again; {
		if text := d.collect(answers); text != last && !d.job.engine.IsClosed() {
			fmt.Fprintf(os.Stderr, "tandem: a rank has waited for longer than hang_report; %s\n", text)
			last = text
		}
		// The ranks of one deadlock raise their alarms within this time, and are served together.
		time.Sleep(param.HangReport.Get(d.job.settings) + answerTime/2)
		d.mu.Lock()
		if again, d.again = d.again && !d.job.engine.IsClosed(), false; !again {
			d.answers = nil
		}
		for len(answers) > 0 { // those that came too late
			<-answers
		}
		d.mu.Unlock()
	}
}

func (d *watchdog) collect(answers <-chan reply) string {
	ranks := make([]hang.Rank, d.job.world.Size())
	for rank := range ranks {
		ranks[rank].State = hang.Silent
		d.post(rank, []byte{question})
	}
	late := time.After(answerTime)
	for missing := len(ranks); missing > 0; missing-- {
		select {
		case r := <-answers:
			ranks[r.from] = r.rank
		case <-late:
			missing = 0
		}
	}
	return hang.Explain(ranks)
}
