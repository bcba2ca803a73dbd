package fdpass

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// serve offers a new file under the id 7.
func serve(t *testing.T) (*Server, os.FileInfo) {
	file, err := os.CreateTemp(t.TempDir(), "")
	require.NoError(t, err)
	info, err := file.Stat()
	require.NoError(t, err)
	s := NewServer()
	require.NoError(t, s.Offer(7, file))
	t.Cleanup(func() { s.Close(); file.Close() })
	return s, info
}

// connect opens a connection that skips the client's own checks.
func connect(t *testing.T, address string) int {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	t.Cleanup(func() { unix.Close(fd) })
	require.NoError(t, retry(func() error { return unix.Connect(fd, socketName(address)) }))
	return fd
}

func TestManyClientsBesideASilentOne(t *testing.T) {
	s, want := serve(t)
	connect(t, s.Address())
	var group sync.WaitGroup
	for range 50 {
		group.Go(func() {
			if file, err := Fetch(s.Address(), 7); assert.NoError(t, err) {
				defer file.Close()
				got, err := file.Stat()
				assert.True(t, err == nil && os.SameFile(want, got))
			}
		})
	}
	group.Wait()
}

func TestRefusals(t *testing.T) {
	s, _ := serve(t)
	_, err := Fetch(s.Address(), 8)
	require.ErrorIs(t, err, ErrNotOffered)
	_, err = Fetch(s.Address()[:nameLength]+strings.Repeat("A", secretLength), 7)
	require.ErrorContains(t, err, "refused the request")
	s.Withdraw(7)
	_, err = Fetch(s.Address(), 7)
	require.ErrorIs(t, err, ErrNotOffered)
	s.Close()
	_, err = Fetch(s.Address(), 7)
	require.ErrorContains(t, err, "its owner")
	require.NotErrorIs(t, err, ErrNotOffered)
}

func TestAnotherUserIsRefused(t *testing.T) {
	address := testenv.Role()
	if address == "" {
		testenv.Root(t, "act as another user")
		s, _ := serve(t)
		testenv.Rerun(t, s.Address(), nil).Wait()
		return
	}
	require.NoError(t, unix.Setreuid(-1, 12345))
	defer func() { require.NoError(t, unix.Setreuid(-1, 0)) }()
	_, err := Fetch(address, 7)
	require.ErrorContains(t, err, "another user (uid 0)")

	fd := connect(t, address)
	_ = unix.Sendmsg(fd, []byte(address[nameLength:]+"\x07\x00\x00\x00\x00\x00\x00\x00"), nil, nil, unix.MSG_NOSIGNAL) // the server may have hung up
	_, err = receive(fd)
	require.Regexp(t, "hung up|refused", err)
}

// Running out of descriptors must not look like a withdrawn offer, on which a
// client would drop a mapping that it still uses.
func TestClientOutOfDescriptors(t *testing.T) {
	address := testenv.Role()
	if address == "" {
		s, _ := serve(t)
		testenv.Rerun(t, s.Address(), nil).Wait()
		return
	}
	next, err := unix.Dup(0)
	require.NoError(t, err)
	require.NoError(t, unix.Close(next))
	var limit unix.Rlimit
	require.NoError(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &limit))
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: uint64(next + 1), Max: limit.Max}))
	_, err = Fetch(address, 7)
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &limit))
	require.ErrorContains(t, err, "ulimit -n")
}
