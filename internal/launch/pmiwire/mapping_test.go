package pmiwire

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

func TestParseMapping(t *testing.T) {
	for text, want := range map[string][]int{
		"(vector,(0,2,2))":                   {0, 0, 1, 1},
		"(vector,(0,2,1))":                   {0, 1, 0, 1, 0},
		"(vector,(0,4,4))":                   {0, 0, 0, 0, 1},
		"(vector,(0,1,2),(1,2,1))":           {0, 0, 1, 2},
		"(vector,(1,3,1),0)":                 {1, 2, 3, 0},
		"(vector,[(0,3,1)]x2,7)":             {0, 1, 2, 0, 1, 2, 7},
		"(vector,[[0,1]x2,2]x2)":             {0, 1, 0, 1, 2, 0},
		"(vector,(0,4000000000,4000000000))": {0, 0},
	} {
		got, ok := ParseMapping(text, len(want))
		assert.True(t, ok, text)
		assert.Equal(t, nodemap.Of(want), got, text)
	}
	for _, text := range []string{"", "(vector,)", "(vector,(0,0,0))", "(vector,(0,1))", "(vector,(0,1,1)", "(vector,[0]x)", "(vector,-1)", "(vector,0)x"} {
		_, ok := ParseMapping(text, 4)
		assert.False(t, ok, text)
	}
}

func TestMappingsSurviveFormatting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 20).Draw(t, "nodes")
		got, _ := ParseMapping(FormatMapping(nodes), len(nodes))
		require.Equal(t, nodemap.Of(nodes), got)
	})
	assert.Equal(t, "(vector,(0,3,2))", FormatMapping([]int{0, 0, 1, 1, 2, 2}))
}

func FuzzParseMapping(f *testing.F) {
	f.Add("(vector,(0,4,2),(7,1,1))", uint8(9))
	f.Add("(vector,[0,[1,2]x999999999]x3,5)", uint8(200))
	f.Fuzz(func(t *testing.T, text string, ranks uint8) {
		size := int(ranks) + 1
		if nodes, ok := ParseMapping(text, size); ok {
			require.Equal(t, size, nodes.Len())
			again, _ := ParseMapping(FormatMapping(nodes.Table()), size)
			require.Equal(t, nodes, again)
		}
	})
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	for depth, want := range map[int]bool{maxNesting: true, maxNesting + 1: false, MaxLine / 4: false} {
		_, ok := ParseMapping("(vector,"+strings.Repeat("[", depth)+"0"+strings.Repeat("]x1", depth)+")", 2)
		require.Equal(t, want, ok, "depth %d", depth)
	}
}
