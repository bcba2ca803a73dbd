package pool_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
	"github.com/tandem-mpi/tandem/mpi/pool"
)

func TestForgottenServe(t *testing.T) {
	program := exec.Command(os.Args[0])
	program.Env = append(os.Environ(), roleVariable+"=forgetful")
	output, err := program.CombinedOutput()
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(output), "call pool.Serve() first in main"), "%s", output)

	_, err = pool.Start(2, pool.Env(roleVariable, "stuck"), pool.StartTimeout(10*time.Millisecond))
	require.ErrorContains(t, err, "has not reached Serve after 10ms")

	d := newDiary(t)
	_, err = pool.Start(1, pool.Env(roleVariable, "relaunching"), pool.Env("DIARY", string(d)))
	require.ErrorContains(t, err, "it ended before it reached Serve")
	require.Contains(t, d.line(t, 0), "a worker has started this process before it reached Serve")
}

var lateNames int

func TestMistakesAreNamed(t *testing.T) {
	for _, workers := range []int{-1, 1 << 30} {
		_, err := pool.Start(workers)
		require.ErrorContains(t, err, "give 1 to 4096")
	}
	for name, option := range map[string]pool.Option{
		"Retries": pool.Retries(-1), "Grace": pool.Grace(-1), "Lookahead": pool.Lookahead(0),
		"StartTimeout": pool.StartTimeout(0), "A=B": pool.Env("A=B", ""),
	} {
		_, err := pool.Start(1, option)
		require.ErrorContains(t, err, name)
	}
	p := start(t, 1)
	_, err := pool.Func[int, int]{}.Call(t.Context(), p, 1)
	require.ErrorContains(t, err, "from Register")
	_, err = square.Call(t.Context(), nil, 1)
	require.ErrorContains(t, err, "from Start")
	lateNames++
	_, err = identity[int](fmt.Sprint("late", lateNames)).Call(t.Context(), p, 1)
	require.ErrorContains(t, err, "register it before Serve")
	require.Panics(t, func() { identity[int]("square") })
	require.Equal(t, 4, call(t, square, p, 2))
}

var (
	sleeper = pool.Register("sleeper", func(context.Context, struct{}) (int, error) {
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), roleVariable+"=stuck")
		if err := child.Start(); err != nil {
			return 0, err
		}
		return child.Process.Pid, nil
	})
	nested = pool.Register("nested", func(ctx context.Context, x int) (int, error) {
		inner, err := pool.Start(1)
		if err != nil {
			return 0, err
		}
		defer inner.Close()
		return square.Call(ctx, inner, x)
	})
)

func TestWorkersAndTheirChildrenEndWithTheHost(t *testing.T) {
	if testenv.Role() != "" {
		p := start(t, 1)
		worker := call(t, getpid, p, struct{}{})
		testenv.Report(strconv.Itoa(worker))
		testenv.Report(strconv.Itoa(call(t, sleeper, p, struct{}{})))
		testenv.AwaitParent()
		return
	}
	host := testenv.Rerun(t, "host", nil)
	worker, _ := strconv.Atoi(host.Next())
	child, _ := strconv.Atoi(host.Next())
	require.False(t, testenv.Gone(worker) || testenv.Gone(child))
	host.Kill()
	eventually(t, "they end", func() bool { return testenv.Gone(worker) && testenv.Gone(child) })
}

func TestWorkersOutliveTheThreadThatStartedThem(t *testing.T) {
	pools := make(chan *pool.Pool)
	go func() {
		runtime.LockOSThread()
		p, _ := pool.Start(1, pool.Retries(0))
		pools <- p
	}()
	p := <-pools
	defer p.Close()
	pid := call(t, getpid, p, struct{}{})
	time.Sleep(10 * time.Millisecond)
	require.Equal(t, pid, call(t, getpid, p, struct{}{}))
}

func TestNothingLeaks(t *testing.T) {
	var child int
	round := func() {
		p := start(t, 2)
		call(t, crash, p, mishap{newDiary(t), "kill", 1})
		child = call(t, sleeper, p, struct{}{})
		require.NoError(t, p.Close())
		_, err := pool.Start(2, pool.Env(roleVariable, "fragile"), pool.Env("BROKEN", "/"))
		require.Error(t, err)
	}
	descriptors := func() int {
		entries, _ := os.ReadDir("/proc/self/fd")
		return len(entries)
	}
	round()
	goroutines, open := runtime.NumGoroutine(), descriptors()
	for range 3 {
		round()
	}
	eventually(t, "all is given back", func() bool {
		return runtime.NumGoroutine() <= goroutines && descriptors() <= open && testenv.Gone(child)
	})
	maps, err := os.ReadFile("/proc/self/maps")
	require.NoError(t, err)
	require.NotContains(t, string(maps), "tandem-pool")
	require.ErrorIs(t, unix.Waitid(unix.P_ALL, 0, nil, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil), unix.ECHILD)
}

// turns counts how often the threads of some processes have left a CPU.
func turns(pids ...int) (n int) {
	for _, pid := range pids {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", pid))
		for _, thread := range threads {
			status, _ := os.ReadFile(thread)
			for line := range strings.Lines(string(status)) {
				if _, value, ok := strings.Cut(line, "ctxt_switches:"); ok {
					switches, _ := strconv.Atoi(strings.TrimSpace(value))
					n += switches
				} else if strings.HasPrefix(line, "State:\tR") {
					return -1
				}
			}
		}
	}
	return n
}

func TestAnIdlePoolSleeps(t *testing.T) {
	if testenv.Role() != "" {
		testenv.Report(fmt.Sprint(os.Getpid(), call(t, getpid, start(t, 1), struct{}{})))
		testenv.AwaitParent()
		return
	}
	child := testenv.Rerun(t, "host", nil)
	var host, worker int
	_, err := fmt.Sscan(child.Next(), &host, &worker)
	require.NoError(t, err)
	eventually(t, "no thread runs", func() bool {
		before := turns(host, worker)
		time.Sleep(200 * time.Millisecond)
		return before > 0 && turns(host, worker) == before
	})
	child.Wait()
}

func TestATaskMayHaveAPool(t *testing.T) {
	require.Equal(t, 9, call(t, nested, start(t, 1), 3))
}

func TestPoolsInsideRanks(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		p := start(t, 1)
		call(t, crash, p, mishap{newDiary(t), "kill", 1})
		sum := []int{call(t, square, p, world.Rank()+2)}
		require.NoError(t, mpi.Allreduce(world, sum, sum, mpi.Sum))
		require.Equal(t, 13, sum[0])
	})
}
