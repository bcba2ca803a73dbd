package launch

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

func TestLinesStayWholeHoweverTheyAreCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const ranks = 3
		var out strings.Builder
		m := newMerger(Output{Stdout: &out, Prefix: RankTag}, nil)
		_, err := m.prepare([]origin{{rank: 0}, {rank: 1}, {rank: 2}})
		require.NoError(t, err)
		var wrote, shown [ranks]string
		for range rapid.IntRange(0, 20).Draw(t, "pieces") {
			rank, piece := rapid.IntRange(0, ranks-1).Draw(t, "rank"), rapid.StringMatching(`[ab\n\r\x00]{1,5}`).Draw(t, "piece")
			wrote[rank] += piece
			m.write(origin{rank: rank}, node.Stdout, []byte(piece))
		}
		for rank := range ranks {
			m.write(origin{rank: rank}, node.Stdout, nil)
		}
		for line := range strings.Lines(out.String()) {
			shown[line[1]-'0'] += line[len("[0] "):]
		}
		for rank := range ranks {
			require.Equal(t, strings.TrimSuffix(wrote[rank], "\n"), strings.TrimSuffix(shown[rank], "\n"))
		}
	})
}

type chanWriter chan string

func (c chanWriter) Write(b []byte) (int, error) {
	c <- string(b)
	return len(b), nil
}

func TestAPromptShowsOnATerminal(t *testing.T) {
	out := make(chanWriter, 2)
	m := newMerger(Output{Stdout: out, Interactive: true}, nil)
	_, err := m.prepare(make([]origin, 2))
	require.NoError(t, err)
	m.write(origin{rank: 0}, node.Stdout, []byte("n? "))
	assert.Equal(t, "n? ", <-out)
	m.write(origin{rank: 1}, node.Stdout, []byte("other\n"))
	assert.Equal(t, "\nother\n", <-out)
}

func TestRawOutputIsNeitherHeldNorParted(t *testing.T) {
	var out strings.Builder
	m := newMerger(Output{Stdout: &out, Raw: true}, nil)
	_, err := m.prepare(make([]origin, 2))
	require.NoError(t, err)
	m.write(origin{rank: 0}, node.Stdout, []byte("a"))
	m.write(origin{rank: 1}, node.Stdout, []byte("b"))
	assert.Equal(t, "ab", out.String())
}
