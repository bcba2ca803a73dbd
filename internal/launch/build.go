package launch

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// Build replaces a program that is a folder of Go code, or one Go file, by its
// executable, and leaves any other alone. The compiler writes to messages.
//
// Executables stay in the user's cache. That saves linking them again, and on
// most clusters every node sees it.
func (p *Program) Build(messages io.Writer) error {
	name := p.Args[0]
	info, err := os.Stat(name)
	if err != nil || !info.IsDir() && !strings.HasSuffix(name, ".go") {
		return nil
	}
	if _, err := exec.LookPath(name); err == nil { // as with "test", whatever folders are here
		return nil
	}
	source, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	dir, target := source, "."
	if !info.IsDir() {
		dir, target = filepath.Dir(source), "./"+filepath.Base(source)
	}
	binary, err := build(source, dir, target, messages)
	if err != nil {
		return fmt.Errorf("cannot build %s: %w", name, err)
	}
	p.Args = append([]string{binary}, p.Args[1:]...)
	return nil
}

func build(source, dir, target string, messages io.Writer) (string, error) {
	sum := sha256.Sum256([]byte(source))
	cache, err := makeCache(filepath.Join("tandem", fmt.Sprintf("%x", sum[:8])))
	if err != nil {
		return "", err
	}
	// Two launches of one program take turns, where the filesystem has locks.
	lock, err := os.Open(cache)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	_ = unix.Flock(int(lock.Fd()), unix.LOCK_EX)

	binary := filepath.Join(cache, strings.TrimSuffix(filepath.Base(source), ".go"))
	// The build mode refuses a package that is not main.
	compile := exec.Command("go", "build", "-buildmode=exe", "-buildvcs=false", "-o", binary, target)
	compile.Dir, compile.Stdout, compile.Stderr = dir, messages, messages
	return binary, compile.Run()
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
