package pmi

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAnAbortWaitsUntilTheLastOutputIsRead(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	fd := int(w.Fd())
	_, err = w.WriteString("last words")
	require.NoError(t, err)

	awaitRead(time.Millisecond, fd) // A reader that never comes does not hold the abort up.
	require.Equal(t, 10, unread(fd))

	time.AfterFunc(10*time.Millisecond, func() { _, _ = r.Read(make([]byte, 10)) })
	awaitRead(time.Minute, fd)
	require.Zero(t, unread(fd))
}
