package proxy

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func start(t *testing.T, loader string) *Process {
	if _, err := os.Stat(loader); err != nil {
		testenv.Missing(t, "needs the dynamic loader %s", loader)
	}
	p, err := Start("test-helper", loader)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	return p
}

// call calls a function of the C library.
func call(f *Frame, name string, args ...Word) Word { return f.Call(f.Symbol(0, name), args...) }

func pidOf(t *testing.T, p *Process) (pid int) {
	require.NoError(t, p.First.Do(func(f *Frame) { pid = int(call(f, "getpid")) }))
	return pid
}

func TestCallsPassArgumentsAndMemory(t *testing.T) {
	t.Setenv("SEEN_BY_THE_HELPER", "yes")
	loaders := map[string]string{"glibc": Loader, "musl": "/lib/ld-musl-" + map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + ".so.1"}
	for name, loader := range loaders {
		t.Run(name, func(t *testing.T) {
			p := start(t, loader)
			for _, thread := range []*Thread{&p.First, &p.Second} {
				require.NoError(t, thread.Do(func(f *Frame) {
					text := f.New([64]byte{})
					call(f, "snprintf", text, 64, f.Text("%d %d %d %s %ld"), 4, 5, 6, f.Text("seven"), 1<<40)
					assert.Equal(t, "4 5 6 seven 1099511627776", f.String(text))

					own := call(f, "strdup", Load[[3]Word](f, f.Texts("a", "bc"))[1])
					assert.Equal(t, [3]byte{'b', 'c', 0}, Load[[3]byte](f, own))
					f.Free(own)
					assert.Equal(t, "yes", f.String(call(f, "getenv", f.Text("SEEN_BY_THE_HELPER"))))
				}))
			}
		})
	}
}

func TestACallbackBringsNineArguments(t *testing.T) {
	library := filepath.Join(t.TempDir(), "caller.so")
	compile := exec.Command(testenv.Program(t, "cc"), "-shared", "-fPIC", "-o", library, "-x", "c", "-")
	compile.Stdin = strings.NewReader("typedef long L; L call(void f(L, L, L, L, L, L, L, L, L)) { f(1, 2, 3, 4, 5, 6, 7, 8, 9); return 10; }")
	output, err := compile.CombinedOutput()
	require.NoError(t, err, "%s", output)

	p := start(t, Loader)
	require.NoError(t, p.Second.Do(func(f *Frame) { assert.EqualValues(t, 10, f.Call(f.Symbol(f.Open(library), "call"), Callback)) }))
	args, err := p.Called()
	require.NoError(t, err)
	assert.Equal(t, [...]Word{1, 2, 3, 4, 5, 6, 7, 8, 9}, args)
}

func TestFaultsAreErrors(t *testing.T) {
	_, err := Start("test-helper", "/no/such/loader")
	assert.ErrorContains(t, err, "/no/such/loader")

	p := start(t, Loader)
	assert.ErrorContains(t, p.First.Do(func(f *Frame) { f.Open("libnothing.so") }), "libnothing.so")
	assert.ErrorIs(t, p.First.Do(func(f *Frame) { call(f, "puts", f.Text(strings.Repeat("x", MaxFrame))) }), ErrTooLong)

	require.NoError(t, unix.Kill(pidOf(t, p), unix.SIGKILL))
	_, err = p.Called()
	assert.ErrorIs(t, err, ErrEnded)
	assert.ErrorIs(t, p.Second.Do(func(f *Frame) { call(f, "pause") }), ErrEnded)
}

func TestCloseEndsACallThatWaits(t *testing.T) {
	p, calling, result := start(t, Loader), make(chan bool), make(chan error)
	go func() {
		result <- p.Second.Do(func(f *Frame) {
			pause := f.Symbol(0, "pause")
			close(calling)
			f.Call(pause)
		})
	}()
	<-calling
	pid := pidOf(t, p) // The first thread does not wait for the second.
	p.Close()
	assert.ErrorIs(t, <-result, ErrEnded)
	assert.ErrorIs(t, p.First.Do(func(f *Frame) { f.Text("late") }), ErrEnded)
	assert.Eventually(t, func() bool { return testenv.Gone(pid) }, time.Minute, time.Millisecond)
}

func TestTheHelperDiesWithItsProgram(t *testing.T) {
	if testenv.Role() != "" {
		p := start(t, Loader)
		testenv.Report(fmt.Sprint(pidOf(t, p)))
		_ = p.Second.Do(func(f *Frame) { call(f, "pause") })
		return
	}
	child := testenv.Rerun(t, "program", nil)
	var pid int
	_, err := fmt.Sscan(child.Next(), &pid)
	require.NoError(t, err)
	child.Kill()
	assert.Eventually(t, func() bool { return testenv.Gone(pid) }, time.Minute, time.Millisecond)
}

func TestTheProgramDoesNotMeetTheHelper(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	inherited, err := unix.FcntlInt(w.Fd(), unix.F_DUPFD, descriptors)
	require.NoError(t, err)
	p := start(t, Loader)
	pid := pidOf(t, p)

	_, err = unix.Wait4(-1, nil, unix.WNOHANG, nil)
	assert.ErrorIs(t, err, unix.ECHILD)

	for _, signal := range []unix.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGUSR1} {
		require.NoError(t, unix.Kill(pid, signal))
	}
	assert.Equal(t, pid, pidOf(t, p))

	w.Close()
	unix.Close(inherited)
	if unix.CloseRange(1<<30, 1<<30, 0) == nil { // from Linux 5.9 on
		require.NoError(t, r.SetReadDeadline(time.Now().Add(time.Minute)))
		_, err = r.Read(make([]byte, 1))
		assert.ErrorIs(t, err, io.EOF, "the helper holds the program's pipe open")
	}
}
