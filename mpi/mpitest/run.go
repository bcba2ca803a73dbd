package mpitest

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/mpi"
)

// What a rank is told.
const (
	testVariable  = "TANDEM_INTERNAL_TEST"       // the test's name
	callVariable  = "TANDEM_INTERNAL_TEST_CALL"  // which of its calls of Run
	bodyVariable  = "TANDEM_INTERNAL_TEST_BODY"  // the function that this call must run
	rootVariable  = "TANDEM_INTERNAL_TEST_ROOT"  // where the tests' folders are
	booksVariable = "TANDEM_INTERNAL_TEST_BOOKS" // where it accounts for its leftovers, if at all
)

// startDir is where ranks start, since they repeat any t.Chdir themselves.
var startDir, _ = os.Getwd()

// calls counts each test's calls of Run.
var calls = struct {
	sync.Mutex
	count map[testing.TB]int
}{count: map[testing.TB]int{}}

// Run runs body on n ranks, each between mpi.Init and mpi.Finalize, and waits
// for them. If a rank fails, panics, exits or runs out of time, the others are
// ended and t fails at once, with every rank's output. If one skips, t skips.
// The ranks are not bound to CPUs. A request, communicator, window or message that
// is left at the end fails t too: see [AllowLeftovers].
//
// With the setting on_failure=continue, ranks may be killed or exit, and the test
// goes by the survivors. A rank that fails or panics still fails it.
func Run(t *testing.T, n int, body func(t *testing.T, world *mpi.Comm), opts ...Option) {
	t.Helper()
	c := configure(t, n, opts)
	if text, ran := runJob(t, n, body, c, filterFlags(t.Name()), func() { beRank(t, body, c) }); ran && text != "" {
		t.Logf("the ranks printed:\n%s", text)
	}
}

func configure(t testing.TB, n int, opts []Option) *config {
	t.Helper()
	c, err := newConfig(opts)
	switch {
	case err != nil:
		t.Fatalf("mpitest: %v", err)
	case n < 1:
		t.Fatalf("mpitest: cannot run %d ranks", n)
	case inBody:
		t.Fatal("mpitest: a rank cannot call Run")
	}
	return c
}

// runJob starts the ranks with those flags and judges them. If they have passed, it returns
// what they printed. In a rank it calls be, unless that rank is meant for another call.
func runJob(t testing.TB, n int, body any, c *config, flags []string, be func()) (text string, ran bool) {
	t.Helper()
	call, function := countCall(t), runtime.FuncForPC(reflect.ValueOf(body).Pointer()).Name()
	if test := os.Getenv(testVariable); test != "" {
		if test == t.Name() && os.Getenv(callVariable) == call {
			if want := os.Getenv(bodyVariable); function != want {
				t.Fatalf("mpitest: this rank has reached %s, and not %s; the test must take the same path in every process", function, want)
			}
			be()
		}
		return "", false
	}

	var output strings.Builder
	job, books := newJob(t, n, call, c, flags), ""
	if !c.allowLeftovers && c.outcome == nil {
		books = t.TempDir()
	}
	job.Env = []string{bodyVariable + "=" + function, booksVariable + "=" + books}
	job.Output = launch.Output{Stdout: &output, Stderr: &output, Prefix: launch.RankTag}
	status := launch.Run(job)
	text, results := digest(output.String())
	switch {
	case c.outcome != nil:
		c.outcome(status, text)
		return "", false
	case results[skipped] > 0 && results[failed] == 0 && status == 1:
		t.Skipf("a rank skipped:\n%s", launcherLine.ReplaceAllString(text, ""))
	case status != 0 || results[failed] > 0 || crashLine.MatchString(text):
		t.Fatalf("the job of %d ranks failed:\n%s", n, text)
	case deathLine.MatchString(text): // The survivors cannot finish all that they began with the dead.
	case results[passed] < n:
		t.Fatalf("the ranks never reached this Run; the test must take the same path and name in every process:\n%s", text)
	case books != "":
		if left, err := leftovers(books); err != nil {
			t.Errorf("mpitest: %v", err)
		} else if left != "" {
			t.Errorf("the ranks left these behind; if that is meant, pass mpitest.AllowLeftovers():\n%s", left)
		}
	}
	return text, true
}

func countCall(t testing.TB) string {
	calls.Lock()
	defer calls.Unlock()
	if calls.count[t]++; calls.count[t] == 1 {
		t.Cleanup(func() {
			calls.Lock()
			defer calls.Unlock()
			delete(calls.count, t)
		})
	}
	return strconv.Itoa(calls.count[t])
}

func newJob(t testing.TB, n int, call string, c *config, flags []string) launch.Job {
	t.Helper()
	binary, err := os.Executable()
	if err != nil {
		t.Fatalf("mpitest: %v", err)
	}
	// "go test" caches a result until a variable that the test has read changes.
	for _, setting := range (*param.Values)(nil).All() {
		os.Getenv(setting.Variable)
	}
	// A rank exits without the cleanups of the tests around its Run, so their
	// temporary files go where this process removes them.
	root := filepath.Dir(Dir(t))
	program := launch.Command(n, append([]string{binary}, rankFlags(flags)...)...)
	program.Dir = startDir
	program.Env = []string{
		testVariable + "=" + t.Name(), callVariable + "=" + call, rootVariable + "=" + root,
		"TMPDIR=" + root, "GOTMPDIR=" + root,
		"GORACE=atexit_sleep_ms=0 " + os.Getenv("GORACE"),
	}
	if dir := flag.Lookup("test.gocoverdir").Value.String(); dir != "" {
		program.Env = append(program.Env, "GOCOVERDIR="+dir)
	}
	job := launch.Job{Settings: c.settings, Wrapper: c.wrapperOf, Timeout: c.timeout, Helper: launch.HelperOnPath}
	if len(c.nodes) > 0 {
		job.PretendNodes = slices.Repeat(c.nodes, n)[:n]
		if loopback := param.Variable("if_include"); os.Getenv(loopback) == "" {
			program.Env = append(program.Env, loopback+"=lo")
		}
	}
	program.Env = append(program.Env, c.env...)
	job.Programs = []launch.Program{program}
	if t, ok := t.(*testing.T); ok {
		if deadline, ok := t.Deadline(); ok {
			job.Timeout = min(job.Timeout, max(time.Until(deadline)*3/4, time.Millisecond))
		}
	}
	return job
}

// rankFlags adds to those that select the test. Verbose ranks print each message
// at once, so that it survives their being killed.
func rankFlags(flags []string) []string {
	flags = append(flags, "-test.v")
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") || f.Name == "test.short" || f.Name == "test.fullpath" || f.Name == "test.benchmem" {
			flags = append(flags, "-"+f.Name+"="+f.Value.String())
		}
	})
	return flags
}

var (
	chatter      = regexp.MustCompile(`^\[[\d.]+\] (=== (RUN|PAUSE|CONT|NAME) .*| *--- PASS: .*)?\n`)
	deathLine    = regexp.MustCompile(`(?m)^tandem: .*; the job goes on$`)
	crashLine    = regexp.MustCompile(`(?m)^tandem: .* exited with status 2; the job goes on$`)
	launcherLine = regexp.MustCompile(`(?m)^tandem: .*$`)
)

// digest counts the ranks' results, and drops the lines that say nothing.
func digest(output string) (text string, results map[string]int) {
	var kept strings.Builder
	results = map[string]int{}
	for line := range strings.Lines(output) {
		for _, result := range []string{passed, skipped, failed} {
			if before, found := strings.CutSuffix(line, result+"\n"); found {
				results[result]++
				line = before + "\n"
			}
		}
		if !chatter.MatchString(line) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSuffix(kept.String(), "\n"), results
}
