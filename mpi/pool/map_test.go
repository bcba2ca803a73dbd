package pool_test

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

var uneven = pool.Register("uneven", func(_ context.Context, i int) (int, error) {
	time.Sleep(time.Duration(i*7%5) * 200 * time.Microsecond)
	switch i {
	case 20:
		return 0, errors.New("twenty")
	case 40:
		os.Exit(1)
	}
	return -i, nil
})

func TestMapKeepsTheOrderAndGoesOnAfterErrors(t *testing.T) {
	i := 0
	for out, err := range uneven.Map(t.Context(), start(t, 3), count(100)) {
		switch i {
		case 20:
			require.EqualError(t, err, "twenty")
		case 40:
			require.ErrorIs(t, err, pool.ErrCrashed)
		default:
			require.NoError(t, err)
			require.Equal(t, -i, out)
		}
		i++
	}
	require.Equal(t, 100, i)
}

func TestMapTakesNoMoreThanItsLookahead(t *testing.T) {
	taken, yielded := 0, 0
	endless := func(yield func(int) bool) {
		for taken++; yield(taken); taken++ {
		}
	}
	for _, err := range square.Map(t.Context(), start(t, 2, pool.Lookahead(5)), endless) {
		require.NoError(t, err)
		require.LessOrEqual(t, taken, yielded+5)
		if yielded++; yielded == 200 {
			break
		}
	}
}

func TestMapCopiesEachInput(t *testing.T) {
	reused := func(yield func([]byte) bool) {
		for buf := []byte{0}; buf[0] < 100 && yield(buf); buf[0]++ {
		}
	}
	var got []byte
	for out, err := range echo.Map(t.Context(), start(t, 2), reused) {
		require.NoError(t, err)
		require.Equal(t, []byte{byte(len(got))}, out)
		got = append(got, out...)
	}
	require.Len(t, got, 100)
}

// meet returns once three tasks are at it.
var meet = pool.Register("meet", func(ctx context.Context, d diary) (int, error) {
	for d.add(""); len(d.lines()) < 3 && ctx.Err() == nil; {
		time.Sleep(time.Millisecond)
	}
	return 0, ctx.Err()
})

func TestMapRunsTasksAtOnce(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	d := newDiary(t)
	for _, err := range meet.Map(ctx, start(t, 3), slices.Values([]diary{d, d, d})) {
		require.NoError(t, err)
	}
	require.Len(t, d.lines(), 3)
}

func TestMapEndsWithItsContextOrPool(t *testing.T) {
	p := start(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	lastErrors := func(ctx context.Context, interrupt func()) (errs []error) {
		for out, err := range square.Map(ctx, p, count(math.MaxInt)) {
			if err != nil {
				errs = append(errs, err)
			} else if out == 100 {
				interrupt()
			}
		}
		return errs
	}
	require.Equal(t, []error{context.Canceled}, lastErrors(ctx, cancel))
	require.Equal(t, []error{context.Canceled}, lastErrors(ctx, nil))
	require.Equal(t, []error{pool.ErrClosed}, lastErrors(t.Context(), func() { p.Close() }))
}

func TestLeavingMapCancelsItsTasks(t *testing.T) {
	d := newDiary(t)
	inputs := func(yield func(diary) bool) {
		yield(d)
		d.line(t, 0)
		panic("the source fails")
	}
	p := start(t, 1, pool.Grace(patience))
	require.PanicsWithValue(t, "the source fails", func() {
		for range heed.Map(t.Context(), p, inputs) {
		}
	})
	require.Equal(t, "context canceled", d.line(t, 1))
}
