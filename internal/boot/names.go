package boot

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"github.com/tandem-mpi/tandem/internal/launch/names"
)

// nameWord fits any name into PMI and into a socket's address.
func nameWord(service string) string {
	sum := sha256.Sum256([]byte(service))
	return hex.EncodeToString(sum[:20])
}

// Publish gives a port a name in the job, and for this user's other jobs on this node.
func (j *Job) Publish(service, port string) error {
	name, word := nameWord(service), "p"+hex.EncodeToString([]byte(port)) // never empty
	if err := j.Client.Publish(name, word); err != nil {
		return err
	}
	j.published.Store(name, names.Offer(name, word))
	return nil
}

// Lookup returns the port of a name. The job's own names come first.
func (j *Job) Lookup(service string) (port string, err error) {
	word, err := j.Client.Lookup(nameWord(service))
	if errors.Is(err, names.ErrUnknown) {
		word, err = names.Ask(nameWord(service))
	}
	if err != nil {
		return "", err
	}
	text, err := hex.DecodeString(word[min(1, len(word)):])
	return string(text), err
}

// Unpublish takes back a name that this process has published.
func (j *Job) Unpublish(service string) error { return j.unpublish(nameWord(service)) }

func (j *Job) unpublish(name string) error {
	withdraw, found := j.published.LoadAndDelete(name)
	if !found {
		return names.ErrUnknown
	}
	withdraw.(func())()
	return j.Client.Unpublish(name)
}
