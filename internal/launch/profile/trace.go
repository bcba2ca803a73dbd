package profile

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// An envelope's messages are received in the order of their sends, which pairs their ends.
type envelope struct {
	context  uint64
	from, to int
	tag      int64
}

// arrows counts the ends of an envelope's messages, those sent and those received.
type arrows struct {
	ends, drawn [2]int
	first       int // the id
}

// endOf returns a message's envelope, and 0 for its send or 1 for its receive.
func endOf(rank int, s recorder.Span) (e envelope, end int) {
	if s.Kind == recorder.Sent {
		return envelope{s.Key, rank, int(s.Peer), s.Number}, 0
	}
	return envelope{s.Key, int(s.Peer), rank, s.Number}, 1
}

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

// eachRank holds the events of one rank at a time.
func (r *Recording) eachRank(do func(*recorder.Part, []recorder.Span)) error {
	for i, p := range r.parts {
		whole, err := recorder.Read(r.paths[i], true)
		if err != nil {
			return err
		}
		do(p, whole.Events)
	}
	return nil
}

// WriteTrace writes the Trace Event Format. It leaves the errors of w to its Flush.
func (r *Recording) WriteTrace(w io.Writer) error {
	t := tracer{w: w, arrows: map[envelope]*arrows{}, threads: r.parts[0].Size}
	err := r.eachRank(func(p *recorder.Part, events []recorder.Span) {
		for _, s := range events {
			if s.Kind == recorder.Sent || s.Kind == recorder.Received {
				e, end := endOf(p.Rank, s)
				if t.arrows[e] == nil {
					t.arrows[e] = new(arrows)
				}
				t.arrows[e].ends[end]++
			}
		}
	})
	if err != nil {
		return err
	}
	var dropped int64
	for _, p := range r.parts {
		dropped += p.Dropped
	}
	fmt.Fprintf(w, `{"displayTimeUnit":"ns","otherData":{"format":"tandem-trace","version":1,"droppedEvents":%d},"traceEvents":[`, dropped)
	err = r.eachRank(t.rank)
	fmt.Fprintln(w, "\n]}")
	return err
}

type tracer struct {
	w         io.Writer
	separator string
	arrows    map[envelope]*arrows
	ids       int // of arrows
	threads   int // the last id; each rank's first is its pid, which is the rank plus 1
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

func (t *tracer) event(pid, tid int, format string, args ...any) {
	fmt.Fprintf(t.w, "%s\n{\"pid\":%d,\"tid\":%d,%s}", t.separator, pid, tid, fmt.Sprintf(format, args...))
	t.separator = ","
}

func (t *tracer) rank(p *recorder.Part, events []recorder.Span) {
	pid, name := p.Rank+1, fmt.Sprintf("rank %d", p.Rank)
	t.event(pid, pid, `"ph":"M","name":"process_name","args":{"name":%s}`, quote(name+" on "+p.Host))
	t.event(pid, pid, `"ph":"M","name":"process_sort_index","args":{"sort_index":%d}`, p.Rank)
	t.event(pid, pid, `"ph":"M","name":"thread_name","args":{"name":%q}`, name)
	// The drift has come about evenly.
	micros := func(time int64) float64 {
		return float64(time+int64(float64(p.Drift)*float64(time)/float64(max(p.Latest.Time, 1)))) / 1000
	}
	tids, labels := map[uint32]int{}, map[uint32]string{}
	var latest int64
	for _, s := range events {
		tid := pid
		if s.Track != recorder.NoTrack && s.Kind != 0 {
			if len(tids) == 0 {
				tids[s.Track] = pid
			} else if tids[s.Track] == 0 {
				t.threads++
				tids[s.Track] = t.threads
				t.event(pid, t.threads, `"ph":"M","name":"thread_name","args":{"name":"%s, thread %d"}`, name, len(tids))
			}
			tid = tids[s.Track]
		}
		slice := func(from, to int64, rest string) {
			t.event(pid, tid, `"ph":"X","ts":%.3f,"dur":%.3f,%s`, micros(from), micros(max(to, from))-micros(from), rest)
		}
		switch latest = max(latest, s.From); s.Kind {
		case recorder.Call, recorder.Region:
			if labels[s.Name] == "" {
				labels[s.Name] = label(nameOf(p, s.Name))
			}
			rest := labels[s.Name]
			if s.Number > 1 {
				rest += fmt.Sprintf(`,"calls":%d`, s.Number)
			}
			if s.To == 0 {
				s.To, rest = p.Latest.Time, rest+`,"unfinished":true`
			}
			slice(s.From, s.To, rest+"}")
		case recorder.Sent, recorder.Received:
			e, end := endOf(p.Rank, s)
			a := t.arrows[e]
			if a == nil || a.drawn[end] >= min(a.ends[0], a.ends[1]) { // the other end is not in the trace
				continue
			}
			if a.first == 0 {
				a.first, t.ids = t.ids+1, t.ids+min(a.ends[0], a.ends[1])
			}
			if s.Track == recorder.NoTrack { // an arrow needs a slice to end in
				slice(s.From-1, s.From+1, `"cat":"mpi","name":"in the background"`)
			}
			t.event(pid, tid, `"ph":%s,"cat":"message","name":"message","id":%d,"ts":%.3f,"args":{"tag":%d,"bytes":%d}`,
				[]string{`"s"`, `"f","bp":"e"`}[end], a.first+a.drawn[end], micros(s.From), s.Number, s.To)
			a.drawn[end]++
		}
	}
	if p.Dropped > 0 {
		t.event(pid, pid, `"ph":"i","s":"p","cat":"tandem","name":"dropped %d events from here on","ts":%.3f`, p.Dropped, micros(latest))
	}
}

// label returns the fields of a slice, and leaves its args open.
func label(n recorder.Name) string {
	if n.Region != "" {
		return fmt.Sprintf(`"cat":"region","name":%s,"args":{"region":true`, quote(n.Region))
	}
	return fmt.Sprintf(`"cat":"mpi","name":%s,"args":{"source":%s`, quote(n.Call), quote(n.Source()))
}
