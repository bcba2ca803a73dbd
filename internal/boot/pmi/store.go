package pmi

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	// maxKey leaves room for a piece's suffix within every launcher's 63 bytes.
	maxKey = 52
	// pieceBytes in hexadecimal, with the longest key and Slurm's job name, fit
	// in the 1024 bytes that Slurm reads for a request.
	pieceBytes = 420

	secretBytes = 32
	secretKey   = "tandem.secret"
)

// errNotFound means that no rank had put a key before the last barrier.
var errNotFound = errors.New("no such key")

// Put publishes a value, which Get sees after the next Barrier. Keys are shared
// by the whole job and may be put only once. A key is up to 52 letters, digits
// and characters from "._-/:".
func (c *Client) Put(key string, value []byte) error {
	if err := checkKey(key); err != nil {
		return err
	}
	// Each piece starts with a letter that says whether more follow, which
	// also keeps it from being empty.
	for piece := 0; ; piece++ {
		n, mark := min(len(value), pieceBytes), "m"
		if n == len(value) {
			mark = "z"
		}
		request := "cmd=put kvsname=" + c.job + " key=" + pieceKey(key, piece) + " value=" + mark + hex.EncodeToString(value[:n])
		if _, err := c.call(request, "put_result"); err != nil {
			return fmt.Errorf("publishing %s: %w", key, err)
		}
		if value = value[n:]; len(value) == 0 {
			return nil
		}
	}
}

// Get returns what some rank has put under key. It never waits for a put.
func (c *Client) Get(key string) ([]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	value := []byte{}
	for piece := 0; ; piece++ {
		text, err := c.getText(pieceKey(key, piece))
		if err == nil {
			value, err = hex.AppendDecode(value, []byte(text[1:]))
		}
		if err != nil {
			return nil, fmt.Errorf("looking up %s: %w", key, err)
		}
		if text[0] != 'm' {
			return value, nil
		}
	}
}

// getText returns a value as the launcher holds it, which is never empty.
func (c *Client) getText(key string) (string, error) {
	m, err := c.call("cmd=get kvsname="+c.job+" key="+key, "get_result")
	if m != nil && (m.failed() || m["value"] == "") {
		return "", errNotFound
	}
	return m["value"], err
}

func pieceKey(key string, piece int) string {
	if piece == 0 {
		return key
	}
	return key + "+" + strconv.Itoa(piece)
}

func checkKey(key string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/:"
	if key == "" || len(key) > maxKey || strings.Trim(key, allowed) != "" {
		return fmt.Errorf("%q is not a valid PMI key", key)
	}
	return nil
}

// Secret returns the random value that only this job's processes know. Under
// another launcher than Tandem's, the first call includes a Barrier: either
// every rank calls it at the same point, or none does.
func (c *Client) Secret() ([]byte, error) { return c.secret() }

func (c *Client) findSecret() ([]byte, error) {
	if c.native {
		m, err := c.call("cmd=get_secret", "secret")
		if err != nil {
			return nil, err
		}
		return hex.DecodeString(m["value"])
	}
	return c.broadcast(secretKey, func() ([]byte, error) { return NewSecret(), nil })
}

// broadcast gives every rank the value that rank 0 makes.
func (c *Client) broadcast(key string, produce func() ([]byte, error)) ([]byte, error) {
	if c.rank == 0 {
		value, err := produce()
		if err == nil {
			err = c.Put(key, value)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := c.Barrier(); err != nil {
		return nil, err
	}
	return c.Get(key)
}

// NewSecret makes a job's secret.
func NewSecret() []byte {
	secret := make([]byte, secretBytes)
	rand.Read(secret)
	return secret
}
