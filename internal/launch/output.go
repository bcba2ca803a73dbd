package launch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	Tag            bool   // start each line with its rank
	Ranks          []int  // if not nil, show only these ranks
	Dir            string // if set, also write Dir/rank.N/stdout and stderr
	// Interactive shows an unfinished line, such as a prompt, after a moment.
	// Otherwise it waits for its end, unless only one rank is shown.
	Interactive bool
}

// merger joins the ranks' streams without ever mixing two ranks in one line.
type merger struct {
	Output
	alone  bool        // one rank is shown, so there is nothing to wait for
	failed func(error) // reports the first failed write; must not block

	// One lock covers both streams, since they are often the same file.
	mu      sync.Mutex
	sources map[sourceID]*source
	open    [2]*source // by stream: whose line has been begun and not ended
	broken  [2]bool
	scratch []byte
}

type sourceID struct {
	rank   int
	stream node.Stream
}

type source struct {
	sourceID
	held   []byte // the start of a line
	prompt *time.Timer
	file   *os.File
}

func newMerger(o Output, failed func(error)) *merger {
	return &merger{Output: o, failed: failed, sources: make(map[sourceID]*source)}
}

// prepare comes before any rank's output. It empties every rank's files, so
// that none is left from another run.
func (m *merger) prepare(size int) error {
	m.alone = size == 1 || len(m.Ranks) == 1
	for rank := 0; rank < size && m.Dir != ""; rank++ {
		for _, stream := range []node.Stream{node.Stdout, node.Stderr} {
			path := m.path(sourceID{rank, stream})
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := os.WriteFile(path, nil, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *merger) path(id sourceID) string {
	return filepath.Join(m.Dir, "rank."+strconv.Itoa(id.rank), [...]string{"stdout", "stderr"}[id.stream])
}

// write takes a piece of a rank's stream. An empty one ends it.
func (m *merger) write(rank int, stream node.Stream, data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	id := sourceID{rank, stream}
	s := m.sources[id]
	if s == nil {
		s = &source{sourceID: id}
		m.sources[id] = s
	}
	if m.Dir != "" {
		if err := m.record(s, data); err != nil {
			m.failed(err)
		}
	}
	if m.Ranks != nil && !slices.Contains(m.Ranks, rank) {
		return
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	if len(data) == 0 || m.alone || len(s.held) >= longestLine {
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

func (m *merger) record(s *source, data []byte) (err error) {
	switch {
	case len(data) == 0 && s.file == nil:
		return nil
	case len(data) == 0:
		file := s.file
		s.file = nil
		return file.Close()
	case s.file == nil:
		if s.file, err = os.OpenFile(m.path(s.sourceID), os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
	}
	_, err = s.file.Write(data)
	return err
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
	if len(data) == 0 || m.broken[s.stream] {
		return
	}
	out, open := m.scratch[:0], &m.open[s.stream]
	if *open != nil && *open != s {
		out, *open = append(out, '\n'), nil
	}
	for line := range bytes.Lines(data) {
		if m.Tag && *open == nil && s.rank != launcherItself {
			out = fmt.Appendf(out, "[%d] ", s.rank)
		}
		out, *open = append(out, line...), nil
		if line[len(line)-1] != '\n' {
			*open = s
		}
	}
	m.scratch = out
	if _, err := [...]io.Writer{m.Stdout, m.Stderr}[s.stream].Write(out); err != nil {
		m.broken[s.stream] = true
		m.failed(err)
	}
}

// say writes whole lines of the launcher's own.
func (m *merger) say(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.show(&source{sourceID: sourceID{launcherItself, node.Stderr}}, []byte("tandem: "+text+"\n"))
}

// flush ends the streams that a lost node left open.
func (m *merger) flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.sources {
		m.show(s, nil)
		_ = m.record(s, nil) // The job has failed already if this does anything.
	}
}
