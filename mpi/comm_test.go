package mpi_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// made unwraps a constructor's result. A panic fails the rank, and names the line.
func made[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func upTo(n int) []int {
	ranks := make([]int, n)
	for i := range ranks {
		ranks[i] = i
	}
	return ranks
}

func worldRanks(g mpi.Group) []int { return made(g.Translate(upTo(g.Size()), mpi.World().Group())) }

// requireMembers checks c's group, and that a message reaches each rank that c can
// name. Those are the remote ones, if any are given.
func requireMembers(t *testing.T, c *mpi.Comm, members []int, remote ...int) {
	t.Helper()
	me := mpi.World().Rank()
	require.Equal(t, members, worldRanks(c.Group()))
	require.Equal(t, len(members), c.Size())
	require.Equal(t, slices.Index(members, me), c.Rank())
	require.Equal(t, remote != nil, c.IsInter())
	require.Equal(t, len(remote), c.RemoteSize())
	if remote == nil {
		remote = members
	}
	var requests []mpi.Request
	got := make([]int, len(remote))
	for rank := range remote {
		requests = append(requests, mpi.Irecv(c, got[rank:][:1], rank, 0), mpi.Isend(c, []int{me}, rank, 0))
	}
	require.NoError(t, mpi.WaitAll(requests...))
	require.Equal(t, remote, got)
}

func TestGroupAlgebra(t *testing.T) {
	mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
		all, none := world.Group(), mpi.Group{}
		a, b := made(all.Include(4, 1, 3)), made(all.Include(3, 0, 4, 5))
		assert.Equal(t, []int{4, 1, 3, 0, 5}, worldRanks(a.Union(b)))
		assert.Equal(t, []int{4, 3}, worldRanks(a.Intersection(b)))
		assert.Equal(t, []int{0, 5}, worldRanks(b.Difference(a)))
		assert.Equal(t, []int{0, 4}, worldRanks(made(b.Exclude(3, 0))))
		assert.Equal(t, []int{5, 3, 1, 0}, worldRanks(made(all.IncludeRanges(mpi.RankRange{First: 5, Stride: -2}, mpi.RankRange{Last: 3, Stride: 1 << 62}))))
		assert.Equal(t, []int{1, 3, 5}, worldRanks(made(all.ExcludeRanges(mpi.RankRange{Last: 5, Stride: 2}))))
		assert.Equal(t, []int{2, mpi.Undefined, mpi.ProcNull, 0}, made(a.Translate([]int{0, 1, mpi.ProcNull, 2}, b)))
		assert.Equal(t, []int{mpi.Undefined, 1, mpi.Undefined, 2, 0, mpi.Undefined}[world.Rank()], a.Rank())

		assert.Equal(t, mpi.Identical, a.Compare(a.Union(none)))
		assert.Equal(t, mpi.Identical, none.Compare(made(a.Include())))
		assert.Equal(t, mpi.Similar, a.Union(b).Compare(b.Union(a)))
		assert.Equal(t, mpi.Unequal, a.Compare(made(all.Include(4, 1, 2))))
		assert.Equal(t, mpi.Unequal, a.Compare(all))

		assert.ErrorIs(t, errOf(a.Include(3)), mpi.ErrRank)
		assert.ErrorIs(t, errOf(a.Exclude(1, 1)), mpi.ErrRank)
		assert.ErrorIs(t, errOf(a.Translate([]int{-1}, b)), mpi.ErrRank)
		assert.ErrorIs(t, errOf(a.IncludeRanges(mpi.RankRange{Last: 1 << 62, Stride: 1})), mpi.ErrRank)
		assert.ErrorIs(t, errOf(a.IncludeRanges(mpi.RankRange{Last: 2})), mpi.ErrArg)
		assert.ErrorIs(t, errOf(a.ExcludeRanges(mpi.RankRange{First: 2, Stride: 1})), mpi.ErrArg)
	})
}

func TestConstructors(t *testing.T) {
	for _, n := range []int{1, 2, 5, 8} {
		mpitest.Run(t, n, func(t *testing.T, world *mpi.Comm) {
			t.Run("Dup", checkDup)
			t.Run("Idup", checkIdup)
			t.Run("Split", checkSplit)
			t.Run("Create", checkCreate)
			t.Run("Free", checkFree)
			t.Run("Goroutines", checkConcurrentConstructors)
			t.Run("Refusals", checkConstructorRefusals)
		})
	}
}

func checkDup(t *testing.T) {
	world := mpi.World()
	dup := made(world.Dup())
	requireMembers(t, dup, upTo(world.Size()))
	assert.Equal(t, mpi.Identical, made(dup.Compare(dup)))
	assert.Equal(t, mpi.Congruent, made(dup.Compare(world)))

	assert.Equal(t, []string{"MPI_COMM_WORLD", "MPI_COMM_SELF", ""}, []string{world.Name(), mpi.Self().Name(), dup.Name()})
	require.NoError(t, dup.SetName("solver"))
	assert.Equal(t, "solver", dup.Name())

	// The same source and tag on each, received in the other order.
	comms := []*mpi.Comm{world, dup, made(dup.Dup()), made(world.Split(0, 0))}
	for i, c := range comms {
		require.NoError(t, mpi.Bsend(c, []int{i}, (c.Rank()+1)%c.Size(), 1))
	}
	for i, c := range slices.Backward(comms) {
		got := []int{-1}
		made(mpi.Recv(c, got, mpi.AnySource, mpi.AnyTag))
		assert.Equal(t, i, got[0])
	}
}

func checkIdup(t *testing.T) {
	world := mpi.World()
	last := world.Size() - 1
	// Rank 0 starts only after the last rank has, so Idup must not block.
	if world.Rank() == 0 && last != 0 {
		made(world.Recv(mpi.Buffer{}, last, 2))
	}
	dups, requests := make([]*mpi.Comm, 5), make([]mpi.Request, 5)
	for i := range dups {
		dups[i], requests[i] = world.Idup()
	}
	if world.Rank() == last && last != 0 {
		assert.ErrorIs(t, dups[0].Send(mpi.Buffer{}, 0, 0), mpi.ErrComm, "before it is complete")
		require.NoError(t, world.Send(mpi.Buffer{}, 0, 2))
	}
	overtaking := made(world.Split(0, 0))
	require.NoError(t, mpi.WaitAll(requests...))
	for _, c := range append(dups, overtaking) {
		requireMembers(t, c, upTo(world.Size()))
	}
}

func checkSplit(t *testing.T) {
	world := mpi.World()
	me := world.Rank()
	thirds := slices.DeleteFunc(upTo(world.Size()), func(rank int) bool { return rank%3 != me%3 })
	requireMembers(t, made(world.Split(me%3<<40, 7)), thirds)

	reversed := made(world.Split(0, -me))
	slices.Reverse(thirds)
	requireMembers(t, made(reversed.Split(me%3, 0)), thirds)
	if world.Size() > 1 {
		assert.Equal(t, mpi.Similar, made(reversed.Compare(world)))
		assert.Equal(t, mpi.Unequal, made(reversed.Compare(mpi.Self())))
	}

	if me == 0 {
		assert.Nil(t, made(world.Split(mpi.Undefined, 0)))
	} else {
		requireMembers(t, made(world.Split(1, 0)), upTo(world.Size())[1:])
	}
}

func checkCreate(t *testing.T) {
	world := mpi.World()
	me := world.Rank()
	mine := slices.DeleteFunc(upTo(world.Size()), func(rank int) bool { return rank%2 != me%2 })
	slices.Reverse(mine)
	g := made(world.Group().Include(mine...))
	requireMembers(t, made(world.Create(g)), mine)
	assert.Nil(t, made(world.Create(world.Group().Difference(g))))
	assert.Nil(t, made(world.CreateGroup(mpi.Group{}, 0)))

	wildcard := world.Irecv(mpi.Buffer{}, mpi.AnySource, mpi.AnyTag)
	if me%2 == 0 { // the odd ranks take no part
		requireMembers(t, made(world.CreateGroup(g, 3)), mine)
	}
	require.NoError(t, wildcard.Cancel())
	assert.True(t, made(wildcard.Wait()).Cancelled(), "a receive matched a constructor's message")
	require.NoError(t, world.Barrier())

	if world.Size() > 1 {
		assert.ErrorIs(t, errOf(mpi.Self().Create(world.Group())), mpi.ErrGroup)
		// Each names only itself and its successor.
		pair := made(world.Group().Include(me, (me+1)%world.Size()))
		assert.ErrorIs(t, errOf(world.Create(pair)), mpi.ErrGroup)
	}
}

func checkFree(t *testing.T) {
	c := made(mpi.World().Dup())
	next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
	out, in := slices.Repeat([]int{c.Rank()}, 1<<16), make([]int, 1<<16)
	requests := []mpi.Request{mpi.Irecv(c, in, previous, 0), mpi.Issend(c, out, next, 0)}
	child, pending := c.Idup()
	require.NoError(t, c.Free())
	require.NoError(t, mpi.WaitAll(append(requests, pending)...))
	assert.True(t, slices.Equal(slices.Repeat([]int{previous}, len(in)), in))
	requireMembers(t, child, upTo(child.Size()))

	for _, bad := range []*mpi.Comm{c, nil, {}} {
		assert.ErrorIs(t, bad.Free(), mpi.ErrComm)
		assert.ErrorIs(t, bad.Send(mpi.Buffer{}, 0, 0), mpi.ErrComm)
		assert.ErrorIs(t, bad.SetName(""), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.Dup()), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.Split(0, 0)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.SplitBy(mpi.SameNode, 0)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.Create(mpi.Group{})), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.CreateGroup(mpi.Group{}, 0)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.CreateIntercomm(0, child, 0, 0)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.Merge(false)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.CreateCart(nil, nil)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.CreateDistGraphAdjacent(mpi.Edges{}, mpi.Edges{})), mpi.ErrComm)
		assert.ErrorIs(t, errOf(bad.GraphNeighbors(0)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(child.Compare(bad)), mpi.ErrComm)
		_, request := bad.Idup()
		assert.ErrorIs(t, errOf(request.Wait()), mpi.ErrComm)
	}
	assert.ErrorIs(t, mpi.World().Free(), mpi.ErrComm)
	assert.ErrorIs(t, mpi.Self().Free(), mpi.ErrComm)
}

func checkConcurrentConstructors(t *testing.T) {
	world := mpi.World()
	var wg sync.WaitGroup
	for tag := range 4 {
		parent := made(world.Dup())
		wg.Go(func() {
			for range 10 {
				for _, c := range []*mpi.Comm{made(parent.Dup()), made(parent.Split(0, 0)), made(world.CreateGroup(world.Group(), tag))} {
					token := []int{tag}
					made(mpi.SendrecvReplace(c, token, (c.Rank()+1)%c.Size(), 0, mpi.AnySource, 0))
					assert.Equal(t, tag, token[0])
					assert.NoError(t, c.Free())
				}
				assert.NoError(t, made(mpi.Self().Dup()).Free())
			}
		})
	}
	wg.Wait()
}

func checkConstructorRefusals(t *testing.T) {
	world := mpi.World()
	if world.Rank() == 0 { // these leave no trace
		assert.ErrorIs(t, errOf(world.CreateGroup(world.Group(), mpi.AnyTag)), mpi.ErrTag)
		assert.ErrorIs(t, errOf(world.Merge(true)), mpi.ErrComm)
	}
	requireMembers(t, made(world.Dup()), upTo(world.Size()))
	// Every rank learns of what only the leader can see.
	assert.ErrorIs(t, errOf(world.CreateIntercomm(0, nil, 0, 0)), mpi.ErrComm)
	assert.ErrorIs(t, errOf(world.CreateIntercomm(0, world, world.Size()-1, 0)), mpi.ErrRank)
}

func TestOneBadArgumentFailsAConstructorOnAllRanks(t *testing.T) {
	for _, check := range []string{"false", "true"} {
		mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
			me := world.Rank()
			grid, half := made(world.CreateCart([]int{5}, nil)), made(world.Split(me%2, 0))
			inter := made(half.CreateIntercomm(0, world, 1-me%2, 0))
			for culprit := range 5 {
				bad := 0
				if me == culprit {
					bad = 1
				}
				refused := func(class, err error) {
					t.Helper()
					require.ErrorIs(t, err, class)
					require.Equal(t, bad == 0, strings.Contains(err.Error(), "a bad argument"), err)
				}
				refused(mpi.ErrArg, errOf(world.Split(-bad, 0)))
				refused(mpi.ErrArg, errOf(inter.Split(-bad, 0)))
				refused(mpi.ErrArg, errOf(world.SplitBy(mpi.SameNode-mpi.Locality(bad), 0)))
				refused(mpi.ErrGroup, errOf(inter.Create([]mpi.Group{half.Group(), world.Group()}[bad])))
				refused(mpi.ErrDims, errOf(world.CreateCart([]int{5 + bad}, nil)))
				refused(mpi.ErrDims, errOf(world.CreateCart([]int{5}, make([]bool, 1+bad))))
				refused(mpi.ErrDims, errOf(grid.CartSub(make([]bool, 1+bad))))
				refused(mpi.ErrArg, errOf(world.CreateGraph(make([][]int, 5+bad))))
				refused(mpi.ErrRank, errOf(world.CreateGraph([][]int{{bad}})))
				refused(mpi.ErrRank, errOf(world.CreateDistGraphAdjacent(mpi.Edges{}, mpi.Edges{Ranks: []int{4 + bad}})))
				refused(mpi.ErrArg, errOf(world.CreateDistGraph([]mpi.Edge{{Dest: me, Weight: -bad}}, true)))
				if culprit > 1 { // a leader that does not know itself cannot tell the other group
					refused(mpi.ErrRank, errOf(half.CreateIntercomm(-bad, world, 1-me%2, 0)))
				}
				requireMembers(t, made(world.CreateDistGraph([]mpi.Edge{{Dest: me}}, false)), upTo(5))
			}
			requireWorks(t, made(inter.Merge(me%2 == 0)))
		}, mpitest.Set("check", check))
	}
}

func TestConstructorsAreCollectives(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			assert.ErrorIs(t, errOf(world.Dup()), mpi.ErrNotSame)
			// Rank 1 waits, so one of two calls at once is still under way.
			results := make(chan error)
			for range 2 {
				go func() { results <- errOf(world.Split(0, 0)) }()
			}
			assert.ErrorIs(t, <-results, mpi.ErrComm)
			require.NoError(t, world.Send(mpi.Buffer{}, 1, 0))
			assert.NoError(t, <-results)
		} else {
			assert.ErrorIs(t, world.Barrier(), mpi.ErrNotSame)
			made(world.Recv(mpi.Buffer{}, 0, 0))
			made(world.Split(0, 0))
		}
		requireMembers(t, made(world.Dup()), upTo(2))
		t.Run("Idup", checkIdup)
		t.Run("Free", checkFree)
	}, mpitest.Set("check", "true"))
}

func TestSplitByLocality(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		node := []int{me%2 + 2, me % 2}
		requireMembers(t, made(world.SplitBy(mpi.SameNode, -me)), node)

		machine := made(binding.Discover())
		cpu := binding.NewCPUSet(slices.Collect(machine.CPUs().All())[0])
		kinds := []binding.Kind{binding.Package, binding.NUMANode, binding.L3Cache}
		for _, cpus := range []binding.CPUSet{machine.CPUs(), cpu} {
			require.NoError(t, binding.BindProcess(cpus))
			for i, where := range []mpi.Locality{mpi.SamePackage, mpi.SameNUMANode, mpi.SameL3Cache} {
				if c := made(world.SplitBy(where, -me)); machine.Enclosing(kinds[i], cpus) == nil {
					assert.Nil(t, c)
				} else {
					requireMembers(t, c, node)
				}
			}
		}
	}, mpitest.Nodes(0, 1))
}

func TestIntercommunicators(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		odd := me%2 == 1
		ours, theirs := []int{4, 2, 0}, []int{3, 1}
		if odd {
			ours, theirs = theirs, ours
		}
		half := made(world.Split(me%2, -me))
		inter := made(half.CreateIntercomm(1, world, theirs[1], 9))
		requireMembers(t, inter, ours, theirs...)
		assert.Equal(t, theirs, worldRanks(inter.RemoteGroup()))
		assert.Equal(t, mpi.Unequal, made(inter.Compare(half)))

		dup, request := inter.Idup()
		made(request.Wait())
		requireMembers(t, made(dup.Dup()), ours, theirs...)
		assert.Equal(t, mpi.Congruent, made(dup.Compare(inter)))
		requireMembers(t, made(half.CreateIntercomm(0, inter, 0, 9)), ours, theirs...)

		requireMembers(t, made(inter.Merge(odd)), []int{4, 2, 0, 3, 1})
		requireMembers(t, made(inter.Merge(!odd)), []int{3, 1, 4, 2, 0})
		requireMembers(t, made(inter.Merge(true)), []int{3, 1, 4, 2, 0})
		assert.ErrorIs(t, errOf(inter.Merge(me == 0)), mpi.ErrNotSame)

		assert.Equal(t, mpi.Similar, made(made(inter.Split(0, me)).Compare(inter)))
		if pair := made(inter.Split(me/2, 0)); me == 4 {
			assert.Nil(t, pair)
		} else {
			requireMembers(t, pair, []int{me}, me^1)
		}
		if firsts := made(inter.Create(made(inter.Group().Include(0)))); me == ours[0] {
			requireMembers(t, firsts, ours[:1], theirs[0])
		} else {
			assert.Nil(t, firsts)
		}
		assert.ErrorIs(t, errOf(inter.CreateCart([]int{2}, nil)), mpi.ErrComm)
		assert.ErrorIs(t, errOf(inter.CreateGroup(inter.Group(), 0)), mpi.ErrComm)
	})
}
