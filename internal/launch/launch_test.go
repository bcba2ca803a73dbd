package launch

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

const patience, pollInterval = time.Minute, 5 * time.Millisecond

// shortLimit is for a limit that a test must wait out, and that no healthy process may meet.
const shortLimit = 5 * time.Second

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{remote.HelperCommand}) {
		if err := remote.Serve(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	if signal.Ignored(unix.SIGINT) { // as in a script's background job; a rank's shell could not trap it then
		signal.Notify(make(chan os.Signal, 1), unix.SIGINT)
	}
	testenv.OverlapWaits()
	os.Exit(m.Run())
}

// buffer may be read while a job writes it.
type buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// trial is a job whose output is kept.
type trial struct {
	Job
	out, err buffer
	signals  chan os.Signal
}

func script(t *testing.T, count int, text string, args ...string) *trial {
	for _, name := range []string{"sh", "cat", "env", "head", "sleep", "tr", "yes"} {
		testenv.Program(t, name)
	}
	tr := &trial{signals: make(chan os.Signal, 1)}
	tr.Job = Job{Programs: []Program{Command(count, append([]string{"sh", "-c", text, "sh"}, args...)...)},
		Settings: map[string]string{}, Output: Output{Stdout: &tr.out, Stderr: &tr.err}, Signals: tr.signals, Timeout: 2 * patience}
	return tr
}

// loginLike stands for ssh: it greets, and starts a shell afresh in another folder.
const loginLike = `sh -c 'echo "welcome to $1"; shift; cd /; exec env -i GORACE="$GORACE" GOCOVERDIR="$GOCOVERDIR" sh -c "exec $*"' agent`

// on spreads the job over pretended hosts, one rank on each.
func (tr *trial) on(hosts ...string) *trial {
	for _, host := range hosts {
		tr.Hosts = append(tr.Hosts, place.Host{Name: host, Slots: 1, Wrap: true})
	}
	tr.Settings["launch_agent"], tr.Settings["if_include"] = loginLike, "lo"
	return tr
}

func (tr *trial) lines() []string { return slices.Sorted(strings.Lines(tr.out.String())) }

// start returns once every rank has printed a line, with the numbers in them.
func (tr *trial) start(t *testing.T) (numbers []int, status <-chan int) {
	ended := make(chan int, 1)
	go func() { ended <- Run(tr.Job) }()
	require.Eventually(t, func() bool { return len(tr.lines()) >= tr.Programs[0].Count }, patience, pollInterval)
	for word := range strings.FieldsSeq(strings.Join(tr.lines(), "")) {
		number, _ := strconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return numbers, ended
}

func fileText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// writeProgram keeps forks from inheriting the open file, which would make it busy.
func writeProgram(t *testing.T, path, text string) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
}

// hereAndThere runs a test on this machine, and again through helpers.
func hereAndThere(t *testing.T, test func(t *testing.T, hosts []string)) {
	t.Parallel()
	for name, hosts := range map[string][]string{"here": nil, "there": {"a", "b"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, hosts)
		})
	}
}

func TestRanksKnowWhoTheyAre(t *testing.T) {
	t.Parallel()
	tr := script(t, 3, `echo $TANDEM_RANK/$TANDEM_SIZE $TANDEM_LOCAL_RANK/$TANDEM_LOCAL_SIZE $OMPI_COMM_WORLD_RANK $OMPI_COMM_WORLD_LOCAL_SIZE`).on("a", "localhost")
	require.Zero(t, Run(tr.Job), tr.err.String())
	assert.Equal(t, []string{"0/3 0/2 0 2\n", "1/3 0/1 1 1\n", "2/3 1/2 2 2\n"}, tr.lines())
	assert.Equal(t, "tandem: a: welcome to a\n", tr.err.String())
}

func TestWordsArriveExactly(t *testing.T) {
	const awkward = "a b\t'c' \"d\" $HOME `id` \\ * ; \r\n\xff é="
	t.Setenv("TANDEM_INTERNAL_WORD", awkward)
	dir := filepath.Join(t.TempDir(), awkward)
	require.NoError(t, os.Mkdir(dir, 0o700))
	t.Chdir(dir)
	for _, hosts := range [][]string{nil, {"a"}} {
		tr := script(t, 1, `printf '%s|' "$1" "$2" "$X" "$TANDEM_INTERNAL_WORD" "$PWD" "$TANDEM_KILL_DELAY"`, awkward, "").on(hosts...)
		tr.Programs[0].Env, tr.Settings["kill_delay"] = []string{"X=old", "X=" + awkward}, "2s"
		require.Zero(t, Run(tr.Job), tr.err.String())
		assert.Equal(t, []string{awkward, "", awkward, awkward, dir, "2s", ""}, strings.Split(tr.out.String(), "|"))
	}
}

func TestInputArrivesByteForByte(t *testing.T) {
	data := make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	hereAndThere(t, func(t *testing.T, hosts []string) {
		for _, reader := range []int{1, AllRanks} {
			tr := script(t, 3, "cat").on(hosts...)
			tr.Stdin, tr.StdinRank = bytes.NewReader(data), reader
			tr.Output.Dir, tr.Output.Ranks = t.TempDir(), []int{1}
			require.Zero(t, Run(tr.Job), tr.err.String())
			assert.True(t, string(data) == tr.out.String(), "only rank 1 is shown, and unchanged")
			got, err := os.ReadFile(filepath.Join(tr.Output.Dir, "rank.2", "stdout"))
			require.NoError(t, err)
			assert.True(t, reader == AllRanks && bytes.Equal(data, got) || reader == 1 && len(got) == 0)
		}
	})
}

func TestLongLinesAreNotMixed(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		tr := script(t, 3, `for i in 1 2; do head -c 200000 /dev/zero | tr '\0' $TANDEM_RANK; echo; done`).on(hosts...)
		require.Zero(t, Run(tr.Job), tr.err.String())
		require.Len(t, tr.lines(), 6)
		for i, line := range tr.lines() {
			assert.True(t, line == strings.Repeat(strconv.Itoa(i/2), 200000)+"\n")
		}
	})
}

func TestMergedStreamsKeepTheirOrder(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		tr := script(t, 1, `for i in 1 2 3; do echo out; echo err >&2; done`).on(hosts...)
		tr.Output.Merge, tr.Output.Timestamp, tr.Output.Prefix = true, true, "%r+%t%% "
		require.Zero(t, Run(tr.Job), tr.err.String())
		const prefix = `\[\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}\] 0\+\d+\.\d{6}% `
		assert.Regexp(t, "^("+prefix+"out\n"+prefix+"err\n){3}$", tr.out.String())
	})
}

func TestPatternsSendOutputToFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	read := func(name string) string { return fileText(t, filepath.Join(dir, name)) }
	require.NoError(t, os.WriteFile(dir+"/out.2", []byte("of an earlier run"), 0o600))
	tr := script(t, 3, `printf 'one\ntwo'; printf why >&2`).on("a", "b")
	tr.Output.Files, tr.Output.Prefix = [2]Pattern{Pattern(dir + "/out.%r"), Pattern(dir + "/%h/err.%g.%p")}, "%r:"
	require.Zero(t, Run(tr.Job), tr.err.String())
	assert.Empty(t, tr.out.String())
	assert.NotContains(t, tr.err.String(), "why")
	assert.Equal(t, "2:one\n2:two", read("out.2"))
	assert.ElementsMatch(t, []string{"0:why", "2:why"}, strings.Split(read("a/err.0.0"), "\n"))
	assert.Equal(t, "1:why", read("b/err.0.1"))
}

func TestAFailureEndsEvenStubbornRanks(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		tr := script(t, 2, `trap '' TERM USR1; sleep 600 &
			test $TANDEM_RANK = 1 && trap 'kill -9 $!; wait; printf why >&2; exit 5' USR1; echo $!; wait`).on(hosts...)
		tr.Settings["kill_delay"] = "50ms"
		pids, status := tr.start(t)
		tr.signals <- unix.SIGUSR1
		assert.Equal(t, 5, <-status)
		assert.Regexp(t, `why\ntandem: rank 1 \(pid \d+ on .*\) exited with status 5\n$`, tr.err.String())
		testenv.RequireGone(t, pids...)
	})
}

func TestRanksHearOfSIGTERMFirst(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		tr := script(t, 2, `sh -c 'trap "echo saved; exit" TERM; echo; while :; do sleep 1 & wait; done'; true`).on(hosts...)
		tr.Settings["kill_delay"] = patience.String()
		_, status := tr.start(t)
		tr.signals <- unix.SIGTERM
		assert.Equal(t, 143, <-status)
		assert.Equal(t, 2, strings.Count(tr.out.String(), "saved"))
	})
}

func TestMistakesStartNothing(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(dir+"/data", nil, 0o600))
		require.NoError(t, os.WriteFile(dir+"/out", []byte("earlier"), 0o600))
		for name, text := range map[string]string{"empty": "", "foreign": "\x7fELF\x00", "marked": "\ufeff#!/bin/false\n", "orphan": "#!/no/such\n"} {
			writeProgram(t, filepath.Join(dir, name), text)
		}
		for _, test := range []struct {
			spoil  func(*trial)
			status int
			want   string
		}{
			{func(tr *trial) { tr.Programs[0].Args[0] = "no-such-program" }, 127, "no such program"},
			{func(tr *trial) { tr.Programs[0].Args[0] = dir + "/data" }, 126, "not an executable file"},
			{func(tr *trial) { tr.Programs = append(tr.Programs, Command(1, "no-such-program")) }, 127, "no such program"},
			{func(tr *trial) { tr.Programs[0].Args[0] = dir + "/empty" }, 126, "it is empty"},
			{func(tr *trial) { tr.Programs[0].Args[0] = dir + "/foreign" }, 126, "another machine"},
			{func(tr *trial) { tr.Programs[0].Args[0] = dir + "/marked" }, 126, "byte order mark"},
			{func(tr *trial) { tr.Programs[0].Args[0] = dir + "/orphan" }, 126, "interpreter"},
			{func(tr *trial) { tr.Programs[0].Dir = dir + "/absent" }, 1, "--wdir"},
			{func(tr *trial) { tr.Settings["btl"] = "smm" }, 1, `did you mean "sm"`},
			{func(tr *trial) { tr.StdinRank = 2 }, 1, "the last rank is 1"},
			{func(tr *trial) { tr.Policy.PE = 100_000 }, 1, "100000"},
			{func(tr *trial) { tr.Output.Dir = dir + "/data" }, 1, "not a directory"},
		} {
			tr := script(t, 2, "echo started").on(hosts...)
			tr.Output.Files[node.Stderr] = Pattern(dir + "/out")
			test.spoil(tr)
			assert.Equal(t, test.status, Run(tr.Job), test.want)
			assert.Contains(t, tr.err.String(), test.want)
			assert.Empty(t, tr.out.String())
			assert.Equal(t, "earlier", fileText(t, dir+"/out"), test.want)
		}
	})
}

func TestUnreachableHostsAreNamed(t *testing.T) {
	t.Parallel()
	for agent, want := range map[string]string{
		`sh -c 'echo no route >&2; exit 255'`: `far: no route\n.*cannot start on far: the launch agent ended \(exit status 255\)`,
		`sh -c 'exec sleep 600'`:              `still waiting for the helper on far\n.*cannot start on far: its helper did not call`,
	} {
		tr := script(t, 2, "echo started").on("localhost", "far")
		if tr.Settings["launch_agent"] = agent; strings.Contains(agent, "sleep") {
			tr.Settings["connect_timeout"] = shortLimit.String()
		}
		assert.Equal(t, 1, Run(tr.Job))
		assert.Regexp(t, want, tr.err.String())
		assert.Empty(t, tr.out.String())
	}
}

func TestALostHelperEndsTheJob(t *testing.T) {
	t.Parallel()
	for sig, want := range map[unix.Signal]string{
		unix.SIGKILL: "lost the node b: ",
		unix.SIGSTOP: "lost the node b: it has been silent for " + shortLimit.String(),
		unix.SIGTERM: "on b: the helper got SIGTERM",
	} {
		t.Run(sig.String(), func(t *testing.T) {
			t.Parallel()
			tr := script(t, 2, `sleep 600 & echo $TANDEM_RANK $PPID $!; wait`).on("a", "b")
			tr.Settings["liveness"], tr.Settings["kill_delay"] = shortLimit.String(), "50ms"
			numbers, status := tr.start(t)
			require.NoError(t, unix.Kill(numbers[4], sig))
			assert.NotZero(t, <-status)
			assert.Contains(t, tr.err.String(), want)
			testenv.RequireGone(t, numbers[1], numbers[2], numbers[4], numbers[5])
		})
	}
}

// stalled takes its time over the first write.
type stalled struct {
	delay time.Duration
	bytes int
}

func (s *stalled) Write(data []byte) (int, error) {
	time.Sleep(s.delay)
	s.delay, s.bytes = 0, s.bytes+len(data)
	return len(data), nil
}

func TestASlowReaderIsNotALostNode(t *testing.T) {
	t.Parallel()
	tr, out := script(t, 1, "head -c 2000000 /dev/zero").on("a"), &stalled{delay: shortLimit * 5 / 4}
	tr.Settings["liveness"], tr.Output.Stdout = shortLimit.String(), out
	assert.Zero(t, Run(tr.Job), tr.err.String())
	assert.Equal(t, 2000000, out.bytes)
}

func TestOnlyHelpersGetIn(t *testing.T) {
	t.Parallel()
	gate := filepath.Join(t.TempDir(), "gate")
	tr := script(t, 1, "echo ran").on("a")
	tr.Verbose = true
	tr.Settings["launch_agent"] = `sh -c 'echo "$*" >&2; until test -e "$0"; do sleep 0.01; done; shift; exec sh -c "$*"' ` + remote.Quote(gate)
	status := make(chan int, 1)
	go func() { status <- Run(tr.Job) }()
	listening := regexp.MustCompile(`helpers at ([^,\s]+)`)
	require.Eventually(t, func() bool { return listening.MatchString(tr.err.String()) }, patience, pollInterval)
	port := netip.MustParseAddrPort(listening.FindStringSubmatch(tr.err.String())[1])

	otherJob := wire.Dialer{Identity: wire.Identity{Secret: []byte("another job's"), Purpose: "launch 2", ID: 1}}
	_, err := otherJob.Dial(context.Background(), 0, []netip.AddrPort{port})
	assert.ErrorIs(t, err, wire.ErrRefused)

	require.NoError(t, os.WriteFile(gate, nil, 0o600))
	assert.Zero(t, <-status, tr.err.String())
	assert.Equal(t, "ran\n", tr.out.String())
	assert.Regexp(t, `(?m)^tandem: a: a \S+ node-helper$`, tr.err.String(), "the command line holds nothing else")
}

type failing struct{}

func (failing) Write([]byte) (int, error) { return 0, unix.ENOSPC }

func TestLostOutputIsAFailure(t *testing.T) {
	t.Parallel()
	tr := script(t, 1, "echo result")
	tr.Output.Stdout = failing{}
	assert.Equal(t, 1, Run(tr.Job))
	assert.Contains(t, tr.err.String(), "no space left")
}

func TestASignalEndsAJobWhoseOutputIsStuck(t *testing.T) {
	t.Parallel()
	tr, out := script(t, 1, "echo $$; exec yes"), make(chanWriter)
	tr.Output.Stdout, tr.Settings["kill_delay"] = out, "10ms"
	status := make(chan int, 1)
	go func() { status <- Run(tr.Job) }()
	pid, err := strconv.Atoi(strings.Fields(<-out)[0])
	require.NoError(t, err)
	tr.signals <- unix.SIGTERM
	assert.Equal(t, 143, <-status)
	testenv.RequireGone(t, pid)
}
