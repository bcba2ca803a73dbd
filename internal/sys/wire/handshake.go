package wire

import (
	"bytes"
	"crypto/ecdh"
	"crypto/fips140"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
)

// Identity is what one end of a connection proves about itself.
type Identity struct {
	Secret  []byte // the job's; not empty
	Purpose string // what the connection is for; both ends must agree
	ID      uint64 // this end's name among those that share the purpose
	Encrypt Encryption
}

// ErrRefused means that a listener of this protocol answered, but it has
// another secret, purpose, id or Encryption than the dialler expected.
var ErrRefused = errors.New("refused by the handshake: it has another secret, or is another process")

var (
	errNoSecret = errors.New("connections need a secret, and it is empty")
	errForeign  = errors.New("it does not speak this version of Tandem's handshake")
	errFIPS     = errors.New("connections need X25519, which GODEBUG=fips140=only forbids; fips140=on allows it")
)

// check finds what would fail every handshake. A listener that met it there could
// only hang up, and would be taken for dead.
func (i Identity) check() error {
	if len(i.Secret) == 0 {
		return errNoSecret
	}
	if fips140.Enforced() {
		return errFIPS
	}
	return nil
}

const (
	magic = "TANDEM\x00\x02" // the last byte is the protocol's version

	shareSize     = 32
	helloSize     = shareSize + 2
	challengeSize = len(magic) + helloSize
	greetingSize  = len(magic) + 8 + helloSize + sha256.Size

	dialLabel   = 'd'
	acceptLabel = 'a'
	keep        = 'k'
)

// hello is one end's X25519 share, which is also its nonce, and its terms.
type hello [helloSize]byte

func newHello(t terms) (h hello, key *ecdh.PrivateKey, err error) {
	if key, err = ecdh.X25519().GenerateKey(rand.Reader); err != nil {
		return h, nil, err
	}
	copy(h[:], key.PublicKey().Bytes())
	if h[shareSize] = byte(t.encrypt); t.loopback {
		h[shareSize+1] = 1
	}
	return h, key, nil
}

func (h hello) terms() terms { return terms{Encryption(h[shareSize]), h[shareSize+1] == 1} }

// A handshake is one end's state. Proofs and keys are bound to all that was said.
type handshake struct {
	self                        Identity
	key                         *ecdh.PrivateKey
	dialler, listener           uint64
	diallerHello, listenerHello hello
}

func (h *handshake) transcript(label byte) []byte {
	text := append([]byte(magic), label)
	text = binary.BigEndian.AppendUint64(text, h.dialler)
	text = binary.BigEndian.AppendUint64(text, h.listener)
	text = append(text, h.diallerHello[:]...)
	text = append(text, h.listenerHello[:]...)
	return append(text, h.self.Purpose...) // last, as it alone varies in length
}

func (h *handshake) proof(label byte) []byte {
	mac := hmac.New(sha256.New, h.self.Secret)
	mac.Write(h.transcript(label))
	return mac.Sum(nil)
}

// secure returns the connection of the end that proved itself with this label.
func (h *handshake) secure(conn net.Conn, label byte) (*Conn, error) {
	ours, theirs, theirLabel := h.diallerHello, h.listenerHello, byte(acceptLabel)
	if label == acceptLabel {
		ours, theirs, theirLabel = theirs, ours, dialLabel
	}
	encrypted, err := agree(ours.terms(), theirs.terms())
	if err != nil {
		return nil, err
	}
	if !encrypted {
		return &Conn{Conn: conn}, nil
	}
	shared, err := h.key.ECDH(must(ecdh.X25519().NewPublicKey(theirs[:shareSize])))
	if err != nil {
		return nil, err
	}
	keys := func(sender byte) keyStream {
		return keyStream{next: must(hkdf.Key(sha256.New, slices.Concat(shared, h.self.Secret), nil, string(h.transcript(sender)), sha256.Size))}
	}
	return &Conn{Conn: conn, out: &sealer{keys: keys(label)}, in: &opener{keys: keys(theirLabel)}}, nil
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
func greet(conn net.Conn, self Identity, ours terms, peer uint64) (*Conn, error) {
	theirs, err := readFrame(conn, make([]byte, challengeSize))
	if err != nil {
		return nil, err
	}
	h := handshake{self: self, dialler: self.ID, listener: peer, listenerHello: hello(theirs)}
	if h.diallerHello, h.key, err = newHello(ours); err != nil {
		return nil, err
	}
	greeting := binary.BigEndian.AppendUint64([]byte(magic), self.ID)
	greeting = append(greeting, h.diallerHello[:]...)
	if _, err := conn.Write(append(greeting, h.proof(dialLabel)...)); err != nil {
		return nil, err
	}
	answer := make([]byte, sha256.Size)
	if _, err := io.ReadFull(conn, answer); err != nil {
		return nil, err
	}
	if !hmac.Equal(answer, h.proof(acceptLabel)) {
		return nil, ErrRefused
	}
	return h.secure(conn, dialLabel)
}

// challenge is the listener's half, until the dialler has proved itself.
func challenge(conn net.Conn, self Identity, ours terms) (h handshake, err error) {
	h = handshake{self: self, listener: self.ID}
	if h.listenerHello, h.key, err = newHello(ours); err != nil {
		return h, err
	}
	if _, err := conn.Write(append([]byte(magic), h.listenerHello[:]...)); err != nil {
		return h, err
	}
	greeting, err := readFrame(conn, make([]byte, greetingSize))
	if err != nil {
		return h, err
	}
	h.dialler, h.diallerHello = binary.BigEndian.Uint64(greeting), hello(greeting[8:])
	if !hmac.Equal(greeting[8+helloSize:], h.proof(dialLabel)) {
		_, _ = conn.Write(make([]byte, sha256.Size)) // a courtesy: it is dropped either way
		return h, ErrRefused
	}
	return h, nil
}

// confirm is the rest of the listener's half. It answers a dialler whose terms
// differ too, since that proves the difference to it.
func (h *handshake) confirm(conn net.Conn) (*Conn, error) {
	if _, err := conn.Write(h.proof(acceptLabel)); err != nil {
		return nil, err
	}
	secured, err := h.secure(conn, acceptLabel)
	if err != nil {
		return nil, err
	}
	var last [1]byte
	if _, err := io.ReadFull(secured, last[:]); err != nil {
		return nil, err
	}
	if last[0] != keep {
		return nil, errForeign
	}
	return secured, nil
}
