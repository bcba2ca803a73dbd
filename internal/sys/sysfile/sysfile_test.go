package sysfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	_, err := Read(name)
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = Read("/dev/zero")
	require.ErrorIs(t, err, ErrTooLarge)
	for _, size := range []int{0, 1, 2047, 2048, 2049, 100_000} {
		want := strings.Repeat("abcdefg", size)[:size]
		require.NoError(t, os.WriteFile(name, []byte(want), 0o600))
		got, err := Read(name)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestField(t *testing.T) {
	const text = "Node 0 MemTotal:   12 kB\ninactive_file 3\nactive_file\t4\nEmpty:\nLast: 5"
	for key, want := range map[string]string{"MemTotal:": "12", "\nactive_file": "4", "Empty:": "", "Last:": "5", "Absent:": ""} {
		require.Equal(t, want, Field(text, key), key)
	}
}
