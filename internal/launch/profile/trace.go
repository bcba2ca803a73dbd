package profile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// This file writes the Trace Event Format as Perfetto reads it. Perfetto
//
//   - takes events in the order of their times, and forgets an arrow whose head comes first;
//   - joins slices, not moments, and points an arrow at the slice that began later. A receive
//     often begins before its send, so an arrow ends in a mark of its own;
//   - keeps no arguments of an arrow, so that mark has them;
//   - needs the slices of a thread to nest, and drops those that lie too deep.

// maxDepth is for regions. It leaves room for a call and its marks within Perfetto's limit.
const maxDepth = 200

// Losses returns a clause about the events that were dropped, if any were.
func (r *Recording) Losses() string {
	var ranks ranklist.List
	var dropped int64
	for _, p := range r.parts {
		if p.Dropped > 0 {
			ranks, dropped = append(ranks, p.Rank), dropped+p.Dropped
		}
	}
	if dropped == 0 {
		return ""
	}
	return fmt.Sprintf("; %s dropped the last %d events, for which a larger setting trace_buffer makes room", cut(ranks.String()), dropped)
}

// eachRank holds the events of one rank at a time, on rank 0's clock.
func (r *Recording) eachRank(do func(*recorder.Part, []recorder.Span)) error {
	for i, p := range r.parts {
		whole, err := recorder.Read(r.paths[i], true)
		if err != nil {
			return err
		}
		// The drift has come about evenly.
		rate := float64(p.Drift) / float64(max(p.Latest.Time, 1))
		for i := range whole.Events {
			s := &whole.Events[i]
			if s.From = max(s.From+int64(rate*float64(s.From)), 0); isSlice(*s) && s.To != 0 {
				s.To = max(s.To+int64(rate*float64(s.To)), s.From)
			}
		}
		do(p, whole.Events)
	}
	return nil
}

func isSlice(s recorder.Span) bool   { return s.Kind == recorder.Call || s.Kind == recorder.Region }
func isMessage(s recorder.Span) bool { return s.Kind == recorder.Sent || s.Kind == recorder.Received }

// WriteTrace leaves the errors of w to its Flush.
func (r *Recording) WriteTrace(w io.Writer) error {
	t := tracer{w: w, arrows: arrows{routes: map[envelope]*route{}}, threads: r.parts[0].Size}
	var dropped int64
	err := r.eachRank(func(p *recorder.Part, events []recorder.Span) {
		dropped += p.Dropped
		for _, s := range events {
			if isMessage(s) {
				t.arrows.note(p.Rank, s)
			}
		}
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(w, `{"otherData":{"format":"tandem-trace","version":1,"droppedEvents":%d},"traceEvents":[`, dropped)
	err = r.eachRank(t.rank)
	fmt.Fprintln(w, "\n]}")
	return err
}

type tracer struct {
	w         io.Writer
	separator string
	arrows    arrows
	threads   int // the last id; each rank's first is its pid, which is the rank plus 1
	pid, tid  int // of the next event
}

// Some versions of Perfetto refuse a whole trace for a raw DEL, or for a string that ends in \\.
var awkward = strings.NewReplacer(`\\`, `\u005c`, "\x7f", `\u007f`)

// quote leaves <, > and & alone, since some versions show an escape as it is written.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string cannot fail
	return awkward.Replace(strings.TrimSuffix(quoted.String(), "\n"))
}

func micros(nanoseconds int64) string {
	return fmt.Sprintf("%d.%03d", nanoseconds/1000, nanoseconds%1000)
}

func (t *tracer) event(format string, args ...any) {
	fmt.Fprintf(t.w, "%s\n{\"pid\":%d,\"tid\":%d,%s}", t.separator, t.pid, t.tid, fmt.Sprintf(format, args...))
	t.separator = ","
}

func (t *tracer) rank(p *recorder.Part, events []recorder.Span) {
	name := fmt.Sprintf("rank %d", p.Rank)
	t.pid, t.tid = p.Rank+1, p.Rank+1
	t.event(`"ph":"M","name":"process_name","args":{"name":%s}`, quote(name+" on "+p.Host))
	t.event(`"ph":"M","name":"process_sort_index","args":{"sort_index":%d}`, p.Rank)
	t.event(`"ph":"M","name":"thread_name","args":{"name":%q}`, name)

	end := max(lastMoment(events), p.Latest.Time)
	loose, tids, labels := crossingRegions(events, end), map[uint32]int{}, map[uint32]string{}
	for i, s := range events {
		switch t.tid = tids[s.Track]; {
		case s.Kind == 0: // it was being written
		case s.Track == recorder.NoTrack:
			t.tid = t.pid
		case len(tids) == 0:
			t.tid, tids[s.Track] = t.pid, t.pid
		case t.tid == 0:
			t.threads++
			t.tid, tids[s.Track] = t.threads, t.threads
			t.event(`"ph":"M","name":"thread_name","args":{"name":"%s, thread %d"}`, name, len(tids))
		}
		if isMessage(s) {
			t.message(p, s)
		}
		if !isSlice(s) {
			continue
		}
		if labels[s.Name] == "" {
			labels[s.Name] = label(nameOf(p, s.Name))
		}
		rest := labels[s.Name]
		if s.Number > 1 {
			rest += fmt.Sprintf(`,"calls":%d`, s.Number)
		}
		if s.To == 0 {
			s.To, rest = end, rest+`,"unfinished":true`
		}
		if loose[i] { // such a pair gets a track of its own
			t.event(`"ph":"b","id2":{"local":%d},"ts":%s,%s}`, i, micros(s.From), rest)
			t.event(`"ph":"e","id2":{"local":%d},"ts":%s,%s}`, i, micros(s.To), rest)
		} else {
			t.event(`"ph":"X","ts":%s,"dur":%s,%s}`, micros(s.From), micros(s.To-s.From), rest)
		}
	}
	if t.tid = t.pid; p.Dropped > 0 && len(events) > 0 {
		t.event(`"ph":"i","s":"p","cat":"tandem","name":"dropped %d events from here on","ts":%s`, p.Dropped, micros(events[len(events)-1].From))
	}
}

func (t *tracer) message(p *recorder.Part, s recorder.Span) {
	const (
		mark  = `"ph":"X","ts":%s,"dur":0,"cat":"message","name":%q,"args":{%q:%s,"tag":%d,"bytes":%d}`
		arrow = `"ph":%s,"cat":"message","name":"message","id":%d,"ts":%s`
	)
	peer := `"another world"`
	if 0 <= s.Peer && int(s.Peer) < p.Size {
		peer = fmt.Sprint(s.Peer)
	}
	id, sent := t.arrows.next(p.Rank, s)
	at, phase := micros(s.From), `"s"`
	if s.Kind == recorder.Received {
		at, phase = micros(max(s.From, sent+1)), `"f","bp":"e"` // two nodes' clocks may differ by more than a message takes
		t.event(mark, at, "received", "from", peer, s.Number, s.To)
	} else if s.Track == recorder.NoTrack {
		t.event(mark, at, "sent", "to", peer, s.Number, s.To)
	}
	if id != 0 {
		t.event(arrow, phase, id, at)
	}
}

// lastMoment may be later than the last heartbeat of a rank that was killed.
func lastMoment(events []recorder.Span) (last int64) {
	for _, s := range events {
		if last = max(last, s.From); isSlice(s) {
			last = max(last, s.To)
		}
	}
	return last
}

// crossingRegions returns the indices of those that must leave their tracks for all
// else to nest. A program may end its regions in any order, on any goroutine, or never.
func crossingRegions(events []recorder.Span, end int64) map[int]bool {
	loose, stacks := map[int]bool{}, map[uint32][]int{}
	to := func(i int) int64 { return cmp.Or(events[i].To, end) }
	for i, s := range events {
		if !isSlice(s) {
			continue
		}
		stack := stacks[s.Track]
		for ; len(stack) > 0 && to(stack[len(stack)-1]) < to(i); stack = stack[:len(stack)-1] {
			if outer := stack[len(stack)-1]; to(outer) <= s.From {
				continue
			} else if events[outer].Kind == recorder.Region {
				loose[outer] = true
			} else { // s began in a callback
				loose[i] = true
				break
			}
		}
		if s.Kind == recorder.Region && len(stack) >= maxDepth {
			loose[i] = true
		}
		if !loose[i] {
			stack = append(stack, i)
		}
		stacks[s.Track] = stack
	}
	return loose
}

// label returns the fields of a slice, and leaves its args open.
func label(n recorder.Name) string {
	if n.Region != "" {
		return fmt.Sprintf(`"cat":"region","name":%s,"args":{"region":true`, quote(n.Region))
	}
	return fmt.Sprintf(`"cat":"mpi","name":%s,"args":{"source":%s`, quote(n.Call), quote(n.Source()))
}
