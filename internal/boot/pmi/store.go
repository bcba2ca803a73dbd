package pmi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

const (
	// maxKey leaves room for a piece's suffix within every launcher's 63 bytes.
	maxKey = 52
	// pieceBytes in hexadecimal, with the longest key and Slurm's job name, fit
	// in the 1024 bytes that Slurm reads for a request.
	pieceBytes = 420
)

// Put publishes a value, which Get sees after the next Barrier. Keys are shared
// by the whole job and may be put only once. A key is up to 52 letters, digits
// and characters from "._-/:".
func (c *Client) Put(key string, value []byte) error {
	if err := checkKey(key); err != nil {
		return err
	}
	for name, text := range Pieces(key, value) {
		if err := c.putText(name, text); err != nil {
			return fmt.Errorf("publishing %s: %w", key, err)
		}
	}
	return nil
}

// Pieces yields the keys and texts by which a launcher's store holds a value. Each
// starts with a letter that says whether more follow, which also keeps it from being empty.
func Pieces(key string, value []byte) iter.Seq2[string, string] {
	return func(yield func(key, text string) bool) {
		rest, piece := value, 0
		for ; len(rest) > pieceBytes; rest, piece = rest[pieceBytes:], piece+1 {
			if !yield(pieceKey(key, piece), "m"+hex.EncodeToString(rest[:pieceBytes])) {
				return
			}
		}
		yield(pieceKey(key, piece), "z"+hex.EncodeToString(rest))
	}
}

// Get returns what some rank has put under key. It never waits for a put:
// the error for a missing key matches pmiwire.ErrNoKey.
func (c *Client) Get(key string) ([]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	return Join(key, c.getText)
}

// Join undoes Pieces. A text that get returns without an error is not empty.
func Join(key string, get func(key string) (text string, err error)) ([]byte, error) {
	value := []byte{}
	for piece := 0; ; piece++ {
		text, err := get(pieceKey(key, piece))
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

// Prefetch has the next Barrier bring a key's value along, if the launcher can.
func (c *Client) Prefetch(key string) {
	if checkKey(key) == nil {
		c.batch.want(key)
	}
}

func (c *Client) putText(key, text string) error {
	if c.batch.put(key, text) {
		return nil
	}
	_, err := c.Call("cmd=put kvsname="+c.facts.World+" key="+key+" value="+text, "put_result")
	return err
}

// getText returns a value as the launcher holds it, which is never empty.
func (c *Client) getText(key string) (string, error) {
	text, fetched := c.batch.get(key)
	if !fetched {
		m, err := c.Call("cmd=get kvsname="+c.facts.World+" key="+key, "get_result")
		if m == nil {
			return "", err
		}
		if !m.Failed() {
			text = m["value"]
		}
	}
	if text == "" {
		return "", pmiwire.ErrNoKey
	}
	return text, nil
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

// Nodes returns each rank's node, or the zero Map if the launcher does not say.
func (c *Client) Nodes() (nodemap.Map, error) {
	text, err := c.getText(pmiwire.MappingKey)
	if err != nil && !errors.Is(err, pmiwire.ErrNoKey) {
		return nodemap.Map{}, err
	}
	nodes, _ := pmiwire.ParseMapping(text, c.size)
	return nodes, nil
}
