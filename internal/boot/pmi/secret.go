package pmi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"

	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// fanOut is by how much each round multiplies the ranks that have the secret.
const fanOut = 32

// Secret returns the random value that only this job's processes know. Under
// another launcher than Tandem's, the first call includes barriers: either every
// rank calls it at the same point, or none does.
func (c *Client) Secret() ([]byte, error) { return c.secret() }

func (c *Client) findSecret() ([]byte, error) {
	if !c.native {
		return c.spreadSecret()
	}
	m, err := c.Call("cmd=get_secret", "secret")
	if err != nil {
		return nil, err
	}
	return hex.DecodeString(m["value"])
}

// spreadSecret passes rank 0's secret down a tree, sealed to a key of each rank's
// own, because Hydra and Slurm carry their store across the network in clear.
func (c *Client) spreadSecret() (secret []byte, err error) {
	recipient, err := wire.NewRecipient()
	if err != nil {
		return nil, err
	}
	if c.rank == 0 {
		secret = pmiserver.NewSecret()
	}
	if err := errors.Join(c.Put(publicKeyOf(c.rank), recipient.PublicKey()), c.Barrier()); err != nil {
		return nil, err
	}
	for holders := 1; holders < c.size; holders *= fanOut {
		reached := min(holders*fanOut, c.size)
		for child := c.rank + holders; c.rank < holders && child < reached; child += holders {
			if err := c.sealFor(child, secret); err != nil {
				return nil, fmt.Errorf("passing the job's secret to rank %d: %w", child, err)
			}
		}
		if err := c.Barrier(); err != nil {
			return nil, err
		}
		if holders <= c.rank && c.rank < reached {
			envelope, err := c.Get(envelopeOf(c.rank))
			if err == nil {
				secret, err = recipient.Open(envelope)
			}
			if err != nil {
				return nil, fmt.Errorf("receiving the job's secret: %w", err)
			}
		}
	}
	return secret, nil
}

func (c *Client) sealFor(rank int, secret []byte) error {
	key, err := c.Get(publicKeyOf(rank))
	if err != nil {
		return err
	}
	envelope, err := wire.Seal(key, secret)
	if err != nil {
		return err
	}
	return c.Put(envelopeOf(rank), envelope)
}

func publicKeyOf(rank int) string { return "tandem.key/" + strconv.Itoa(rank) }

func envelopeOf(rank int) string { return "tandem.secret/" + strconv.Itoa(rank) }
