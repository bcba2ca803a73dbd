package mpitest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// root holds every test's folder. It exists while some test has one.
var root struct {
	sync.Mutex
	path  string
	users map[testing.TB]bool
}

// Dir returns a temporary folder that is the same for a test and for all ranks
// of all its calls of [Run], unlike t.TempDir. It is removed when the test ends.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := makeDir(t)
	if err != nil {
		t.Fatalf("mpitest: %v", err)
	}
	return dir
}

func makeDir(t testing.TB) (string, error) {
	if test := os.Getenv(testVariable); test != "" {
		if !strings.HasPrefix(t.Name(), test+"/") {
			test = t.Name()
		}
		dir := dirOf(os.Getenv(rootVariable), test)
		return dir, os.MkdirAll(dir, 0o777)
	}
	root.Lock()
	defer root.Unlock()
	if len(root.users) == 0 {
		path, err := os.MkdirTemp("", "mpitest")
		if err != nil {
			return "", err
		}
		root.path, root.users = path, make(map[testing.TB]bool)
	}
	dir := dirOf(root.path, t.Name())
	if !root.users[t] {
		root.users[t] = true
		t.Cleanup(func() {
			root.Lock()
			defer root.Unlock()
			if delete(root.users, t); len(root.users) == 0 {
				dir = root.path
			}
			if err := os.RemoveAll(dir); err != nil {
				t.Errorf("mpitest: %v", err)
			}
		})
	}
	return dir, os.MkdirAll(dir, 0o777)
}

// dirOf keeps the path short enough for a Unix socket, whatever the test's name.
func dirOf(root, test string) string {
	sum := sha256.Sum256([]byte(test))
	return filepath.Join(root, fmt.Sprintf("%x", sum[:6]))
}
