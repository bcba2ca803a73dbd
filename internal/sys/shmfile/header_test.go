package shmfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// A header that is accepted never sends its reader past the user's bytes.
func FuzzReadHeader(f *testing.F) {
	padding := string(make([]byte, HeaderSize-17))
	f.Add([]byte("data" + magic + "\x01\x00\x00\x00\x01\x00\x00\x00\x04" + padding))
	f.Add([]byte("data" + magic + "\x01\x00\x00\x00\x00\x00\x00\x00\x05" + padding))
	f.Add([]byte(magic))
	file, err := os.Create(filepath.Join(f.TempDir(), "segment"))
	require.NoError(f, err)
	defer file.Close()
	f.Fuzz(func(t *testing.T, content []byte) {
		_, err := file.WriteAt(content, 0)
		require.NoError(t, err)
		require.NoError(t, file.Truncate(int64(len(content))))
		if header, err := ReadHeader(file); err == nil {
			room := len(content) - HeaderSize
			require.True(t, header.Size >= 0 && header.Size <= room, "%d of %d bytes", header.Size, room)
			require.Equal(t, magic, string(content[room:][:len(magic)]))
		}
	})
}
