package pmiwire

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzSpawn(f *testing.F) {
	f.Add("a b=\n\xff", Spawn{Commands: []Command{{Path: "x", Ranks: 2}}}.Encode())
	f.Fuzz(func(t *testing.T, text, noise string) {
		want := Spawn{Commands: []Command{{Path: text, Args: []string{text, ""}, Ranks: 1}}, Environ: []string{text}, Values: map[string]string{"key": text}}
		got, err := DecodeSpawn(Parse("value=" + want.Encode())["value"])
		require.NoError(t, err)
		require.Equal(t, want, got)
		_, _ = DecodeSpawn(noise)
	})
}
