package testenv

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const roleVariable = "TESTENV_ROLE"

// Role returns what Rerun passed to this process, or "" if go test started it.
func Role() string { return os.Getenv(roleVariable) }

// Child is a process that runs the calling test again, for a test below MPI
// that needs a second process, or one whose state it may spoil.
type Child struct {
	t       testing.TB
	cmd     *exec.Cmd
	output  bytes.Buffer
	reports *bufio.Scanner
	release func() error
}

// Rerun starts a Child, in which Role returns role. attr may be nil; if the
// machine refuses its namespaces or user, the test ends as with Missing.
func Rerun(t testing.TB, role string, attr *syscall.SysProcAttr) *Child {
	t.Helper()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	command := []string{"/proc/self/exe"} // another user may have no way to the file's folder
	if wrapper := strings.Fields(os.Getenv("MPITEST_WRAPPER")); len(wrapper) > 0 {
		command = append(wrapper, os.Args[0])
	}
	command = append(command, "-test.v", "-test.timeout=2m", "-test.run="+pattern)
	c := &Child{t: t, cmd: exec.Command(command[0], command[1:]...)}
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	t.Cleanup(func() { reader.Close() })
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	c.reports, c.release = bufio.NewScanner(reader), stdin.Close
	c.cmd.Env = append(os.Environ(), roleVariable+"="+role, "GORACE=atexit_sleep_ms=0")
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.ExtraFiles, c.cmd.SysProcAttr = &c.output, &c.output, []*os.File{writer}, attr
	if err := c.cmd.Start(); err != nil && attr != nil {
		Missing(t, "needs to start a process in other namespaces or as another user: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Kill)
	return c
}

// Report sends a line from a Child to its parent's Next.
func Report(line string) { _, _ = syscall.Write(3, fmt.Appendln(nil, line)) }

// AwaitParent blocks a Child until its parent calls Wait, or ends.
func AwaitParent() { _, _ = os.Stdin.Read(make([]byte, 1)) }

// Next returns the next line that the child reports.
func (c *Child) Next() string {
	c.t.Helper()
	if !c.reports.Scan() {
		c.Wait()
		c.t.Fatalf("the child ended without a report:\n%s", &c.output)
	}
	return c.reports.Text()
}

// Wait lets the child end, and makes its failure or skip the test's own.
func (c *Child) Wait() {
	c.t.Helper()
	_ = c.release()
	err := c.cmd.Wait()
	if strings.Contains(c.output.String(), "--- SKIP") && err == nil {
		Missing(c.t, "the child could not run:\n%s", &c.output)
	}
	if err != nil || !strings.Contains(c.output.String(), "--- PASS") {
		c.t.Fatalf("the child failed: %v\n%s", err, &c.output)
	}
}

// Kill ends the child with SIGKILL, if it still runs, and waits for that.
func (c *Child) Kill() {
	_ = c.cmd.Process.Kill()
	_ = c.cmd.Wait()
}

// Gone reports whether a process has ended, even if nobody has reaped it yet.
func Gone(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || bytes.Contains(stat, []byte(") Z "))
}

// RequireGone fails the test unless the processes end within a minute.
func RequireGone(t testing.TB, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		require.Eventually(t, func() bool { return Gone(pid) }, time.Minute, 5*time.Millisecond, "process %d is left", pid)
	}
}

// Unshared moves the rest of a test into new namespaces, given as CLONE_NEW
// flags. It returns true in a Child that has them, and false in the parent,
// once that child has passed.
func Unshared(t testing.TB, flags uintptr) bool {
	t.Helper()
	if Role() != "" {
		return true
	}
	Root(t, "make namespaces")
	Rerun(t, "unshared", &syscall.SysProcAttr{Unshareflags: flags}).Wait()
	return false
}

// OwnUserNamespace returns attributes for Rerun that make the child root of a
// new user namespace, with further namespaces as the CLONE_NEW flags say.
func OwnUserNamespace(flags uintptr) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | flags,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
}
