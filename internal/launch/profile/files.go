// Package profile turns what a job's ranks have recorded into a profile and a trace.
//
// While the job runs, each rank keeps a part in a folder beside the file that was asked
// for. Tandem's launcher collects them when the job has ended, however it did. Under
// another, rank 0 does so in Finalize, and after a failure "tandem profile show" does.
package profile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/printable"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// claimVariable names the file with which a launcher says that it will collect a folder.
// A rank 0 that does not find it has files of its own.
const (
	claimVariable = "TANDEM_INTERNAL_COLLECTOR"
	claimPrefix   = "launcher-"
	partPrefix    = "rank-"
	worldPrefix   = "world-" // an empty file tells the launcher of a spawned world
)

// Files are the absolute paths of what was asked for. Either may be empty.
type Files struct{ Profile, Trace string }

// FilesOf returns those that the settings name.
func FilesOf(settings *param.Values) (f Files, err error) {
	f = Files{param.Profile.Get(settings), param.Trace.Get(settings)}
	for _, path := range []*string{&f.Profile, &f.Trace} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	if f.Profile != "" && f.Profile == f.Trace {
		err = fmt.Errorf("the profile and the trace are both to be %s; give each a file of its own", f.Profile)
	}
	return f, err
}

// OfWorld returns the files of a spawned world, and tells a launcher that has claimed f of them.
func (f Files) OfWorld(name string) Files {
	if name = strings.ReplaceAll(name, "/", "_"); f.Claimed() {
		_ = os.WriteFile(filepath.Join(f.Parts(), worldPrefix+name), nil, 0o666) // else its parts stay
	}
	return f.ofWorld(name)
}

func (f Files) ofWorld(name string) Files {
	for _, path := range []*string{&f.Profile, &f.Trace} {
		if ext := filepath.Ext(*path); *path != "" {
			*path = strings.TrimSuffix(*path, ext) + "." + name + ext
		}
	}
	return f
}

// Parts returns the folder of the parts.
func (f Files) Parts() string { return cmp.Or(f.Profile, f.Trace) + ".parts" }

// LivePart is where a rank records.
func (f Files) LivePart(rank int) string {
	return filepath.Join(f.Parts(), partPrefix+strconv.Itoa(rank))
}

// SentPart is where rank 0 keeps what a rank has sent it in the end.
func (f Files) SentPart(rank int) string { return f.LivePart(rank) + ".sent" }

// Prepare checks that the files can be written, and makes a folder without parts.
func (f Files) Prepare() error {
	for _, path := range []string{f.Profile, f.Trace} {
		if path == "" {
			continue
		}
		info, err := os.Stat(path)
		if err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s cannot take the profile or the trace; name a plain file", path)
		}
		file, failure := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
		if failure != nil {
			return fmt.Errorf("cannot write the profile or the trace: %w", failure)
		}
		if file.Close(); err != nil {
			_ = os.Remove(path)
		}
	}
	if err := os.Mkdir(f.Parts(), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("cannot keep the parts of the profile or the trace: %w", err)
	}
	return f.remove(partPrefix)
}

// remove leaves alone whatever else somebody has put into the folder.
func (f Files) remove(prefix string) error {
	entries, err := os.ReadDir(f.Parts())
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) {
			_ = os.Remove(filepath.Join(f.Parts(), e.Name()))
		}
	}
	return err
}

// Claim is Prepare for a launcher that will Conclude. It returns a variable for the ranks.
func (f Files) Claim() (variable string, err error) {
	name := claimPrefix + rand.Text()
	if err = f.Prepare(); err == nil {
		err = os.WriteFile(filepath.Join(f.Parts(), name), nil, 0o666)
	}
	return claimVariable + "=" + name, err
}

// Claimed reports whether this rank's launcher will Conclude.
func (f Files) Claimed() bool {
	name := os.Getenv(claimVariable)
	_, err := os.Stat(filepath.Join(f.Parts(), name))
	return name != "" && err == nil
}

// A Recording is the parts of a job, in the order of their ranks.
type Recording struct {
	parts []*recorder.Part
	paths []string
}

var errNoParts = errors.New("no rank has recorded anything on this host")

// Collect reads the parts that are sound.
func (f Files) Collect() (*Recording, error) {
	entries, err := os.ReadDir(f.Parts())
	if err != nil {
		return nil, err
	}
	paths, parts := map[int]string{}, map[int]*recorder.Part{}
	failure, size := errNoParts, 0
	for _, e := range entries { // a sent part comes after the live one
		if !strings.HasPrefix(e.Name(), partPrefix) || !e.Type().IsRegular() {
			continue
		}
		path := filepath.Join(f.Parts(), e.Name())
		if p, err := recorder.Read(path, false); err != nil {
			failure = err
		} else if p.Rank >= 0 && p.Rank < p.Size && p.Size <= param.MaxRanks && p.Size == cmp.Or(size, p.Size) {
			paths[p.Rank], parts[p.Rank], size = path, p, p.Size
		}
	}
	if size == 0 {
		return nil, failure
	}
	r := new(Recording)
	for _, rank := range slices.Sorted(maps.Keys(parts)) {
		r.parts, r.paths = append(r.parts, parts[rank]), append(r.paths, paths[rank])
	}
	r.resolve()
	return r, nil
}

// Conclude writes the files, removes the parts unless that has failed, and returns what to tell the user.
// It does the same first for the spawned worlds that have not come through Finalize.
func (f Files) Conclude() string {
	var lines []string
	entries, _ := os.ReadDir(f.Parts()) // Collect has the same error
	for _, e := range entries {
		if name, found := strings.CutPrefix(e.Name(), worldPrefix); found {
			if _, err := os.Stat(f.ofWorld(name).Parts()); err == nil {
				lines = append(lines, f.ofWorld(name).Conclude())
			}
		}
	}
	r, err := f.Collect()
	if err == nil && f.Profile != "" {
		p := r.Profile()
		lines, err = append(lines, p.Report()), WriteFile(f.Profile, p.Write)
		if err == nil {
			lines = append(lines, "  the profile is in "+printable.Text(f.Profile))
		}
	}
	if err == nil && f.Trace != "" {
		if err = WriteFile(f.Trace, r.WriteTrace); err == nil {
			lines = append(lines, "the trace is in "+printable.Text(f.Trace)+", for ui.perfetto.dev"+r.Losses())
		}
	}
	if err != nil {
		lines = append(lines, "no profile or trace: "+printable.Text(err.Error()))
	}
	if err == nil || r == nil {
		_, _, _ = f.remove(partPrefix), f.remove(claimPrefix), f.remove(worldPrefix)
		_ = os.Remove(f.Parts())
	}
	return strings.Join(lines, "\n")
}

// WriteFile creates a file, and has write fill it.
func WriteFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return cmp.Or(write(w), w.Flush(), file.Close())
}
