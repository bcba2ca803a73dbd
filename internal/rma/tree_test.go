package rma

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTreeAgreesWithAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tr tree
		var list []*region
		at := rapid.IntRange(0, 60)
		after := func(at int) (int, *region) {
			if i := slices.IndexFunc(list, func(r *region) bool { return r.base+r.size > at }); i >= 0 {
				return i, list[i]
			}
			return len(list), nil
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(t *rapid.T) {
				r := &region{base: at.Draw(t, "base"), size: rapid.IntRange(1, 5).Draw(t, "size")}
				i, next := after(r.base)
				fits := next == nil || next.base >= r.base+r.size
				if require.Equal(t, fits, tr.insert(r)); fits {
					list = slices.Insert(list, i, r)
				}
			},
			"remove": func(t *rapid.T) {
				base := at.Draw(t, "base")
				if i, r := after(base); r != nil && r.base == base {
					require.Same(t, r, tr.remove(base))
					list = slices.Delete(list, i, i+1)
				} else {
					require.Nil(t, tr.remove(base))
				}
			},
			"": func(t *rapid.T) {
				probe := at.Draw(t, "probe")
				_, want := after(probe)
				require.Same(t, want, tr.after(probe))
				require.True(t, slices.Equal(list, tr.root.appendTo(nil)))
			},
		})
	})
}

func depth(r *region) int {
	if r == nil {
		return 0
	}
	return 1 + max(depth(r.below), depth(r.above))
}

// Every method takes one step for each level.
func TestTreeStaysShallowInAnyOrder(t *testing.T) {
	const n = 100_000
	shuffled := rand.New(rand.NewPCG(1, 2)).Perm(n)
	for _, order := range []func(int) int{
		func(i int) int { return i }, func(i int) int { return n - 1 - i }, func(i int) int { return shuffled[i] },
	} {
		var tr tree
		for i := range n {
			tr.insert(&region{base: order(i), size: 1})
		}
		require.Less(t, depth(tr.root), 100)
		for i := range n / 2 {
			tr.remove(order(2 * i))
		}
		require.Less(t, depth(tr.root), 100)
		require.Len(t, tr.root.appendTo(nil), n/2)
	}
}
