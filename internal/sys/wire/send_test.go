package wire

import (
	"bytes"
	"io"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestASendIsWholeAndRaisesNoSignal(t *testing.T) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	near, far := os.NewFile(uintptr(pair[0]), "near"), os.NewFile(uintptr(pair[1]), "far")
	defer near.Close()
	defer far.Close()

	sent := bytes.Repeat([]byte("more than the socket holds"), 1<<16)
	got := make(chan []byte)
	go func() {
		all, _ := io.ReadAll(far)
		got <- all
	}()
	n, err := Send(near, sent)
	require.NoError(t, err)
	require.Len(t, sent, n)
	require.NoError(t, unix.Shutdown(pair[0], unix.SHUT_WR))
	require.True(t, bytes.Equal(sent, <-got))

	// A blocked signal stays pending, where it can be seen.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var pipe, before unix.Sigset_t
	pipe.Val[0] = 1 << (unix.SIGPIPE - 1)
	require.NoError(t, unix.PthreadSigmask(unix.SIG_BLOCK, &pipe, &before))
	_, err = Send(near, sent)
	status, _ := os.ReadFile("/proc/thread-self/status")
	require.NoError(t, unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil))
	assert.ErrorIs(t, err, unix.EPIPE)
	assert.Regexp(t, `SigPnd:\s+0+\n`, string(status))
}
