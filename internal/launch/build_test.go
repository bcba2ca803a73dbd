package launch

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachJobRunsItsOwnBuild(t *testing.T) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	t.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	source := filepath.Join(t.TempDir(), "app.go")
	build := func(word string) (binary string, remove func()) {
		require.NoError(t, os.WriteFile(source, []byte(`package main; func main() { print("`+word+`") }`), 0o600))
		job := Job{Programs: []Program{Command(1, source), Command(1, source)}}
		remove, err := job.Build(io.Discard)
		require.NoError(t, err)
		require.Equal(t, job.Programs[0].Args, job.Programs[1].Args)
		return job.Programs[0].Args[0], remove
	}
	first, removeFirst := build("first")
	// Of two old folders, only the one that no launcher holds is swept away.
	abandoned, old := filepath.Dir(first)+"0", time.Now().Add(-time.Hour)
	require.NoError(t, os.Mkdir(abandoned, 0o700))
	require.NoError(t, os.Chtimes(abandoned, old, old))
	require.NoError(t, os.Chtimes(filepath.Dir(first), old, old))

	second, removeSecond := build("second")
	defer removeSecond()
	for binary, want := range map[string]string{first: "first", second: "second"} {
		output, err := exec.Command(binary).CombinedOutput()
		require.NoError(t, err)
		assert.Equal(t, want, string(output))
	}
	assert.NoDirExists(t, abandoned)
	removeFirst()
	assert.NoDirExists(t, filepath.Dir(first))

	same, removeSame := build("second")
	defer removeSame()
	earlier, _ := os.Stat(second)
	later, _ := os.Stat(same)
	assert.True(t, os.SameFile(earlier, later), "a current executable is not linked again")
}
