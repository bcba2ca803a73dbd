package named

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

var background = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

// later runs f on a goroutine, and returns a function that waits for its result.
func later[T any](f func() T) func() T {
	result := make(chan T, 1)
	go func() { result <- f() }()
	return func() T { return <-result }
}

func await(t *testing.T, condition func() bool) {
	require.Eventually(t, condition, time.Minute, time.Millisecond)
}

func held(name string) bool {
	return strings.Contains(string(must(os.ReadFile("/proc/net/unix"))), address(name).Name)
}

func pair[T any](t *testing.T, capacity int) (*Sender[T], *Receiver[T]) {
	name := rand.Text()
	opened := later(func() *Sender[T] { return must(OpenSender[T](background, name, capacity)) })
	r, s := must(OpenReceiver[T](background, name, capacity)), opened()
	t.Cleanup(func() { assert.NoError(t, errors.Join(s.Close(), r.Close())) })
	return s, r
}

type quote struct {
	Serial int
	Prices [9]float64
}

func quoteOf(i int) quote { return quote{i, [9]float64{8: float64(i)}} }

func TestValuesOutliveAKilledSender(t *testing.T) {
	const count, capacity = 20000, 16
	if name := testenv.Role(); name != "" {
		s := must(OpenSender[quote](background, name, capacity))
		for i := range count {
			require.NoError(t, s.Send(background, quoteOf(i)))
		}
		testenv.Report("sent")
		testenv.AwaitParent()
		return
	}
	name := rand.Text() // the second sender is the first one's successor
	for _, senderFirst := range []bool{true, false} {
		open := func() *Receiver[quote] { return must(OpenReceiver[quote](background, name, capacity)) }
		if !senderFirst {
			open = later(open)
			await(t, func() bool { return held(name) })
		}
		child := testenv.Rerun(t, name, nil)
		if senderFirst {
			await(t, func() bool { return held(name) })
		}
		r := open()
		for i := range count {
			if i == count-capacity {
				child.Next()
				require.NoError(t, r.Err())
				child.Kill()
				<-r.Done()
			}
			require.True(t, quoteOf(i) == must(r.Recv(background)), "value %d", i)
		}
		require.ErrorIs(t, errOf(r.Recv(background)), ErrPeerDied)
		require.NoError(t, r.Close())
		require.False(t, held(name))
	}
}

func TestAKilledReceiverEndsASend(t *testing.T) {
	if name := testenv.Role(); name != "" {
		defer must(OpenReceiver[int](background, name, 1)).Close()
		testenv.AwaitParent()
		return
	}
	name := rand.Text()
	child := testenv.Rerun(t, name, nil)
	s := must(OpenSender[int](background, name, 1))
	defer s.Close()
	for must(s.TrySend(1)) {
	}
	sent := later(func() error { return s.Send(background, 2) })
	await(t, func() bool { return s.own.asleep.Load() != 0 })
	child.Kill()
	assert.ErrorIs(t, sent(), ErrPeerDied)
}

func TestSegmentAfterCrashes(t *testing.T) {
	const size = 10001
	if name := testenv.Role(); name != "" {
		s := must(OpenSegment(background, name, size))
		s.Bytes()[size-1] = 42
		testenv.Report("written")
		testenv.AwaitParent()
		return
	}
	name := rand.Text()
	waiting := testenv.Rerun(t, name, nil)
	await(t, func() bool { return held(name) })
	waiting.Kill()
	require.False(t, held(name))

	child := testenv.Rerun(t, name, nil)
	s := must(OpenSegment(background, name, size))
	assert.Empty(t, s.memory.Backing().Path, "the memory has a file")
	child.Next()
	child.Kill()
	<-s.Done()
	assert.ErrorIs(t, s.Err(), ErrPeerDied)
	assert.Equal(t, append(make([]byte, size-1), 42), s.Bytes())
	require.NoError(t, s.Close())
	assert.Nil(t, s.Bytes())
}

func TestAPeerThatLeavesTheHandshakeIsNoObstacle(t *testing.T) {
	name := rand.Text()
	open := func() *Segment { return must(OpenSegment(background, name, 0)) }
	first := later(open)
	for _, stateTerms := range []bool{false, true} {
		conn, _, err := meet(background, name)
		require.NoError(t, err)
		// A call can land in the backlog of a listener that is closing, so this one tries again, as open does.
		theirs, err := read(conn)
		for ; err != nil; theirs, err = read(conn) {
			require.NoError(t, conn.Close())
			conn, _, err = meet(background, name)
			require.NoError(t, err)
		}
		if stateTerms {
			require.NoError(t, write(conn, theirs))
		}
		require.NoError(t, conn.Close())
	}
	assert.NoError(t, errors.Join(open().Close(), first().Close()))
}

func TestMismatchesFailBothEnds(t *testing.T) {
	type xy struct{ X, Y int32 }
	type yx struct{ Y, X int32 }
	name := rand.Text()
	ends := []func() error{
		func() error { return errOf(OpenSender[xy](background, name, 4)) },
		func() error { return errOf(OpenReceiver[xy](background, name, 5)) },
		func() error { return errOf(OpenReceiver[yx](background, name, 4)) },
		func() error { return errOf(OpenReceiver[int64](background, name, 4)) },
		func() error { return errOf(OpenSender[float64](background, name, 4)) },
		func() error { return errOf(OpenSegment(background, name, 1)) },
		func() error { return errOf(OpenSegment(background, name, 2)) },
	}
	for i, a := range ends {
		for _, b := range ends[:min(i+1, 5)] { // two like ends of a queue do not match either
			other := later(a)
			assert.ErrorIs(t, b(), ErrMismatch)
			assert.ErrorIs(t, other(), ErrMismatch)
		}
	}
	other := later(ends[5])
	assert.ErrorContains(t, ends[6](), "this one is a segment of 2 bytes, version 1, and the other is a segment of 1 bytes")
	assert.ErrorIs(t, other(), ErrMismatch)
}

func TestBadArguments(t *testing.T) {
	name := rand.Text()
	assert.ErrorContains(t, errOf(OpenSegment(background, "", 1)), "a name has")
	assert.ErrorContains(t, errOf(OpenSegment(background, strings.Repeat("x", MaxName+1), 1)), "a name has")
	assert.ErrorContains(t, errOf(OpenSegment(background, name, -1)), "a segment has")
	assert.ErrorContains(t, errOf(OpenSender[struct{ A [2]string }](background, name, 1)), "pointer (string)")
	for _, capacity := range []int{0, 1 << 19, math.MaxInt} {
		assert.ErrorContains(t, errOf(OpenReceiver[int](background, name, capacity)), "the capacity")
	}

	huge := func() error { return errOf(OpenSegment(background, name, 1<<45)) }
	other := later(huge)
	own, theirs := huge(), other()
	assert.True(t, own != nil && theirs != nil)
	assert.ErrorIs(t, errors.Join(own, theirs), shm.ErrNoSpace)

	ctx, cancel := context.WithCancel(background)
	name += strings.Repeat("x", MaxName-len(name))
	alone := later(func() error { return errOf(OpenSegment(ctx, name, 1)) })
	await(t, func() bool { return held(name) })
	cancel()
	assert.ErrorIs(t, alone(), context.Canceled)
	assert.False(t, held(name))
}

func checkCapacity[T any](t *testing.T) {
	for capacity := 1; capacity < 10; capacity++ {
		s, r := pair[T](t, capacity)
		for range 40 { // from many places in the ring
			for range capacity {
				require.True(t, must(s.TrySend(*new(T))))
			}
			for i := range capacity + 1 {
				_, ok, err := r.TryRecv()
				require.NoError(t, err)
				require.Equal(t, i < capacity, ok)
			}
		}
	}
}

func TestAQueueHoldsItsCapacity(t *testing.T) {
	checkCapacity[struct{}](t)
	checkCapacity[[24]byte](t)
	checkCapacity[[25]byte](t)
	checkCapacity[[300]byte](t)
}

func TestSleepersWake(t *testing.T) {
	s, r := pair[int](t, 1)
	asleep := func(l *link) { await(t, func() bool { return l.own.asleep.Load() != 0 }) }
	assert.Zero(t, testing.AllocsPerRun(100, func() { _, _ = s.Send(background, 1), errOf(r.Recv(background)) }))

	got := later(func() int { return must(r.Recv(background)) })
	asleep(r.link)
	require.NoError(t, s.Send(background, 7))
	assert.Equal(t, 7, got())

	ended, cancel := context.WithCancel(background)
	cancel()
	assert.ErrorIs(t, errOf(r.Recv(ended)), context.Canceled)
	queued := 0
	for ; must(s.TrySend(1)); queued++ {
	}
	assert.ErrorIs(t, s.Send(ended, 2), context.Canceled)
	sent := later(func() error { return s.Send(background, 3) })
	asleep(s.link)
	for range queued {
		assert.Equal(t, 1, must(r.Recv(background)))
	}
	assert.Equal(t, 3, must(r.Recv(background)))
	require.NoError(t, sent())

	interrupted := later(func() error { return errOf(r.Recv(background)) })
	asleep(r.link)
	require.NoError(t, r.Close())
	assert.ErrorIs(t, interrupted(), os.ErrClosed)
	assert.ErrorIs(t, errOf(r.Recv(background)), os.ErrClosed)
	<-s.Done()
	assert.ErrorIs(t, s.Send(background, 4), ErrPeerClosed)
}

// The child, as another user, takes this user's address for one name and calls it for another.
func TestOtherUsersAreRefused(t *testing.T) {
	if role := testenv.Role(); role != "" {
		taken, awaited, _ := strings.Cut(role, " ")
		defer must(net.Listen(network, taken)).Close()
		conn := must(net.DialUnix(network, nil, &net.UnixAddr{Name: awaited}))
		assert.ErrorIs(t, errOf(read(conn)), errLeft)
		testenv.Report("refused")
		testenv.AwaitParent()
		return
	}
	testenv.Root(t, "to start a process as another user")
	taken, awaited := rand.Text(), rand.Text()
	open := func() *Segment { return must(OpenSegment(background, awaited, 1)) }
	first := later(open)
	await(t, func() bool { return held(awaited) })
	child := testenv.Rerun(t, fmt.Sprint(address(taken), " ", address(awaited)), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}})
	child.Next()
	assert.ErrorIs(t, errOf(OpenSegment(background, taken, 1)), os.ErrPermission)
	assert.NoError(t, errors.Join(open().Close(), first().Close()))
	child.Wait()
}

func TestAnUnmappedUserIsRefused(t *testing.T) {
	if name := testenv.Role(); name != "" {
		assert.ErrorIs(t, errOf(OpenSegment(background, name, 1)), os.ErrPermission)
		return
	}
	testenv.Rerun(t, rand.Text(), &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}).Wait()
}
