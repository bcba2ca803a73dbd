package pmiwire

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Only the text varies. gob trusts the lengths in its input, so noise could make it
// take any time or memory; the launcher gets requests only from its own ranks.
func FuzzSpawn(f *testing.F) {
	f.Add("a b=\n\xff")
	f.Fuzz(func(t *testing.T, text string) {
		want := Spawn{Commands: []Command{{Path: text, Args: []string{text, ""}, Ranks: 1}}, Environ: []string{text}, Values: map[string]string{"key": text}}
		got, err := DecodeSpawn(Parse("value=" + want.Encode())["value"])
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestAMalformedSpawnIsRefused(t *testing.T) {
	word := Spawn{Commands: []Command{{Path: "x", Ranks: 2}}, Values: map[string]string{"a": "b"}}.Encode()
	for cut := range len(word) {
		for _, end := range []string{"", "no hex"} {
			_, err := DecodeSpawn(word[:cut] + end)
			require.Error(t, err)
		}
	}
}
