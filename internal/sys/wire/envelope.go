package wire

import (
	"crypto/ecdh"
	"crypto/hpke"
	"fmt"
)

// An envelope carries the job's secret to a process that does not have it yet,
// through a channel that others may read, such as a foreign launcher's. It is
// HPKE's base mode, so it is no defence against somebody who can alter that channel.

var (
	envelopeKEM  = hpke.DHKEM(ecdh.X25519())
	envelopeInfo = []byte(magic + "envelope")
)

// A Recipient opens envelopes.
type Recipient struct{ key hpke.PrivateKey }

// NewRecipient returns a recipient with a fresh key.
func NewRecipient() (Recipient, error) {
	key, err := envelopeKEM.GenerateKey()
	return Recipient{key}, err
}

// PublicKey returns what a sender needs for Seal.
func (r Recipient) PublicKey() []byte { return r.key.PublicKey().Bytes() }

// Open returns the text in an envelope.
func (r Recipient) Open(envelope []byte) ([]byte, error) {
	return hpke.Open(r.key, hpke.HKDFSHA256(), hpke.AES128GCM(), envelopeInfo, envelope)
}

// Seal returns an envelope that only the recipient with this public key can open.
func Seal(publicKey, text []byte) ([]byte, error) {
	key, err := envelopeKEM.NewPublicKey(publicKey)
	if err != nil {
		return nil, fmt.Errorf("bad public key: %w", err)
	}
	return hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES128GCM(), envelopeInfo, text)
}
