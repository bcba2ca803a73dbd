package launch

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

// createFiles empties the files of one stream, so that none is left from another run.
func (m *merger) createFiles(id sourceID, byName map[string]*sink) error {
	if m.Dir != "" { // record opens it again, since most ranks print nothing
		file, err := create(m.recordPath(id))
		if err != nil {
			return err
		}
		file.Close()
	}
	if m.Files[id.stream] == "" || !m.shows(id.rank) {
		return nil
	}
	name := filepath.Clean(string(m.Files[id.stream].expand(nil, m.origins[id.rank], 0)))
	if byName[name] == nil {
		file, err := create(name)
		if err != nil {
			return err
		}
		byName[name] = &sink{Writer: file, file: file}
	}
	byName[name].users++
	m.sources[id] = &source{sourceID: id, sink: byName[name]}
	return nil
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o666)
}

func (m *merger) recordPath(id sourceID) string {
	return filepath.Join(m.Dir, "rank."+strconv.Itoa(id.rank), [...]string{node.Stdout: "stdout", node.Stderr: "stderr"}[id.stream])
}

// record copies a piece of a stream to its file in Dir.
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
