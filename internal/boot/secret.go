package boot

import (
	"fmt"

	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// fanOut is by how much each round multiplies the ranks that have the secret.
const fanOut = 32

// Secret returns the random value that only this job's processes know. If the
// launcher has none, the first call includes barriers: either every rank calls it
// at the same point, or none does.
func (j *Job) Secret() (_ []byte, err error) {
	if j.secret == nil {
		j.secret, err = j.Client.Secret()
	}
	if j.secret == nil && err == nil {
		j.secret, err = j.spreadSecret()
	}
	return j.secret, err
}

// spreadSecret passes rank 0's secret down a tree, sealed to a key of each rank's
// own, because Hydra and Slurm carry their store across the network in clear.
func (j *Job) spreadSecret() (secret []byte, err error) {
	recipient, err := wire.NewRecipient()
	if err != nil {
		return nil, err
	}
	if j.Rank() == 0 {
		secret = pmiserver.NewSecret()
	}
	if err := j.Put(publicKeyOf(j.Rank()), recipient.PublicKey()); err != nil {
		return nil, err
	}
	if err := j.Barrier(); err != nil {
		return nil, err
	}
	for holders := 1; holders < j.Size(); holders *= fanOut {
		reached := min(holders*fanOut, j.Size())
		for child := j.Rank() + holders; j.Rank() < holders && child < reached; child += holders {
			if err := j.sealFor(child, secret); err != nil {
				return nil, fmt.Errorf("passing the job's secret to rank %d: %w", child, err)
			}
		}
		if err := j.Barrier(); err != nil {
			return nil, err
		}
		if holders <= j.Rank() && j.Rank() < reached {
			envelope, err := j.Get(envelopeOf(j.Rank()))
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

func (j *Job) sealFor(rank int, secret []byte) error {
	key, err := j.Get(publicKeyOf(rank))
	if err != nil {
		return err
	}
	envelope, err := wire.Seal(key, secret)
	if err != nil {
		return err
	}
	return j.Put(envelopeOf(rank), envelope)
}

func publicKeyOf(rank int) string { return Key("tandem.key", rank) }

// envelopeOf ends in the rank that seals it.
func envelopeOf(rank int) string {
	holders := 1
	for holders*fanOut <= rank {
		holders *= fanOut
	}
	return Key(Key("tandem.secret", rank), rank%holders)
}
