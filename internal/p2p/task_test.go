package p2p

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// A countdown is a task that moves only when it is given a token.
type countdown struct {
	tokens atomic.Int32
	left   int
	err    error
}

func (c *countdown) Step() (worked, done bool, err error) {
	if c.tokens.Load() > 0 {
		c.tokens.Add(-1)
		c.left--
		worked = true
	}
	return worked, c.left == 0, c.err
}

func TestTasksGoOnWhetherOrNotAnybodyWaits(t *testing.T) {
	p, e := newPuppet()
	for _, wait := range []func(Request){func(Request) {}, func(q Request) { <-q.Done() }} {
		for range 20 {
			task := &countdown{left: 5, err: errors.ErrUnsupported}
			q := e.Start(task)
			go func() {
				for range 5 {
					task.tokens.Add(1)
					p.bell.Ring()
				}
			}()
			wait(q)
			_, err := q.Wait()
			require.ErrorIs(t, err, errors.ErrUnsupported)
		}
	}
	unfinished := e.Start(&countdown{left: 1})
	require.NoError(t, e.Close())
	_, err := unfinished.Wait()
	require.ErrorIs(t, err, ErrClosed)
}

func TestTaskAllocatesNothing(t *testing.T) {
	_, e := newPuppet()
	task := new(countdown)
	require.Zero(t, testing.AllocsPerRun(1000, func() { _, _ = e.Start(task).Wait() }))
	require.NoError(t, e.Close())
}

func BenchmarkTask(b *testing.B) {
	_, e := newPuppet()
	task := new(countdown)
	for b.Loop() {
		_, _ = e.Start(task).Wait()
	}
	require.NoError(b, e.Close())
}
