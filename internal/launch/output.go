package launch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

const (
	// longestLine is how much of an unfinished line is held back for each rank.
	longestLine = 16 << 20
	// promptDelay is how long a person waits to see an unfinished line.
	promptDelay = 100 * time.Millisecond
	// launcherItself stands for a rank in the launcher's own messages.
	launcherItself = -1
)

// Output says where the ranks' output goes.
type Output struct {
	Stdout, Stderr io.Writer
	Merge          bool       // a rank's standard error is its standard output
	Timestamp      bool       // start each line with the date and time
	Prefix         Pattern    // and then with this
	Ranks          []int      // if not nil, show only these ranks
	Files          [2]Pattern // by stream: if set, show it in this file instead
	Dir            string     // if set, also write Dir/rank.N/stdout and stderr
	// Interactive shows an unfinished line, such as a prompt, after a moment.
	// Otherwise it waits for its end, unless only one rank is shown.
	Interactive bool
}

// merger joins the ranks' streams without ever mixing two ranks in one line.
type merger struct {
	Output
	began   time.Time
	origins []origin    // by rank
	alone   bool        // one rank is shown, so there is nothing to wait for
	failed  func(error) // reports the first failed write; must not block

	// One lock covers both streams, since they are often the same file.
	mu       sync.Mutex
	sources  map[sourceID]*source // those that have not ended
	standard [2]*sink             // by stream
	scratch  []byte
}

// A sink is where the lines of some sources are shown.
type sink struct {
	io.Writer
	open   *source // whose line has been begun and not ended
	broken bool
	file   *os.File // if it is one of Output.Files,
	users  int      // for so many sources
}

type sourceID struct {
	rank   int
	stream node.Stream
}

type source struct {
	sourceID
	sink   *sink
	held   []byte // the start of a line
	prompt *time.Timer
	record *os.File // in Output.Dir
}

func newMerger(o Output, failed func(error)) *merger {
	return &merger{Output: o, began: time.Now(), failed: failed, sources: make(map[sourceID]*source),
		standard: [...]*sink{node.Stdout: {Writer: o.Stdout}, node.Stderr: {Writer: o.Stderr}}}
}

// prepare comes before any rank's output.
func (m *merger) prepare(origins []origin) error {
	m.origins, m.alone = origins, len(origins) == 1 || len(m.Ranks) == 1
	byName := map[string]*sink{}
	for rank := range origins {
		for _, stream := range []node.Stream{node.Stdout, node.Stderr} {
			if err := m.createFiles(sourceID{rank, stream}, byName); err != nil {
				return fmt.Errorf("cannot create a file for the job's output: %w", err)
			}
		}
	}
	return nil
}

func (m *merger) shows(rank int) bool { return m.Ranks == nil || slices.Contains(m.Ranks, rank) }

// write takes a piece of a rank's stream. An empty one ends it.
func (m *merger) write(rank int, stream node.Stream, data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	id := sourceID{rank, stream}
	s := m.sources[id]
	if s == nil {
		s = &source{sourceID: id, sink: m.standard[stream]}
		m.sources[id] = s
	}
	if len(data) == 0 {
		m.end(s)
		return
	}
	if m.Dir != "" {
		if err := m.record(s, data); err != nil {
			m.failed(err)
		}
	}
	if !m.shows(rank) {
		return
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	if m.alone || len(s.held) >= longestLine {
		m.show(s, data)
		return
	}
	if whole > 0 {
		m.show(s, data[:whole])
	}
	s.held = append(s.held, data[whole:]...)
	if m.Interactive && len(s.held) > 0 && s.prompt == nil {
		s.prompt = time.AfterFunc(promptDelay, func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.show(s, nil)
		})
	}
}

func (m *merger) end(s *source) {
	m.show(s, nil)
	delete(m.sources, s.sourceID)
	if err := s.closeFiles(); err != nil {
		m.failed(err)
	}
}

// show writes what a source holds and then data, in one write.
func (m *merger) show(s *source, data []byte) {
	if s.prompt != nil {
		s.prompt.Stop()
		s.prompt = nil
	}
	if len(s.held) > 0 {
		data, s.held = append(s.held, data...), nil
	}
	if len(data) == 0 || s.sink.broken {
		return
	}
	out, open := m.scratch[:0], &s.sink.open
	if *open != nil && *open != s {
		out, *open = append(out, '\n'), nil
	}
	for line := range bytes.Lines(data) {
		if *open == nil && s.rank != launcherItself {
			out = m.appendPrefix(out, s.rank)
		}
		out, *open = append(out, line...), nil
		if line[len(line)-1] != '\n' {
			*open = s
		}
	}
	m.scratch = out
	if _, err := s.sink.Write(out); err != nil {
		s.sink.broken = true
		m.failed(err)
	}
}

func (m *merger) appendPrefix(out []byte, rank int) []byte {
	if !m.Timestamp && m.Prefix == "" {
		return out
	}
	now := time.Now()
	if m.Timestamp {
		out = now.AppendFormat(out, "[2006-01-02 15:04:05.000] ")
	}
	return m.Prefix.expand(out, m.origins[rank], now.Sub(m.began))
}

// say writes whole lines of the launcher's own.
func (m *merger) say(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.show(&source{sourceID: sourceID{launcherItself, node.Stderr}, sink: m.standard[node.Stderr]}, []byte("tandem: "+text+"\n"))
}

// flush ends the streams that a lost node left open.
func (m *merger) flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.sources {
		m.end(s)
	}
}
