package wire

import (
	"bytes"
	"io"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encrypting(id uint64, encrypt Encryption) Identity {
	self := member(id)
	self.Encrypt = encrypt
	return self
}

func connected(t *testing.T, encrypt Encryption) (near, far *Conn) {
	t.Helper()
	l := listen(t, encrypting(1, encrypt))
	near, err := Dialer{Identity: encrypting(0, encrypt)}.Dial(t.Context(), 1, l.Addrs())
	require.NoError(t, err)
	t.Cleanup(func() { near.Close() })
	far, _, err = l.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { far.Close() })
	return near, far
}

// shake runs both halves of the handshake. It flips bits of the byte at an offset
// in all that the two ends write, if they write so much.
func shake(dialler, listener terms, offset int, bits byte) (near, far *Conn, errNear, errFar error) {
	a, b := net.Pipe()
	damage := func(conn net.Conn) net.Conn {
		return duplex{in: conn, out: writerFunc(func(p []byte) (int, error) { // the ends take turns
			if p = bytes.Clone(p); offset >= 0 && offset < len(p) {
				p[offset] ^= bits
			}
			offset -= len(p)
			return conn.Write(p)
		})}
	}
	var listening sync.WaitGroup
	listening.Go(func() {
		defer b.Close()
		var h handshake
		if h, errFar = challenge(damage(b), member(1), listener); errFar == nil {
			far, errFar = h.confirm(damage(b))
		}
	})
	if near, errNear = greet(damage(a), member(0), dialler, 1); errNear == nil {
		_, errNear = near.Write([]byte{keep})
	}
	a.Close()
	listening.Wait()
	return near, far, errNear, errFar
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWhichConnectionsAreEncrypted(t *testing.T) {
	for _, c := range []struct {
		encrypt         Encryption
		near, far, want bool
	}{
		{EncryptAuto, false, false, true}, {EncryptAuto, true, false, true}, {EncryptAuto, false, true, true}, {EncryptAuto, true, true, false},
		{EncryptAlways, true, true, true}, {EncryptOff, false, false, false},
	} {
		near, far, errNear, errFar := shake(terms{c.encrypt, c.near}, terms{c.encrypt, c.far}, -1, 0)
		require.Equal(t, [2]error{}, [2]error{errNear, errFar})
		assert.Equal(t, [2]bool{c.want, c.want}, [2]bool{near.out != nil, far.out != nil}, "%+v", c)
	}
	near, _ := connected(t, EncryptAuto)
	assert.Nil(t, near.out, "loopback is exempt")
}

func TestEndsThatDisagreeDoNotConnect(t *testing.T) {
	_, err := Dialer{Identity: encrypting(0, EncryptOff)}.Dial(t.Context(), 1, listen(t, member(1)).Addrs())
	assert.ErrorIs(t, err, ErrRefused)
	assert.ErrorContains(t, err, "it has encrypt=auto, and this process encrypt=off")
}

// The bits are those that would make auto into off, or a distant end into a near one.
func TestNoChangeToTheHandshakeGoesUnnoticed(t *testing.T) {
	for offset := range challengeSize + greetingSize + 32 + overhead + 1 {
		for _, bits := range []byte{1, 2} {
			_, _, _, errFar := shake(terms{EncryptAuto, true}, terms{EncryptAuto, false}, offset, bits)
			require.Error(t, errFar, "byte %d", offset)
		}
	}
}

func TestEachConnectionAndDirectionHasItsOwnKeys(t *testing.T) {
	seen := map[string]bool{}
	for range 2 {
		near, far := connected(t, EncryptAlways)
		for _, end := range []*Conn{near, far} {
			if end.out.keys.aead == nil {
				end.out.keys.rekey()
			}
			seen[string(end.out.keys.aead.Seal(nil, make([]byte, 12), nil, nil))] = true
		}
	}
	assert.Len(t, seen, 4)
}

func TestOnlyCloseWriteIsTheEnd(t *testing.T) {
	near, far := connected(t, EncryptAlways)
	text := noise(1, 3*MaxRecord+1)
	go func() {
		_, _ = io.Copy(near, bytes.NewReader(text)) // the reader's check covers both
		_ = near.CloseWrite()
	}()
	got, err := io.ReadAll(far)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(text, got))

	far.Close()
	_, err = io.ReadAll(near)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestReadGoesOnAfterADeadlineInsideARecord(t *testing.T) {
	near, far := connected(t, EncryptAlways)
	near.out.sealSome([]byte("whole"))
	got, last := make([]byte, 5), len(near.out.records)-1
	_, err := near.Conn.Write(near.out.records[:last])
	require.NoError(t, err)
	for far.in.missing() > 1 {
		require.NoError(t, far.SetReadDeadline(time.Now().Add(time.Millisecond)))
		_, err = far.Read(got)
		require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	}
	require.NoError(t, far.SetReadDeadline(time.Time{}))
	_, err = near.Conn.Write(near.out.records[last:])
	require.NoError(t, err)
	_, err = far.Read(got)
	require.NoError(t, err)
	assert.Equal(t, "whole", string(got))
}

func TestHeartbeatsShowThatARecordWasDropped(t *testing.T) {
	near, far := connected(t, EncryptAlways)
	near.out.sealSome([]byte("dropped"))
	near.out.records = nil
	near.Heartbeat(4 * time.Millisecond)
	_, err := far.Read(make([]byte, 1))
	assert.ErrorIs(t, err, ErrTampered)
}

func TestOnlyItsRecipientOpensAnEnvelope(t *testing.T) {
	recipient, other := must(NewRecipient()), must(NewRecipient())
	envelope, err := Seal(recipient.PublicKey(), member(0).Secret)
	require.NoError(t, err)
	assert.NotContains(t, string(envelope), string(member(0).Secret))
	assert.Equal(t, member(0).Secret, must(recipient.Open(envelope)))
	_, err = other.Open(envelope)
	assert.Error(t, err)
	_, err = Seal(nil, nil)
	assert.ErrorContains(t, err, "bad public key")
}
