package wire

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"slices"
)

// Encryption says which connections are encrypted. Both ends must say the same.
type Encryption uint8

// The values of the setting encrypt.
const (
	EncryptAuto Encryption = iota // all that leave the node
	EncryptAlways
	EncryptOff
)

// EncryptionNames holds each value's name at its index.
var EncryptionNames = []string{"auto", "always", "off"}

func (e Encryption) String() string {
	if int(e) < len(EncryptionNames) {
		return EncryptionNames[e]
	}
	return fmt.Sprint(uint8(e))
}

// terms are what one end says about encryption in the handshake.
type terms struct {
	encrypt  Encryption
	loopback bool // as this end sees the connection
}

func (i Identity) terms(conn *net.TCPConn) terms {
	return terms{i.Encrypt, overLoopback(conn)}
}

// overLoopback reports whether a connection stays within the kernel, as one to
// any of the node's own addresses does.
func overLoopback(conn *net.TCPConn) bool {
	far := conn.RemoteAddr().(*net.TCPAddr).IP
	return far.IsLoopback() || far.Equal(conn.LocalAddr().(*net.TCPAddr).IP)
}

// agree reports whether a connection is to be encrypted. One end's word for
// loopback is not enough, since that end may be talking to a proxy.
func agree(ours, theirs terms) (encrypted bool, err error) {
	if ours.encrypt != theirs.encrypt {
		return false, disagreement{ours.encrypt, theirs.encrypt}
	}
	exempt := ours.encrypt == EncryptAuto && ours.loopback && theirs.loopback
	return ours.encrypt != EncryptOff && !exempt, nil
}

type disagreement struct{ ours, theirs Encryption }

func (d disagreement) Is(target error) bool { return target == ErrRefused }

func (d disagreement) Error() string {
	return fmt.Sprintf("it has encrypt=%v, and this process encrypt=%v; give all the same setting", d.theirs, d.ours)
}

// CheckSecret refuses a secret that is plainly weak. Whoever has recorded a
// handshake can test guesses at it.
func CheckSecret(secret []byte) error {
	const minLength, minDistinct = 16, 6
	distinct := len(slices.Compact(slices.Sorted(slices.Values(secret))))
	// A text recurs in two copies of itself after its shortest period.
	if distinct < minDistinct || 1+bytes.Index(slices.Concat(secret[1:], secret), secret) < minLength {
		return errors.New("the secret is too easy to guess: it needs at least 16 characters, and no short pattern; " +
			"make one with `openssl rand -hex 32`")
	}
	return nil
}
