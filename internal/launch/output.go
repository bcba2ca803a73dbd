package launch

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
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
	Ranks          []int      // if not nil, show only these ranks, which rise
	Files          [2]Pattern // by stream: if set, show it in this file instead
	Dir            string     // if set, also write Dir/rank.N/stdout and stderr
	Stem           string     // or else Stem.N.out and Stem.N.err
	NoCopy         bool       // with either, write nothing to Stdout and Stderr
	Raw            bool       // show each piece as it comes, even if that mixes lines
	// Interactive shows an unfinished line, such as a prompt, after a moment.
	// Otherwise it waits for its end, unless only one rank is shown.
	Interactive bool
}

// merger joins the ranks' streams without ever mixing two ranks in one line.
type merger struct {
	Output
	began  time.Time
	alone  atomic.Bool // one rank is shown, so there is nothing to wait for
	failed func(error) // reports the first failed write; must not block

	standard [2]*sink        // by stream
	opened   map[string]bool // the paths of all that prepare has opened

	mu      sync.Mutex           // guards only the map
	sources map[sourceID]*source // those that have not ended

	writing   atomic.Int32 // writes that are under way
	lastWrite atomic.Int64 // when one last ended, or began as the only one, since began
}

// A sink is where the lines of some sources are shown.
type sink struct {
	io.Writer
	mu      *sync.Mutex // guards the sink and its sources; sinks of one file share it
	scratch []byte
	open    *source // whose line has been begun and not ended
	broken  bool
	file    *os.File // if it is one of Output.Files,
	users   int      // for so many sources
}

type sourceID struct {
	origin
	stream node.Stream
}

type source struct {
	sourceID
	sink   *sink
	held   []byte // the start of a line
	prompt *time.Timer
	record *os.File // of Output.Dir or Stem
}

func newMerger(o Output, failed func(error)) *merger {
	stdout, stderr := &sink{Writer: o.Stdout, mu: new(sync.Mutex)}, &sink{Writer: o.Stderr, mu: new(sync.Mutex)}
	if !distinctFiles(o.Stdout, o.Stderr) { // Otherwise errors show even while the output is stuck.
		stderr.mu = stdout.mu
	}
	return &merger{Output: o, began: time.Now(), failed: failed, sources: make(map[sourceID]*source), opened: map[string]bool{},
		standard: [...]*sink{node.Stdout: stdout, node.Stderr: stderr}}
}

// prepare comes before any output of a world's ranks. It returns the files that are new to the job.
func (m *merger) prepare(origins []origin) ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.alone.Store(origins[0].world == 0 && (len(origins) == 1 || len(m.Ranks) == 1))
	files := worldFiles{merger: m, byName: map[string]*sink{}}
	for _, o := range origins {
		for _, stream := range []node.Stream{node.Stdout, node.Stderr} {
			if err := files.createFiles(sourceID{o, stream}); err != nil {
				return nil, fmt.Errorf("cannot create a file for the job's output: %w", err)
			}
		}
	}
	return files.fresh, nil
}

func (m *merger) shows(rank int) bool {
	_, listed := slices.BinarySearch(m.Ranks, rank)
	return listed || m.Ranks == nil
}

// source returns a stream's state, and forgets it if the stream has ended.
func (m *merger) source(id sourceID, ended bool) *source {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.sources[id]
	if s == nil {
		s = &source{sourceID: id, sink: m.standard[id.stream]}
	}
	if m.sources[id] = s; ended {
		delete(m.sources, id)
	}
	return s
}

// write takes a piece of a rank's stream. An empty one ends it.
func (m *merger) write(from origin, stream node.Stream, data []byte) {
	s := m.source(sourceID{from, stream}, len(data) == 0)
	s.sink.mu.Lock()
	defer s.sink.mu.Unlock()
	if len(data) == 0 {
		m.end(s)
		return
	}
	if m.records() {
		if err := m.record(s, data); err != nil {
			m.failed(err)
		}
	}
	if !m.shows(from.rank) || m.NoCopy && m.records() && s.sink.file == nil {
		return
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	if m.alone.Load() || m.Raw || len(s.held) >= longestLine {
		m.show(s, data)
		return
	}
	if whole > 0 {
		m.show(s, data[:whole])
	}
	s.held = append(s.held, data[whole:]...)
	if m.Interactive && len(s.held) > 0 && s.prompt == nil {
		s.prompt = time.AfterFunc(promptDelay, func() {
			s.sink.mu.Lock()
			defer s.sink.mu.Unlock()
			m.show(s, nil)
		})
	}
}

func (m *merger) end(s *source) {
	m.show(s, nil)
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
	out, open := s.sink.scratch[:0], &s.sink.open
	if mixes := m.Raw && !m.prefixes() && s.rank != launcherItself; *open != nil && *open != s && !mixes {
		out, *open = append(out, '\n'), nil
	}
	for line := range bytes.Lines(data) {
		if *open == nil && s.rank != launcherItself {
			out = m.appendPrefix(out, s.origin)
		}
		out, *open = append(out, line...), nil
		if line[len(line)-1] != '\n' {
			*open = s
		}
	}
	s.sink.scratch = out
	if m.writing.Add(1) == 1 {
		m.lastWrite.Store(int64(time.Since(m.began)))
	}
	_, err := s.sink.Write(out)
	m.lastWrite.Store(int64(time.Since(m.began)))
	if m.writing.Add(-1); err != nil {
		s.sink.broken = true
		m.failed(err)
	}
}

// idle returns for how long no output has moved, and whether some waits for its reader.
func (m *merger) idle() (_ time.Duration, blocked bool) {
	return time.Since(m.began) - time.Duration(m.lastWrite.Load()), m.writing.Load() > 0
}

func (m *merger) prefixes() bool { return m.Timestamp || m.Prefix != "" }

func (m *merger) appendPrefix(out []byte, o origin) []byte {
	if !m.prefixes() {
		return out
	}
	now := time.Now()
	if m.Timestamp {
		out = now.AppendFormat(out, "[2006-01-02 15:04:05.000] ")
	}
	return m.Prefix.expand(out, o, now.Sub(m.began))
}

// say writes whole lines of the launcher's own.
func (m *merger) say(text string) {
	stderr := m.standard[node.Stderr]
	stderr.mu.Lock()
	defer stderr.mu.Unlock()
	m.show(&source{sourceID: sourceID{origin{rank: launcherItself}, node.Stderr}, sink: stderr}, []byte("tandem: "+text+"\n"))
}

// flush ends the streams of a world that a lost node left open.
func (m *merger) flush(world int) {
	m.mu.Lock()
	open := slices.Collect(maps.Keys(m.sources))
	m.mu.Unlock()
	for _, id := range open {
		if id.world == world {
			m.write(id.origin, id.stream, nil)
		}
	}
}
