package mpitest_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// again runs this binary with those flags, for the tests that ask inner.
func again(flags ...string) (string, error) {
	command := append(append(strings.Fields(os.Getenv("MPITEST_WRAPPER")), os.Args[0], "-test.v"), flags...)
	test := exec.Command(command[0], command[1:]...)
	test.Env = append(os.Environ(), "INNER=1", "GORACE=atexit_sleep_ms=0")
	output, err := test.CombinedOutput()
	return string(output), err
}

func inner() bool { return os.Getenv("INNER") != "" }

// expect prints what the test must say of the caller's line.
func expect(what string, _ ...any) {
	_, file, line, _ := runtime.Caller(1)
	fmt.Printf("expect %s at %s:%d\n", what, file, line)
}

func first[T any](v T, _ ...any) T { return v }

func TestLeftoversFailWithTheirLines(t *testing.T) {
	body := func(t *testing.T, world *mpi.Comm) {
		rank, word := world.Rank(), []int{0}
		for range 100 { // None of these is left.
			dup, q := world.Idup()
			require.NoError(t, mpi.WaitAll(q, mpi.Isend(world, word, rank, 9), mpi.Irecv(world, []int{0}, rank, 9)))
			require.NoError(t, dup.Free())
		}
		freed := first(world.Dup())
		if rank == 0 {
			expect("rank 1: a message from rank 0 with tag 3 was never received: Send", mpi.Send(freed, word, 1, 3))
		}
		require.NoError(t, freed.Free())
		expect("a communicator was never freed: Dup", first(world.Dup()))
		expect("a window was never freed: AllocateWindow", first(mpi.AllocateWindow[int](world, 1)))
		if rank == 0 {
			expect("rank 0: a request was never waited for or freed: Isend", mpi.Isend(world, word, 1, 1))
			expect("rank 1: a message from rank 0 with tag 2 was never received: Send", mpi.Send(world, word, 1, 2))
		} else {
			expect("rank 1: a probed message was never received: Mprobe", first(world.Mprobe(0, 1)))
		}
	}
	if inner() {
		mpitest.Run(t, 2, body)
		return
	}
	mpitest.Run(t, 2, body, mpitest.AllowLeftovers())
	output, err := again("-test.run=^" + t.Name() + "$")
	require.Error(t, err)
	left, printed, _ := strings.Cut(output, "the ranks printed")
	assert.Equal(t, 8, strings.Count(left, "never"), left)
	assert.Equal(t, 8, strings.Count(printed, "expect "), printed)
	for line := range strings.Lines(printed) {
		if _, want, found := strings.Cut(line, "expect "); found {
			assert.Contains(t, left, want)
		}
	}
}

func TestRunAndSkipReachIntoTheRanks(t *testing.T) {
	if inner() {
		t.Run("two ranks", func(t *testing.T) {
			mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
				for _, name := range []string{"a", "b", "c/d", "c/e"} {
					t.Run(name, func(*testing.T) { fmt.Printf("<%d %s>\n", world.Rank(), name) })
				}
			})
		})
		return
	}
	for flags, want := range map[string]string{
		"":                                    "a b c/d c/e",
		"/two ranks/^(a|[|/c])$":              "a c/d c/e",
		"/two/c/e|Reach/two/b|Other/two/a":    "b c/e",
		";-test.skip=Other|//a|Reach/two/c/d": "b c/e",
	} {
		output, err := again(strings.Split("-test.run=RunAndSkipReach"+flags, ";")...)
		require.NoError(t, err, output)
		assert.Equal(t, 2*len(strings.Fields(want)), strings.Count(output, "] <"), "%s: %s", flags, output)
		for name := range strings.FieldsSeq(want) {
			assert.Contains(t, output, "<1 "+name+">", flags)
		}
	}
}

func BenchmarkBarrier(b *testing.B) {
	mpitest.Benchmark(b, 2, func(b *testing.B, world *mpi.Comm) {
		rounds := 0
		for b.Loop() {
			if rounds++; world.Barrier() != nil {
				b.Fatal("the barrier failed")
			}
		}
		b.ReportMetric(float64(rounds), "rounds")
	})
}

func TestBenchmarksRunOnAllRanks(t *testing.T) {
	output, err := again("-test.run=^$", "-test.bench=Barrier", "-test.benchtime=70x", "-test.benchmem")
	require.NoError(t, err, output)
	assert.Regexp(t, `BenchmarkBarrier\S*\s+70\s+[\d.]+ ns/op\s+70.00 rounds\s+\d+ B/op`, output)
	assert.NotContains(t, output, "the ranks printed")
}

var sink int

func TestTouchingAPendingBufferIsARace(t *testing.T) {
	if !testenv.Race() {
		return // The race step of CI runs it.
	}
	wait := func(reqs ...mpi.Request) { _ = mpi.WaitAll(reqs...) }
	column := func(buf []int) mpi.Buffer { return mpi.Block(buf, []int{2, 2}, []int{0, 0}, []int{2, 1}) }
	for name, mistake := range map[string]func(c *mpi.Comm, peer int, a, b []int){
		"send": func(c *mpi.Comm, peer int, a, b []int) {
			q := mpi.Isend(c, a, peer, 0)
			_, _ = mpi.Recv(c, b, peer, 0)
			a[1] = 1
			wait(q)
		},
		"posted": func(c *mpi.Comm, peer int, a, b []int) {
			q, other := c.Irecv(column(a), peer, 0), mpi.Irecv(c, b, peer, 1)
			sink = a[2]
			_ = c.Barrier()
			wait(q, other, mpi.Isend(c, []int{1, 2}, peer, 0), mpi.Isend(c, []int{1}, peer, 1))
		},
		"arrived": func(c *mpi.Comm, peer int, a, b []int) {
			q := first(mpi.RecvInit(c, a, peer, 0)).Start()
			_ = mpi.Send(c, b, peer, 0)
			_, _ = mpi.Sendrecv(c, []int{}, peer, 1, []int{}, peer, 1)
			sink = a[0]
			wait(q)
		},
		"collective": func(c *mpi.Comm, _ int, a, b []int) {
			q := mpi.Iallreduce(c, a, b, mpi.Sum)
			sink = b[0]
			wait(q)
		},
		"legal": func(c *mpi.Comm, peer int, a, b []int) {
			q, one, two := c.Irecv(column(b), peer, 0), mpi.Isend(c, a[:2], peer, 0), mpi.Isend(c, a, peer, 1)
			b[1] = a[0]
			<-q.Done()
			b[0]++
			wait(q, one, two)
			wait(mpi.Irecv(c, a, peer, 1))
			q = mpi.Iallreduce(c, a, b, mpi.Sum)
			sink = a[0]
			wait(q)
			a[0] = b[0]
		},
	} {
		t.Run(name, func(t *testing.T) {
			mpitest.Run(t, 2, func(_ *testing.T, world *mpi.Comm) {
				mistake(world, 1-world.Rank(), make([]int, 4), make([]int, 4))
			}, mpitest.Outcome(func(status int, output string) {
				assert.Equal(t, name != "legal", status != 0, output)
				assert.Equal(t, name != "legal", strings.Contains(output, "ownedByAPendingRequest"), output)
			}))
		})
	}
}
