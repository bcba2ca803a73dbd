package nodemap

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAMapAgreesWithItsTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var given, seen, want []int
		for range rapid.IntRange(1, 4).Draw(t, "runs") {
			first, nodes, width := rapid.IntRange(0, 4).Draw(t, "first"), rapid.IntRange(1, 4).Draw(t, "nodes"), rapid.IntRange(1, 3).Draw(t, "width")
			for i := range rapid.IntRange(1, 20).Draw(t, "ranks") {
				given = append(given, first+i/width%nodes)
			}
		}
		m := Of(given)
		for rank, name := range given {
			if !slices.Contains(seen, name) {
				seen = append(seen, name)
			}
			want = append(want, slices.Index(seen, name))
			require.Equal(t, want[rank], m.Node(rank))
		}
		require.Equal(t, want, m.Table())
		require.Equal(t, []int{len(want), len(seen)}, []int{m.Len(), m.Count()})
		require.Equal(t, slices.IsSorted(want), m.Ordered())
		for node := range len(seen) + 1 {
			var ranks []int
			for rank := range want {
				if want[rank] == node {
					ranks = append(ranks, rank)
				}
			}
			require.Equal(t, ranks, slices.Collect(m.Ranks(node)))
			require.Equal(t, slices.Index(want, node), m.First(node))
		}
	})
}

func TestUsualPlacementsTakeOneRun(t *testing.T) {
	for _, width := range []int{1, 8, 64} {
		nodes := make([]int, 64_000)
		for rank := range nodes {
			nodes[rank] = rank / width % 1000
		}
		require.Len(t, Of(nodes).runs, 1)
	}
}
