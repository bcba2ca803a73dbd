package launch

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

// worldFiles opens the files of one world.
type worldFiles struct {
	*merger
	byName map[string]*sink
	fresh  []string // the paths that no earlier world has used
}

// createFiles opens the files of one stream. What they hold stays until truncate.
func (m *worldFiles) createFiles(id sourceID) error {
	if m.records() { // record opens it again, since most ranks print nothing
		file, err := m.create(m.recordPath(id))
		if err != nil {
			return err
		}
		file.Close()
	}
	if m.Files[id.stream] == "" || !m.shows(id.rank) {
		return nil
	}
	name := filepath.Clean(string(m.Files[id.stream].expand(nil, id.origin, 0)))
	if m.byName[name] == nil {
		file, err := m.create(name)
		if err != nil {
			return err
		}
		m.byName[name] = &sink{Writer: file, file: file, mu: new(sync.Mutex)}
	}
	m.byName[name].users++
	m.sources[id] = &source{sourceID: id, sink: m.byName[name]}
	return nil
}

func (m *worldFiles) create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if !m.opened[path] {
		m.opened[path], m.fresh = true, append(m.fresh, path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
}

// truncate leaves nothing of another run in the files.
func (m *merger) truncate(paths []string) {
	for _, path := range paths {
		if err := os.Truncate(path, 0); err != nil && !errors.Is(err, unix.EINVAL) { // as for a device or a pipe
			m.failed(err)
		}
	}
}

// distinctFiles reports whether two writers are known to lead to different files.
func distinctFiles(a, b io.Writer) bool {
	var infos [2]os.FileInfo
	for i, w := range []io.Writer{a, b} {
		if file, ok := w.(*os.File); ok {
			infos[i], _ = file.Stat()
		}
	}
	return infos[0] != nil && infos[1] != nil && !os.SameFile(infos[0], infos[1])
}

// records reports whether each stream is copied to a file of its own.
func (m *merger) records() bool { return m.Dir != "" || m.Stem != "" }

func (m *merger) recordPath(id sourceID) string {
	if m.Dir == "" {
		return m.Stem + "." + id.label() + [...]string{node.Stdout: ".out", node.Stderr: ".err"}[id.stream]
	}
	return filepath.Join(m.Dir, "rank."+id.label(), [...]string{node.Stdout: "stdout", node.Stderr: "stderr"}[id.stream])
}

// record copies a piece of a stream to its own file.
func (m *merger) record(s *source, data []byte) (err error) {
	if s.record == nil {
		if s.record, err = os.OpenFile(m.recordPath(s.sourceID), os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
	}
	_, err = s.record.Write(data)
	return err
}

// closeFiles closes those that only s still needs.
func (s *source) closeFiles() (err error) {
	if s.record != nil {
		err = s.record.Close()
	}
	if s.sink.users--; s.sink.users == 0 && s.sink.file != nil {
		err = errors.Join(err, s.sink.file.Close())
	}
	return err
}
