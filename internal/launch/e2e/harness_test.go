package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"

	// The programs under test import these, so a cached result must depend on them.
	_ "github.com/tandem-mpi/tandem/internal/launch/cmdline"
	_ "github.com/tandem-mpi/tandem/mpi"
)

const patience, pollInterval = time.Minute, 5 * time.Millisecond

// shortLimit is for a limit that a test must wait out, and that no healthy process may meet.
const shortLimit = 8 * time.Second

// The programs that TestMain builds.
var tandem, ranks, soak string

// fastLink leaves out what only a debugger reads.
const fastLink = "-ldflags=-w"

func TestMain(m *testing.M) {
	testenv.OverlapWaits()
	if flag.Parse(); testenv.Race() && testing.Short() {
		fmt.Println("skipped: -race does not reach the programs that these tests build")
		return
	}
	dir, err := os.MkdirTemp("", "e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if output, err := exec.Command("go", "build", "-buildvcs=false", fastLink, "-o", dir, "../../../tools/tandem", "../../../tools/soak", "./testdata/ranks").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	tandem, ranks, soak = filepath.Join(dir, "tandem"), filepath.Join(dir, "ranks"), filepath.Join(dir, "soak")
	os.Setenv("TANDEM_IF_INCLUDE", "lo")
	m.Run()
}

// process is a command whose output goes to files, so that it can be read at any time.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr string
}

func start(t *testing.T, command ...string) *process {
	t.Helper()
	for _, name := range []string{"cat", "echo", "env", "head", "setsid", "sh", "sleep", "yes"} {
		if slices.ContainsFunc(command, func(word string) bool { return slices.Contains(strings.Fields(word), name) }) {
			testenv.Program(t, name)
		}
	}
	dir := t.TempDir()
	p := &process{exec.CommandContext(t.Context(), command[0], command[1:]...), t, dir + "/out", dir + "/err"}
	create := func(path string) *os.File {
		file, err := os.Create(path)
		require.NoError(t, err)
		return file
	}
	stdout, stderr := create(p.stdout), create(p.stderr)
	defer stdout.Close()
	defer stderr.Close()
	p.Stdout, p.Stderr = stdout, stderr
	require.NoError(t, p.Start())
	return p
}

func startJob(t *testing.T, args ...string) *process {
	t.Helper()
	return start(t, append([]string{tandem, "run"}, args...)...)
}

func (p *process) read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func (p *process) messages() string { return p.read(p.stderr) }

// lines returns the output, sorted.
func (p *process) lines() []string {
	lines := strings.FieldsFunc(p.read(p.stdout), func(r rune) bool { return r == '\n' })
	slices.Sort(lines)
	return lines
}

// status fails the test if the command has to be killed.
func (p *process) status() int {
	p.t.Helper()
	limit := time.AfterFunc(2*patience, func() { _ = p.Process.Kill() })
	_ = p.Wait()
	require.True(p.t, limit.Stop(), "%v did not end: %s", p.Args, p.messages())
	return p.ProcessState.ExitCode()
}

// result returns the lines of a command that must succeed.
func (p *process) result() []string {
	p.t.Helper()
	require.Zero(p.t, p.status(), p.messages())
	return p.lines()
}

// pids waits until n ranks have printed theirs.
func (p *process) pids(n int) (pids []int) {
	p.t.Helper()
	require.Eventually(p.t, func() bool { return len(p.lines()) >= n }, patience, pollInterval)
	for _, line := range p.lines() {
		pid, err := strconv.Atoi(line)
		require.NoError(p.t, err)
		pids = append(pids, pid)
	}
	return pids
}

func (p *process) signal(sig os.Signal) { require.NoError(p.t, p.Process.Signal(sig)) }

// ring is what n ranks print in the part of that name.
func ring(n int) (lines []string) {
	for rank := range n {
		lines = append(lines, fmt.Sprintf("%d of %d got %d", rank, n, (rank+n-1)%n))
	}
	slices.Sort(lines)
	return lines
}
