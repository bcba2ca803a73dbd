package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/netip"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// keyMarker sets the line with the helper's public key apart from whatever a
// login script prints.
const keyMarker = "\x1etandem "

// invitation is the only thing on a helper's input. It is sealed to the helper's
// key, since an agent such as srun or rsh crosses the network in clear.
type invitation struct {
	Secret             []byte
	ControlID, StdioID uint64
	Addrs              []netip.AddrPort
	ConnectTimeout     time.Duration
	Liveness           time.Duration
	Encrypt            wire.Encryption
}

func (i invitation) seal(publicKey []byte) ([]byte, error) {
	text, err := json.Marshal(i)
	if err != nil {
		return nil, err
	}
	return wire.Seal(publicKey, text)
}

// awaitInvitation is the helper's side of the agent's channel.
func awaitInvitation(stdin io.Reader, stdout io.Writer) (i invitation, err error) {
	recipient, err := wire.NewRecipient()
	if err != nil {
		return i, err
	}
	if _, err := fmt.Fprintf(stdout, "%s%x\n", keyMarker, recipient.PublicKey()); err != nil {
		return i, err
	}
	var envelope []byte
	if err := json.NewDecoder(stdin).Decode(&envelope); err != nil {
		return i, fmt.Errorf("no job arrived on the helper's input, which the launch agent must pass on: %w", err)
	}
	text, err := recipient.Open(envelope)
	if err != nil {
		return i, fmt.Errorf("the launch agent has garbled the helper's input or output: %w", err)
	}
	return i, json.Unmarshal(text, &i)
}

// dial opens the connection with this id.
func (i invitation) dial(id uint64) (*wire.Conn, error) {
	table, err := wire.LocalTable()
	if err != nil {
		return nil, err
	}
	dialer := wire.Dialer{Identity: wire.Identity{Secret: i.Secret, Purpose: purpose, ID: id, Encrypt: i.Encrypt}, Timeout: i.ConnectTimeout}
	conn, err := dialer.Dial(context.Background(), headID, table.Prefer(i.Addrs))
	if err != nil {
		return nil, fmt.Errorf("cannot reach the launcher (see the settings if_include, launch_if_include and port_range): %w", err)
	}
	return conn, nil
}
