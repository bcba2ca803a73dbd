package wire

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var loopback = []netip.Addr{netip.MustParseAddr("127.0.0.1")}

func member(id uint64) Identity {
	return Identity{Secret: []byte("the secret of this job"), Purpose: "test", ID: id}
}

func listen(t *testing.T, self Identity) *Listener {
	t.Helper()
	l, err := Listen(self, loopback, PortRange{})
	require.NoError(t, err)
	t.Cleanup(l.Close)
	return l
}

// mute returns the address of a port that takes connections and says nothing.
func mute(t *testing.T) netip.AddrPort {
	t.Helper()
	socket, at, err := listenInRange(loopback[0], PortRange{})
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	return at
}

func stray(t *testing.T, l *Listener) *net.TCPConn {
	t.Helper()
	conn, err := connectTCP(t.Context(), l.Addrs()[0])
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

// exchange checks that the next connection that l accepts is the one that d dials.
func exchange(t *testing.T, d Dialer, l *Listener, addrs []netip.AddrPort) {
	t.Helper()
	out, err := d.Dial(t.Context(), l.self.ID, addrs)
	require.NoError(t, err)
	_, err = out.Write([]byte{31})
	require.NoError(t, err)
	out.Close()
	in, peer, err := l.Accept()
	require.NoError(t, err)
	defer in.Close()
	assert.Equal(t, d.ID, peer)
	got, err := io.ReadAll(in)
	require.NoError(t, err)
	assert.Equal(t, []byte{31}, got)
}

func TestHandshakeIsBoundToSecretPurposeAndListener(t *testing.T) {
	l := listen(t, member(1))
	otherJob, otherPurpose := member(0), member(0)
	otherJob.Secret = []byte("another")
	otherPurpose.Purpose = "another"
	for name, try := range map[string]struct {
		self Identity
		peer uint64
	}{"secret": {otherJob, 1}, "purpose": {otherPurpose, 1}, "listener": {member(0), 2}} {
		_, err := Dialer{Identity: try.self}.Dial(t.Context(), try.peer, l.Addrs())
		assert.ErrorIs(t, err, ErrRefused, name)
	}
	exchange(t, Dialer{Identity: member(7)}, l, l.Addrs())
}

type duplex struct {
	net.Conn
	in  io.Reader
	out io.Writer
}

func (d duplex) Read(p []byte) (int, error)  { return d.in.Read(p) }
func (d duplex) Write(p []byte) (int, error) { return d.out.Write(p) }

func greeted(conn net.Conn, self Identity) error {
	_, err := greet(conn, self, terms{}, 1)
	return err
}

func TestRecordedHandshakeIsUseless(t *testing.T) {
	var heard, said bytes.Buffer
	conn := stray(t, listen(t, member(1)))
	require.NoError(t, greeted(duplex{in: io.TeeReader(conn, &heard), out: io.MultiWriter(conn, &said)}, member(0)))
	assert.NotContains(t, heard.String()+said.String(), string(member(0).Secret))

	_, err := challenge(duplex{in: &said, out: io.Discard}, member(1), terms{})
	assert.ErrorIs(t, err, ErrRefused, "the dialler's half replayed")
	assert.ErrorIs(t, greeted(duplex{in: &heard, out: io.Discard}, member(0)), ErrRefused, "the listener's half replayed")
}

func TestReflectedProofIsRefused(t *testing.T) {
	near, mirror := net.Pipe()
	go func() {
		defer mirror.Close()
		greeting := make([]byte, greetingSize)
		_, _ = mirror.Write(append([]byte(magic), make([]byte, helloSize)...))
		_, _ = io.ReadFull(mirror, greeting)
		_, _ = mirror.Write(greeting[greetingSize-sha256.Size:])
	}()
	assert.ErrorIs(t, greeted(near, member(1)), ErrRefused)
}

func TestEmptySecretIsAnError(t *testing.T) {
	_, err := Listen(Identity{}, loopback, PortRange{})
	assert.ErrorIs(t, err, errNoSecret)
	_, err = Dialer{}.Dial(t.Context(), 0, []netip.AddrPort{mute(t)})
	assert.ErrorIs(t, err, errNoSecret)
}

func TestFIPSModes(t *testing.T) {
	switch testenv.Role() {
	case "on":
		connected(t, EncryptAlways)
	case "only":
		_, err := Listen(member(0), loopback, PortRange{})
		assert.ErrorIs(t, err, errFIPS)
		_, err = Dialer{Identity: member(0)}.Dial(t.Context(), 0, []netip.AddrPort{mute(t)})
		assert.ErrorIs(t, err, errFIPS)
	default:
		for _, mode := range []string{"on", "only"} {
			t.Setenv("GODEBUG", "fips140="+mode)
			testenv.Rerun(t, mode, nil).Wait()
		}
	}
}

func TestStraysDoNotDelayAPeer(t *testing.T) {
	l := listen(t, member(1))
	stray(t, l).Close()
	junk := stray(t, l)
	_, err := junk.Write(bytes.Repeat([]byte{0xff}, 20))
	require.NoError(t, err)
	heard, _ := io.ReadAll(junk) // ends because the listener hangs up
	assert.LessOrEqual(t, len(heard), challengeSize)

	oldest := stray(t, l)
	for range maxUnproven {
		stray(t, l)
	}
	exchange(t, Dialer{Identity: member(0), Timeout: admitTimeout / 2}, l, l.Addrs())
	require.NoError(t, oldest.SetDeadline(time.Now().Add(admitTimeout/2)))
	_, err = io.ReadAll(oldest)
	assert.NoError(t, err, "the oldest silent stray makes room")
}

func TestListenerAcceptsOneOfTheRacedConnections(t *testing.T) {
	l := listen(t, member(1))
	require.NoError(t, greeted(stray(t, l), member(5))) // proven, but never kept
	exchange(t, Dialer{Identity: member(0)}, l, append([]netip.AddrPort{mute(t)}, l.Addrs()...))
}

func TestDialErrorListsWhatWasTried(t *testing.T) {
	silent, wrong := mute(t), listen(t, member(9)).Addrs()[0]
	_, err := Dialer{Identity: member(0), Timeout: 100 * time.Millisecond}.Dial(t.Context(), 1, []netip.AddrPort{silent, wrong})
	assert.ErrorContains(t, err, "no connection after")
	assert.ErrorContains(t, err, silent.String()+" (no answer)")
	assert.ErrorContains(t, err, wrong.String())
}

func TestOnlyAHangUpIsTriedAgain(t *testing.T) {
	l := listen(t, member(1))
	failures := []error{unix.ECONNREFUSED, io.EOF, unix.ECONNRESET}
	d := Dialer{Identity: member(0), connect: func(ctx context.Context, addr netip.AddrPort) (conn *net.TCPConn, err error) {
		if len(failures) == 0 {
			return connectTCP(ctx, addr)
		}
		err, failures = failures[0], failures[1:]
		return nil, err
	}}
	_, err := d.Dial(t.Context(), 1, l.Addrs())
	assert.ErrorIs(t, err, unix.ECONNREFUSED)
	exchange(t, d, l, l.Addrs())
}

func TestPortRange(t *testing.T) {
	taken := mute(t).Port()
	_, err := Listen(member(0), loopback, PortRange{taken, taken})
	assert.ErrorContains(t, err, "is free on 127.0.0.1")

	l, err := Listen(member(0), loopback, PortRange{taken - 50, taken})
	require.NoError(t, err)
	assert.InDelta(t, float64(taken)-25.5, l.Addrs()[0].Port(), 24.5)
	l.Close()
	_, _, err = l.Accept()
	assert.ErrorIs(t, err, net.ErrClosed)

	for text, want := range map[string]PortRange{"": {}, "80": {80, 80}, " 1 - 65535 ": {1, 65535}} {
		got, err := ParsePortRange(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"0-5", "9-8", "1-65536", "-", "http", "1-2-3"} {
		_, err := ParsePortRange(text)
		assert.ErrorContains(t, err, "not a range of ports", text)
	}
}

// When a large job gathers, all ranks call the root at once.
func TestACrowdOfPeersAllGetIn(t *testing.T) {
	const crowd = 3 * maxUnproven
	l := listen(t, member(0))
	failures := make(chan error, crowd)
	for id := range uint64(crowd) {
		go func() {
			conn, err := Dialer{Identity: member(id)}.Dial(t.Context(), 0, l.Addrs())
			if err == nil {
				_, err = conn.Read(make([]byte, 1))
				conn.Close()
			}
			failures <- err
		}()
	}
	go func() {
		for conn, _, err := l.Accept(); err == nil; conn, _, err = l.Accept() {
			_, _ = conn.Write([]byte{31})
			conn.Close()
		}
	}()
	for range crowd {
		require.NoError(t, <-failures)
	}
}
