package launch

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Build replaces each program that is a folder of Go code, or one Go file, by
// its executable, and leaves any other alone. The compiler writes to messages.
// The executables are this job's alone, and last until remove is called.
//
// They lie in the user's cache, which on most clusters every node sees.
func (job *Job) Build(messages io.Writer) (remove func(), err error) {
	builds := map[string]*build{} // by source
	remove = func() {
		for _, b := range builds {
			b.remove()
		}
	}
	for i, p := range job.Programs {
		if !p.isSource() {
			continue
		}
		source, err := filepath.Abs(p.Args[0])
		if err == nil && builds[source] == nil {
			builds[source] = new(build)
			err = builds[source].compile(source, messages)
		}
		if err != nil {
			remove()
			return nil, fmt.Errorf("cannot build %s: %w", p.Args[0], err)
		}
		job.Programs[i].Args = slices.Concat([]string{builds[source].binary}, p.Args[1:])
	}
	return remove, nil
}

func (p Program) isSource() bool {
	name := p.Args[0]
	if info, err := os.Stat(name); err != nil || !info.IsDir() && !strings.HasSuffix(name, ".go") {
		return false
	}
	// A program on the path wins, as "test" does, whatever folders are here.
	found := func(path string) bool {
		_, err := exec.LookPath(path)
		return err == nil
	}
	inFolder := func(dir string) bool { return !strings.Contains(name, "/") && found(dir+"/"+name) }
	return !found(name) && !slices.ContainsFunc(filepath.SplitList(p.FirstPath), inFolder)
}

// A build is one job's executable, in a folder of its own.
type build struct {
	dir    *os.File // locked for as long as the job runs
	binary string
}

// compile starts from a hard link to the last executable of the same source, so
// that the compiler can skip linking if it is current. If it is not, the
// compiler replaces the link, and leaves the file to the jobs that run it.
func (b *build) compile(source string, messages io.Writer) error {
	sum := sha256.Sum256([]byte(source))
	cache, err := makeCache(filepath.Join("tandem", fmt.Sprintf("%x", sum[:8])))
	if err != nil {
		return err
	}
	host, _ := os.Hostname() // Without one, the names are still unique.
	removeAbandoned(cache, "job@"+host+"@")
	dir, err := os.MkdirTemp(cache, "job@"+host+"@")
	if err != nil {
		return err
	}
	if b.dir, err = os.Open(dir); err != nil {
		return err
	}
	// Where locks or links fail, abandoned folders stay and each job links anew.
	_ = unix.Flock(int(b.dir.Fd()), unix.LOCK_SH)
	_ = b.dir.Chmod(0o755) // A hostfile may name other users.
	latest := filepath.Join(cache, "@latest")
	b.binary = filepath.Join(dir, strings.TrimSuffix(filepath.Base(source), ".go"))
	_ = os.Link(latest, b.binary)

	folder, target := source, "."
	if info, err := os.Stat(source); err == nil && !info.IsDir() {
		folder, target = filepath.Dir(source), "./"+filepath.Base(source)
	}
	// The build mode refuses a package that is not main.
	compiler := exec.Command("go", "build", "-buildmode=exe", "-buildvcs=false", "-o", b.binary, target)
	compiler.Dir, compiler.Stdout, compiler.Stderr = folder, messages, messages
	if err := compiler.Run(); err != nil {
		return err
	}
	_ = os.Remove(latest)
	_ = os.Link(b.binary, latest)
	return nil
}

func (b *build) remove() {
	if b.dir != nil {
		_ = os.RemoveAll(b.dir.Name()) // Otherwise a later job does.
		b.dir.Close()
	}
}

// removeAbandoned removes the folders of launchers that were killed. The prefix
// limits it to this host's, since others may not see a folder's lock.
func removeAbandoned(cache, prefix string) {
	const settled = time.Minute // A newer folder may be about to be locked.
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || !strings.HasPrefix(entry.Name(), prefix) || time.Since(info.ModTime()) < settled {
			continue
		}
		if dir, err := os.Open(filepath.Join(cache, entry.Name())); err == nil {
			if unix.Flock(int(dir.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
				_ = os.RemoveAll(dir.Name())
			}
			dir.Close()
		}
	}
}

// makeCache makes a folder in the user's cache. Containers often have no
// writable home, and then GOCACHE says where the compiler may write.
func makeCache(name string) (string, error) {
	root, err := os.UserCacheDir()
	if err == nil {
		err = os.MkdirAll(filepath.Join(root, name), 0o777)
	}
	if err != nil && filepath.IsAbs(os.Getenv("GOCACHE")) {
		root = os.Getenv("GOCACHE")
		err = os.MkdirAll(filepath.Join(root, name), 0o777)
	}
	return filepath.Join(root, name), err
}
