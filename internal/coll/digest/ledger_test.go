package digest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ledgerOf enters a reduction for each root, as a channel does.
func ledgerOf(roots ...int) *Ledger {
	l := new(Ledger)
	for i, root := range roots {
		if i > 0 && root == roots[i-1] {
			l.Repeat()
		} else {
			l.Enter(rootedAt(root))
		}
	}
	return l
}

// firsts returns where the runs of a window begin.
func firsts(l *Ledger, room int, upTo uint64) (numbers []uint64) {
	for _, run := range l.Window(make([]Run, room), upTo) {
		numbers = append(numbers, run.First)
	}
	return numbers
}

func TestWindow(t *testing.T) {
	assert.Empty(t, firsts(new(Ledger), 4, 1))
	l := ledgerOf(0, 0, 0, 1, 2, 2)
	assert.EqualValues(t, 6, l.Count())
	assert.Equal(t, []uint64{5, 4, 1}, firsts(l, 4, 6))
	assert.Equal(t, []uint64{5, 4}, firsts(l, 2, 6))
	assert.Equal(t, []uint64{4, 1}, firsts(l, 4, 4))
	assert.Equal(t, []uint64{1}, firsts(l, 4, 3))
	assert.Empty(t, firsts(l, 4, 0))
}

func TestLedgerKeepsItsLatestRuns(t *testing.T) {
	const calls = 2*maxRuns + 3
	var l Ledger
	for i := range calls {
		l.Enter(rootedAt(i + 1))
	}
	runs := l.Window(make([]Run, calls), calls)
	require.Len(t, runs, maxRuns)
	for i, run := range runs {
		require.EqualValues(t, calls-i, run.First)
		require.EqualValues(t, run.First, run.Root)
	}
	assert.Empty(t, firsts(&l, 1, calls-maxRuns))

	hash := l.Hash()
	l.Forget(3)
	assert.Equal(t, []uint64{calls, calls - 1, calls - 2}, firsts(&l, 8, calls))
	assert.Equal(t, hash, l.Hash())
}

// One rank may find a plan in its cache where another makes a new one.
func TestRepeatIsLikeEnter(t *testing.T) {
	repeated, entered := ledgerOf(0, 1, 1), ledgerOf(0, 1)
	entered.Enter(rootedAt(1))
	number, d := repeated.Repeat()
	otherNumber, other := entered.Enter(rootedAt(1))
	assert.Equal(t, number, otherNumber)
	assert.Equal(t, d, other)
	assert.Equal(t, repeated.Hash(), entered.Hash())
}

func TestHashTellsHistoriesApart(t *testing.T) {
	seen := map[uint64][]int{}
	for _, roots := range [][]int{{}, {0}, {1}, {0, 0}, {0, 1}, {1, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}, {1, 0, 0}} {
		hash := ledgerOf(roots...).Hash()
		require.NotContains(t, seen, hash, "%v", roots)
		seen[hash] = roots
	}
}

func TestAnEarlierDifferenceShowsUntilExcused(t *testing.T) {
	ours, theirs := ledgerOf(0, 2), ledgerOf(1, 2)
	_, a := ours.Repeat()
	_, b := theirs.Repeat()
	assert.False(t, a.SameCall(b))

	theirs.Excuse()
	assert.True(t, theirs.Excused())
	_, b = theirs.Repeat()
	assert.True(t, a.SameCall(b) && b.SameCall(a))
	_, b = theirs.Enter(rootedAt(3))
	assert.False(t, a.SameCall(b), "the call itself still counts")
	_, a = ours.Enter(rootedAt(3))
	assert.True(t, a.SameCall(b))
}

func TestFirstMismatchIsThatOfThePlainLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		ours := make([]int, 1+random.IntN(12))
		for i := range ours {
			ours[i] = random.IntN(2)
		}
		theirs := slices.Clone(ours)
		for range random.IntN(3) {
			theirs[random.IntN(len(theirs))] = random.IntN(3)
		}
		upTo := 1 + random.IntN(len(ours))
		want, difference := upTo, None
		for i := range upTo {
			if ours[i] != theirs[i] {
				want, difference = i+1, InRoot
				break
			}
		}
		window := func(roots []int) []Run { return ledgerOf(roots...).Window(make([]Run, len(roots)), uint64(upTo)) }
		m := FirstMismatch(window(ours), window(theirs), uint64(upTo))
		require.Equal(t,
			Mismatch{uint64(want), &rootedAt(ours[want-1]).Summary, &rootedAt(theirs[want-1]).Summary, difference}, m,
			"%v and %v up to %d", ours, theirs, upTo)
	}
}

func TestFirstMismatchOfShortWindows(t *testing.T) {
	ours, theirs := ledgerOf(0, 1, 2).Window(make([]Run, 3), 3), ledgerOf(3, 4, 2).Window(make([]Run, 2), 3)
	assert.EqualValues(t, 2, FirstMismatch(ours, theirs, 3).Number, "the first that both reach")
	assert.Zero(t, FirstMismatch(ours, nil, 3))
}
