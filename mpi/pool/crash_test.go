package pool_test

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi/pool"
)

type mishap struct {
	Diary diary
	How   string
	Times int
}

var crash = pool.Register("crash", func(_ context.Context, m mishap) (tries int, _ error) {
	m.Diary.add(os.Getpid())
	if tries = len(m.Diary.lines()); tries > m.Times {
		return tries, nil
	}
	os.Stderr.Close() // its report would look like the test's own
	switch m.How {
	case "panic":
		panic("out of cheese")
	case "Goexit":
		runtime.Goexit()
	case "exit":
		os.Exit(0)
	}
	_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	select {}
})

func TestCrashedTasksAreTriedAgain(t *testing.T) {
	p := start(t, 1)
	for how, cause := range map[string]string{"panic": "panic: out of cheese", "Goexit": "Goexit", "exit": "exit status 0", "kill": "signal: killed"} {
		require.Equal(t, 3, call(t, crash, p, mishap{newDiary(t), how, 2}), how)

		d := newDiary(t)
		_, err := crash.Call(t.Context(), p, mishap{d, how, 99})
		require.ErrorIs(t, err, pool.ErrCrashed)
		require.ErrorContains(t, err, `3 tries of "crash"`)
		require.ErrorContains(t, err, cause)
		require.Len(t, d.lines(), 3)
	}
	require.Equal(t, 49, call(t, square, p, 7))
}

func TestWithoutRetriesATaskRunsAtMostOnce(t *testing.T) {
	p, d := start(t, 1, pool.Retries(0)), newDiary(t)
	_, err := crash.Call(t.Context(), p, mishap{d, "kill", 1})
	require.ErrorIs(t, err, pool.ErrCrashed)
	require.Len(t, d.lines(), 1)

	// A worker that dies before it takes up a call costs that call no try.
	for range 10 {
		pid := call(t, getpid, p, struct{}{})
		stop(t, pid)
		time.AfterFunc(time.Millisecond, func() { _ = syscall.Kill(pid, syscall.SIGKILL) })
		require.NotEqual(t, pid, call(t, getpid, p, struct{}{}))
	}
}

func stop(t *testing.T, pid int) {
	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	eventually(t, "the worker stops", func() bool {
		stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
		return bytes.Contains(stat, []byte(") T "))
	})
}

func TestCallsFailWhileNoWorkerStarts(t *testing.T) {
	broken := newDiary(t)
	p := start(t, 1, pool.Env(roleVariable, "fragile"), pool.Env("BROKEN", string(broken)))
	broken.add("")
	_, err := crash.Call(t.Context(), p, mishap{newDiary(t), "kill", 1})
	require.ErrorContains(t, err, "cannot start a worker: it ended before it reached Serve (exit status 7)")

	require.NoError(t, os.Remove(string(broken)))
	eventually(t, "the pool recovers", func() bool {
		_, err := square.Call(t.Context(), p, 2)
		return err == nil
	})
}

var kills = flag.Int("kills", 40, "how many workers TestRandomKills kills")

// doom kills its worker a little later: while it replies, idles, or has another call.
var doom = pool.Register("doom", func(_ context.Context, after time.Duration) (int, error) {
	time.AfterFunc(after, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) })
	return os.Getpid(), nil
})

func TestRandomKills(t *testing.T) {
	p := start(t, 2, pool.Retries(1<<20))
	ctx, cancel := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	defer callers.Wait()
	defer cancel()
	for caller := range uint64(3) {
		callers.Go(func() {
			in := randomBytes(caller, 2<<20)
			for random := rand.New(rand.NewPCG(2, caller)); ctx.Err() == nil; {
				part := in[random.IntN(100):][:random.IntN(1<<(random.IntN(5)*5))]
				out, err := echo.Call(t.Context(), p, part)
				assert.NoError(t, err)
				assert.True(t, bytes.Equal(part, out))
			}
		})
	}
	random := rand.New(rand.NewPCG(3, 0))
	for range *kills {
		pid := call(t, doom, p, time.Duration(random.IntN(3000))*time.Microsecond)
		eventually(t, "the worker dies", func() bool { return testenv.Gone(pid) })
	}
}
