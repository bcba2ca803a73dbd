package peers

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	startLimit    = time.Minute     // for a job's first line, beyond its patience
	stopLimit     = 3 * time.Second // for a launcher to end its ranks
	maxComplaints = 2000            // bytes of a failed job's standard error that are shown
)

// launch runs a job and returns its output. A job that prints no line for as long as
// patience is taken to hang, and ended.
func (r runner) launch(ctx context.Context, c contender, s shape, args []string, patience time.Duration) (string, error) {
	words, env := c.launch(s, r.cpus)
	if s.oversubscribed { // the launcher so that it knows, and a peer's ranks in case it sets them free
		confine := []string{"taskset", "-c", list(r.cpus)}
		if words = slices.Concat(confine, words); c.peer != "" {
			words = append(words, confine...)
		}
	}
	words = slices.Concat(words, c.program)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(startLimit+patience, func() { cancel(fmt.Errorf("no result within %v", patience)) })
	defer watchdog.Stop()

	job := exec.CommandContext(ctx, words[0], slices.Concat(words[1:], args)...)
	job.Env = append(os.Environ(), env...)
	job.Cancel = func() error { return job.Process.Signal(syscall.SIGTERM) }
	job.WaitDelay = stopLimit
	stdout := &watchedOutput{watchdog: watchdog, patience: patience}
	var stderr bytes.Buffer
	job.Stdout, job.Stderr = stdout, &stderr
	if err := job.Run(); err != nil {
		if err = cmp.Or(context.Cause(ctx), err); c.peer != "" { // our own line has the user's settings, which may be secret
			err = fmt.Errorf("%w\n  %s", err, strings.Join(slices.Concat(env, words), " "))
		}
		return stdout.text.String(), fmt.Errorf("%w\n%.*s", err, maxComplaints, &stderr)
	}
	return stdout.text.String(), nil
}

// A watchedOutput puts off a watchdog whenever it is written to.
type watchedOutput struct {
	text     strings.Builder
	watchdog *time.Timer
	patience time.Duration
}

func (w *watchedOutput) Write(p []byte) (int, error) {
	w.watchdog.Reset(w.patience)
	return w.text.Write(p)
}
