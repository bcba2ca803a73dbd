package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
)

// Identity is what one end of a connection proves about itself.
type Identity struct {
	Secret  []byte // the job's; not empty
	Purpose string // what the connection is for; both ends must agree
	ID      uint64 // this end's name among those that share the purpose
}

// ErrRefused means that a listener of this protocol answered, but it has
// another secret, purpose or id than the dialler expected.
var ErrRefused = errors.New("refused by the handshake: it has another secret, or is another process")

var (
	errNoSecret = errors.New("connections need a secret, and it is empty")
	errForeign  = errors.New("it does not speak this version of Tandem's handshake")
)

const (
	magic = "TANDEM\x00\x01" // the last byte is the protocol's version

	nonceSize     = 32
	challengeSize = len(magic) + nonceSize
	greetingSize  = len(magic) + 8 + nonceSize + sha256.Size

	dialLabel   = 'd'
	acceptLabel = 'a'
	keep        = 'k'
)

// transcript is everything that a proof is bound to.
type transcript struct {
	dialler, listener           uint64
	diallerNonce, listenerNonce [nonceSize]byte
}

func (t *transcript) proof(self Identity, label byte) []byte {
	text := append([]byte(magic), label)
	text = binary.BigEndian.AppendUint64(text, t.dialler)
	text = binary.BigEndian.AppendUint64(text, t.listener)
	text = append(text, t.diallerNonce[:]...)
	text = append(text, t.listenerNonce[:]...)
	text = append(text, self.Purpose...) // last, as it alone varies in length
	mac := hmac.New(sha256.New, self.Secret)
	mac.Write(text)
	return mac.Sum(nil)
}

// readFrame fills frame, which starts with the magic. It gives up as soon as
// the magic is wrong, without waiting for the rest.
func readFrame(conn io.Reader, frame []byte) (body []byte, err error) {
	n, err := io.ReadAtLeast(conn, frame, len(magic))
	if err != nil {
		return nil, err
	}
	body, ok := bytes.CutPrefix(frame, []byte(magic))
	if !ok {
		return nil, errForeign
	}
	_, err = io.ReadFull(conn, frame[n:])
	return body, err
}

// greet is the dialler's half, up to but without its last byte.
func greet(conn io.ReadWriter, self Identity, peer uint64) error {
	nonce, err := readFrame(conn, make([]byte, challengeSize))
	if err != nil {
		return err
	}
	t := transcript{dialler: self.ID, listener: peer, listenerNonce: [nonceSize]byte(nonce)}
	rand.Read(t.diallerNonce[:])

	greeting := binary.BigEndian.AppendUint64([]byte(magic), self.ID)
	greeting = append(greeting, t.diallerNonce[:]...)
	if _, err := conn.Write(append(greeting, t.proof(self, dialLabel)...)); err != nil {
		return err
	}
	answer := make([]byte, sha256.Size)
	if _, err := io.ReadFull(conn, answer); err != nil {
		return err
	}
	if !hmac.Equal(answer, t.proof(self, acceptLabel)) {
		return ErrRefused
	}
	return nil
}

// challenge is the listener's half, until the dialler has proved itself.
func challenge(conn io.ReadWriter, self Identity) (transcript, error) {
	t := transcript{listener: self.ID}
	rand.Read(t.listenerNonce[:])
	if _, err := conn.Write(append([]byte(magic), t.listenerNonce[:]...)); err != nil {
		return t, err
	}
	greeting, err := readFrame(conn, make([]byte, greetingSize))
	if err != nil {
		return t, err
	}
	t.dialler = binary.BigEndian.Uint64(greeting)
	t.diallerNonce = [nonceSize]byte(greeting[8:])
	if !hmac.Equal(greeting[8+nonceSize:], t.proof(self, dialLabel)) {
		_, _ = conn.Write(make([]byte, sha256.Size)) // a courtesy: it is dropped either way
		return t, ErrRefused
	}
	return t, nil
}

// confirm is the rest of the listener's half.
func confirm(conn io.ReadWriter, self Identity, t transcript) error {
	if _, err := conn.Write(t.proof(self, acceptLabel)); err != nil {
		return err
	}
	var last [1]byte
	if _, err := io.ReadFull(conn, last[:]); err != nil {
		return err
	}
	if last[0] != keep {
		return errForeign
	}
	return nil
}
