package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

type document struct {
	Title    string
	Counts   map[string]int
	Rows     [][]float64
	Appendix *document
	Extra    any
}

// documentOf is nil for rank 1, and grows with the rank until it is a large message.
func documentOf(rank int) *document {
	if rank == 1 {
		return nil
	}
	return &document{
		Title:    strings.Repeat("é\x00", rank*rank*10_000),
		Counts:   map[string]int{"rank": rank},
		Rows:     [][]float64{{1}, {2, 3}},
		Appendix: &document{Extra: "text"},
	}
}

func documentsOf(ranks ...int) (all []*document) {
	for _, rank := range ranks {
		all = append(all, documentOf(rank))
	}
	return all
}

var unencodable = &document{Extra: func() {}}

func recvValue[T any](c *mpi.Comm, source int) (T, error) {
	value, _, err := mpi.RecvValue[T](context.Background(), c, source, 0)
	return value, err
}

func TestSendValue(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		me, next, previous := world.Rank(), (world.Rank()+1)%3, (world.Rank()+2)%3
		doc := documentOf(me)
		request := mpi.IsendValue(world, doc, next, 5)
		if doc != nil {
			clear(doc.Counts)
		}
		got, status, err := mpi.RecvValue[*document](t.Context(), world, mpi.AnySource, 5)
		require.NoError(t, err)
		assert.Equal(t, documentOf(previous), got)
		assert.Equal(t, []int{previous, 5}, []int{status.Source, status.Tag})
		made(request.Wait())

		assert.ErrorIs(t, mpi.SendValue(world, unencodable, next, 0), mpi.ErrType)
		assert.ErrorIs(t, errOf(mpi.AllgatherValues(world, new(*document))), mpi.ErrType)
		assert.ErrorIs(t, errOf(mpi.IsendValue(world, make(chan int), next, 0).Wait()), mpi.ErrType)
		assert.ErrorIs(t, mpi.SendValue(world, "", 3, 0), mpi.ErrRank)
		require.NoError(t, mpi.WaitAll(
			mpi.IsendValue(world, "no number", next, 0), mpi.Isend(world, []byte{3, 200, 1}, next, 0), mpi.IsendValue(world, "", next, 0),
			mpi.IsendValue(world, new(0), next, 0), mpi.IsendValue[any](world, nil, next, 0), mpi.IsendValue[any](world, 2.5, next, 0)))
		assert.ErrorIs(t, errOf(recvValue[int](world, previous)), mpi.ErrType)
		assert.ErrorIs(t, errOf(recvValue[string](world, previous)), mpi.ErrType)
		assert.Empty(t, made(recvValue[string](world, previous)))
		assert.Equal(t, new(0), made(recvValue[*int](world, previous)))
		assert.Nil(t, made(recvValue[any](world, previous)))
		assert.Equal(t, 2.5, made(recvValue[any](world, previous)))
		assert.Nil(t, made(recvValue[map[int]int](world, mpi.ProcNull)))

		ended, cancel := context.WithCancel(t.Context())
		cancel()
		_, _, err = mpi.RecvValue[int](ended, world, previous, 0)
		assert.ErrorIs(t, err, context.Canceled)
	})
}

func TestValueCollectives(t *testing.T) {
	for _, n := range []int{1, 2, 4} {
		mpitest.Run(t, n, func(t *testing.T, world *mpi.Comm) {
			me := world.Rank()
			mine, all := documentOf(me), documentsOf(upTo(n)...)
			for root := range n {
				// The last rank, or the root, has a value that cannot be encoded.
				bad := mine
				if me == n-1 {
					bad = unencodable
				}
				assert.ErrorIs(t, errOf(mpi.BcastValue(world, unencodable, root)), mpi.ErrType)
				assert.ErrorIs(t, errOf(mpi.AllgatherValues(world, bad)), mpi.ErrType)
				assert.ErrorIs(t, errOf(mpi.ScatterValues(world, append(documentsOf(upTo(n-1)...), unencodable), root)), mpi.ErrType)
				assert.ErrorIs(t, errOf(mpi.ScatterValues(world, all[1:], root)), mpi.ErrCount)
				assert.ErrorIs(t, errOf(mpi.GatherValues(world, bad, root)), mpi.ErrType)

				assert.Equal(t, all[root], made(mpi.BcastValue(world, mine, root)))
				assert.Equal(t, all, made(mpi.AllgatherValues(world, mine)))
				var roots []*document
				if me == root {
					roots = all
				}
				assert.Equal(t, roots, made(mpi.GatherValues(world, mine, root)))
				assert.Equal(t, mine, made(mpi.ScatterValues(world, roots, root)))
			}
			assert.ErrorIs(t, errOf(mpi.BcastValue(world, "", n)), mpi.ErrRoot)
			assert.ErrorIs(t, errOf(mpi.AllgatherValues(nil, "")), mpi.ErrComm)
		})
	}
}

func TestValuesArriveWholeOrNotAtAll(t *testing.T) {
	type (
		report struct {
			Retries *int
			Skipped []string
			Err     error
			When    time.Time
			Next    *report
			cache   int
		}
		low  struct{ ID, Low int }
		high struct{ ID, High int }
	)
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		whole := report{Retries: new(0), Skipped: []string{}, Err: errors.New("no mesh"), When: time.Unix(7, 0).UTC()}
		assert.Equal(t, whole, made(mpi.BcastValue(world, onRank1(world, whole, report{cache: 1}), 1)))

		failsBy := func(field string, err error) {
			assert.ErrorIs(t, err, mpi.ErrType)
			assert.ErrorContains(t, err, field)
		}
		cycle := new(report)
		cycle.Next = cycle
		failsBy(".cache", errOf(mpi.BcastValue(world, report{cache: 1}, 2)))
		failsBy(".Next", errOf(mpi.GatherValues(world, onRank1(world, cycle, nil), 0)))
		if world.Rank() == 1 {
			failsBy("High", errOf(mpi.BcastValue(world, high{}, 0)))
		} else {
			failsBy("High", errOf(mpi.BcastValue(world, low{1, 2}, 0)))
		}
		require.NoError(t, mpi.WaitAll(mpi.IsendValue(mpi.Self(), low{1, 2}, 0, 0), mpi.Isend(mpi.Self(), []byte{}, 0, 0)))
		failsBy("Low", errOf(recvValue[high](mpi.Self(), 0)))
		failsBy("no serialized value", errOf(recvValue[high](mpi.Self(), 0)))
	})
}

func TestValueCollectivesBetweenGroups(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		inter := made(made(world.Split(me%2, 0)).CreateIntercomm(0, world, 1-me%2, 0))
		mine, evens := documentOf(me), documentsOf(0, 2, 4)
		assert.Equal(t, documentsOf(worldRanks(inter.RemoteGroup())...), made(mpi.AllgatherValues(inter, mine)))

		root := []int{1, mpi.ProcNull, 1, mpi.Root, 1}[me]
		for culprit := range 3 {
			bad := map[int]*document{2 * culprit: unencodable}[me]
			assert.ErrorContains(t, errOf(mpi.GatherValues(inter, bad, root)), "value.Extra")
		}
		spread := made(mpi.BcastValue(inter, mine, root))
		gathered := made(mpi.GatherValues(inter, mine, root))
		scattered := made(mpi.ScatterValues(inter, evens, root))
		switch root {
		case mpi.Root:
			assert.Equal(t, evens, gathered)
		case 1:
			assert.Equal(t, documentOf(3), spread)
			assert.Equal(t, mine, scattered)
		}
	}, mpitest.Set("check", "true")) // ranks that get nothing must still keep in step
}

func ExampleBcastValue() {
	world := exampleWorld()
	var settings map[string]string
	if world.Rank() == 0 {
		settings = map[string]string{"mesh": "wing.msh"}
	}
	settings, err := mpi.BcastValue(world, settings, 0)
	check(err)
	fmt.Println(settings["mesh"])
	// Output: wing.msh
}

func ExampleGatherValues() {
	world := exampleWorld()
	lines, err := mpi.GatherValues(world, fmt.Sprint("hello from rank ", world.Rank()), 0)
	check(err)
	for _, line := range lines { // none, except on the root
		fmt.Println(line)
	}
	// Output: hello from rank 0
}
