package progress

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
)

const (
	// A survey lasts long enough to meet a loop that sleeps between its polls. It goes on
	// while a waiter has not answered, or nobody has.
	shortestSurvey = int64(250 * time.Millisecond)
	longestSurvey  = int64(time.Second)
	// longestLook is the most that one look counts for: a longer pause has held up the program too.
	longestLook = int64(20 * time.Millisecond)
	// maxPolled bounds what a survey keeps for one site.
	maxPolled = 256
)

// A Survey says where goroutines wait. They note that themselves, and only on slow
// paths, so that waiting costs nothing for it beforehand.
type Survey struct {
	Waiters map[*Waiter]callsite.Site
	// Polls has the calls that found nothing, with what NotePoll was given there.
	Polls map[callsite.Site]map[any]bool
}

// Survey releases the lock meanwhile. Only one may run at a time.
func (l *Loop) Survey() *Survey {
	s := &Survey{map[*Waiter]callsite.Site{}, map[callsite.Site]map[any]bool{}}
	l.survey = s
	cpaths.Suspend()
	defer cpaths.Resume()
	for last, took := Now(), int64(0); l.closed == nil; {
		missing, now := len(s.Waiters) < l.waiters, Now()
		last, took = now, took+min(now-last, longestLook)
		if took >= longestSurvey || took >= shortestSurvey && !missing && len(s.Waiters)+len(s.Polls) != 0 {
			break
		}
		if missing {
			for !l.parked.Empty() {
				l.unpark(l.parked.First())
			}
			l.Rouse()
		}
		l.stallNext()
		l.Unlock()
		time.Sleep(time.Millisecond)
		l.Lock()
	}
	l.survey = nil
	return s
}

// stallNext makes the next idle poll a Stalled one, which is where polls note themselves.
func (l *Loop) stallNext() { l.idlePolls += (2*briskPolls - 2 - l.idlePolls%briskPolls) % briskPolls }

// Surveying reports whether NotePoll is wanted.
func (l *Loop) Surveying() bool { return l.survey != nil }

// NotePoll is the last step of a call that has polled in vain for the subjects, which are comparable.
func (l *Loop) NotePoll(subjects ...any) {
	l.notePoll(subjects)
	l.stallNext()
}

func (l *Loop) notePoll(subjects []any) {
	site := callsite.Capture().Site()
	if site.Call == "" {
		return
	}
	if l.survey.Polls[site] == nil {
		l.survey.Polls[site] = map[any]bool{}
	}
	for _, subject := range subjects {
		if known := l.survey.Polls[site]; len(known) < maxPolled {
			known[subject] = true
		}
	}
}

// noteStack is called by w's own goroutine, on the slow paths of a wait.
func (l *Loop) noteStack(w *Waiter) {
	if l.survey != nil {
		if _, noted := l.survey.Waiters[w]; !noted {
			l.survey.Waiters[w] = callsite.Capture().Site()
		}
	}
}

// Epoch tells one wait of w from the next.
func (w *Waiter) Epoch() uint64 { return w.epoch }
