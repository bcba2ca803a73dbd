package survey

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

// MemoryWord follows "tandem bench" on a command line that is meant for OnNode.
const MemoryWord = "rank-memory"

// OnNode takes a NUMA node and a command, and becomes that command with all its memory
// on that node. Only exec passes one thread's policy on to a whole process.
func OnNode(args []string) error {
	runtime.LockOSThread()
	if len(args) < 2 {
		return errors.New("want a NUMA node and a command")
	}
	node, err := strconv.Atoi(args[0])
	if err == nil {
		err = binding.SetThreadPolicy(binding.Policy{Mode: binding.Bind, Nodes: []int{node}})
	}
	if err != nil {
		return err
	}
	return unix.Exec(args[1], args[1:], os.Environ())
}

// job places ranks as a run says.
func (c *Config) job(run result.Run, plan kernel.Plan) (launch.Job, error) {
	command := slices.Concat([]string{c.Executable, "bench", kernel.Word}, plan.Args())
	job := launch.Job{Programs: []launch.Program{launch.Command(run.Ranks, command...)}, Settings: c.Settings}
	if run.Hosts != nil {
		job.Hosts, job.Policy = c.Hosts[:run.Ranks], place.Policy{PerHost: 1}
		return job, nil
	}
	if run.RemoteNodes != nil {
		job.Wrapper = func(rank int) []string {
			return []string{c.Executable, "bench", MemoryWord, strconv.Itoa(run.RemoteNodes[rank])}
		}
	}
	bindTo := "user:" + strconv.Itoa(run.CPUs[0])
	for _, cpu := range run.CPUs[1:] {
		bindTo += "," + strconv.Itoa(cpu)
	}
	job.Policy = place.Policy{Oversubscribe: true, Overload: true}
	return job, job.Policy.SetBindTo(bindTo)
}

// launch runs a job, and hands over each timing as it comes.
func (s *survey) launch(ctx context.Context, run result.Run, plan kernel.Plan, record func(kernel.Timing)) error {
	job, err := s.job(run, plan)
	if err != nil {
		return err
	}
	signals := make(chan os.Signal, 1)
	defer context.AfterFunc(ctx, func() { signals <- unix.SIGTERM })()
	output, stdout := io.Pipe()
	job.Signals, job.Output = signals, launch.Output{Stdout: stdout, Stderr: s.Progress}
	var status int
	go func() {
		status = launch.Run(job)
		stdout.Close()
	}()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if t, ok := kernel.ParseTiming(lines.Text()); ok {
			record(t)
			s.Progress.step(t.String())
		}
	}
	_, _ = io.Copy(io.Discard, output) // in case a line was too long to scan
	if status == 0 {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("the job for %q ended with status %d", run.Name(), status)
}
