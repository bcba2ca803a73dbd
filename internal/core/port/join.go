package port

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

const (
	// maxJoinFrame bounds a key, or an envelope with a port's text.
	maxJoinFrame = 1 << 10
	// failed ends the Accept of an end whose port could not be reached.
	failed = 'f'
)

// Join connects the processes at the two ends of a stream, and leaves nothing unread
// in it. One opens a port, and sends its text sealed to a key of the other's. If local
// is set at that end, the port is on loopback.
func Join(stream io.ReadWriter, settings *param.Values, local bool) (*Conn, error) {
	recipient, err := wire.NewRecipient()
	if err != nil {
		return nil, joinError(err)
	}
	key, err := trade(stream, recipient.PublicKey(), maxJoinFrame)
	if err != nil {
		return nil, joinError(err)
	}
	switch bytes.Compare(recipient.PublicKey(), key) {
	case 0:
		return nil, joinError(errors.New("it only echoes"))
	case -1:
		return host(stream, key, settings, local)
	}
	text, err := trade(stream, nil, maxJoinFrame)
	if err == nil {
		text, err = recipient.Open(text)
	}
	if err != nil {
		return nil, joinError(err)
	}
	conn, err := Dial(context.Background(), string(text), settings)
	var verdict []byte
	if err != nil {
		verdict = []byte{failed}
	}
	_, _ = trade(stream, verdict, 0) // A broken stream tells the other end as much.
	return conn, err
}

func host(stream io.ReadWriter, key []byte, settings *param.Values, local bool) (*Conn, error) {
	var envelope []byte // stays empty after a failure, which tells the other end
	p, err := Open(settings, local)
	if err == nil {
		defer p.Close()
		envelope, err = wire.Seal(key, []byte(p.Text()))
	}
	if _, failure := trade(stream, envelope, 0); cmp.Or(err, failure) != nil {
		return nil, joinError(cmp.Or(err, failure))
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	told := make(chan struct{})
	go func() {
		defer close(told)
		if verdict, err := trade(stream, nil, 1); err != nil || len(verdict) != 0 {
			cancel()
		}
	}()
	conn, err := p.Accept(ctx)
	if <-told; err != nil {
		return nil, joinError(errors.New("it could not connect to this process's port"))
	}
	return conn, nil
}

func joinError(cause error) error {
	return mpierr.Other.Errorf("joining the process at the other end of the socket, which must make the same call: %w", cause)
}
