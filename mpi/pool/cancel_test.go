package pool_test

import (
	"bytes"
	"context"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

var (
	// heed writes its process, and then how its context has ended.
	heed = pool.Register("heed", func(ctx context.Context, d diary) (int, error) {
		d.add(os.Getpid())
		<-ctx.Done()
		d.add(ctx.Err())
		return 0, ctx.Err()
	})
	ignore = pool.Register("ignore", func(_ context.Context, d diary) (int, error) {
		d.add(os.Getpid())
		time.Sleep(time.Hour)
		return 0, nil
	})
	wrapUp = pool.Register("wrapUp", func(ctx context.Context, d diary) (int, error) {
		d.add(os.Getpid())
		<-ctx.Done()
		return 5, nil
	})
	deadline = pool.Register("deadline", func(ctx context.Context, _ struct{}) (time.Time, error) {
		deadline, _ := ctx.Deadline()
		return deadline, ctx.Err()
	})
)

// begin returns once a task runs, with its process and the channel of its error.
func begin(t *testing.T, ctx context.Context, f pool.Func[diary, int], p *pool.Pool, d diary) (pid int, result <-chan error) {
	errs := make(chan error, 1)
	go func() {
		_, err := f.Call(ctx, p, d)
		errs <- err
	}()
	pid, err := strconv.Atoi(d.line(t, 0))
	require.NoError(t, err)
	return pid, errs
}

func TestCancellationReachesTheTask(t *testing.T) {
	p, d := start(t, 1, pool.Grace(patience)), newDiary(t)
	ctx, cancel := context.WithCancel(t.Context())
	pid, result := begin(t, ctx, heed, p, d)

	queued, giveUp := context.WithTimeout(t.Context(), time.Millisecond)
	defer giveUp()
	_, err := heed.Call(queued, p, d)
	require.Equal(t, context.DeadlineExceeded, err)

	cancel()
	require.Equal(t, context.Canceled, <-result)
	require.Equal(t, "context canceled", d.line(t, 1))
	require.Equal(t, pid, call(t, getpid, p, struct{}{}), "the worker stays")
	require.True(t, call(t, deadline, p, struct{}{}).IsZero(), "the next task has a context of its own")

	_, err = heed.Call(ctx, p, d)
	require.Equal(t, context.Canceled, err)
	require.Len(t, d.lines(), 2)
}

func TestDeadlineReachesTheTask(t *testing.T) {
	d := newDiary(t) // it outlasts the pool, whose last task may write late
	p := start(t, 1, pool.Grace(patience))
	far := time.Now().AddDate(1000, 0, 0)
	ctx, cancel := context.WithDeadline(t.Context(), far)
	defer cancel()
	got, err := deadline.Call(ctx, p, struct{}{})
	require.NoError(t, err)
	require.True(t, far.Equal(got))

	for limit := time.Millisecond; len(d.lines()) == 0; limit *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		_, err = heed.Call(ctx, p, d)
		cancel()
		require.Equal(t, context.DeadlineExceeded, err)
	}
	require.Equal(t, "context deadline exceeded", d.line(t, 1))
}

func TestATaskThatIgnoresItsContextIsKilled(t *testing.T) {
	p, d := start(t, 1, pool.Grace(10*time.Millisecond)), newDiary(t)
	ctx, cancel := context.WithCancel(t.Context())
	pid, result := begin(t, ctx, ignore, p, d)
	cancel()
	require.Equal(t, context.Canceled, <-result)
	require.NotEqual(t, pid, call(t, getpid, p, struct{}{}))
	require.Len(t, d.lines(), 1)
}

func TestCancellationInTheMiddleOfAnArgument(t *testing.T) {
	p := start(t, 1, pool.Grace(10*time.Millisecond))
	stop(t, call(t, getpid, p, struct{}{}))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	_, err := echo.Call(ctx, p, make([]byte, 4<<20))
	require.Equal(t, context.Canceled, err)
}

func TestAbandonedResultsReachNoOtherCall(t *testing.T) {
	p := start(t, 2, pool.Grace(patience))
	for i := range 200 {
		in := randomBytes(uint64(i), 1<<(i%21))
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*2*time.Microsecond)
		out, err := echo.Call(ctx, p, in)
		if cancel(); err == nil {
			require.True(t, bytes.Equal(in, out))
		} else {
			require.Equal(t, context.DeadlineExceeded, err)
		}
		require.Equal(t, i*i, call(t, square, p, i))
	}
}

func TestCloseEndsTheCalls(t *testing.T) {
	p := start(t, 2, pool.Grace(patience))
	_, heeded := begin(t, t.Context(), heed, p, newDiary(t))
	_, finished := begin(t, t.Context(), wrapUp, p, newDiary(t))
	queued := make(chan error)
	go func() {
		_, err := square.Call(t.Context(), p, 1)
		queued <- err
	}()
	require.NoError(t, p.Close())
	require.ErrorIs(t, <-heeded, pool.ErrClosed)
	require.NoError(t, <-finished)
	require.ErrorIs(t, <-queued, pool.ErrClosed)

	p = start(t, 1, pool.Grace(0))
	pid, ignored := begin(t, t.Context(), ignore, p, newDiary(t))
	require.NoError(t, p.Close())
	require.NoDirExists(t, "/proc/"+strconv.Itoa(pid))
	require.ErrorIs(t, <-ignored, pool.ErrClosed)
}
