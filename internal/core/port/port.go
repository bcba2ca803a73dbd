// Package port is how the leaders of two groups find each other.
//
// A port is a listener with a secret of its own. Its text holds that secret and the
// addresses, and a connection passes the handshake of package wire only with it.
package port

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/netip"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

const (
	// MaxText fits the shortest MPI_MAX_PORT_NAME of any ABI.
	MaxText = 255

	scheme = "tandem:"
	// turn is what an Accept sends to a caller, and the caller back if it still waits.
	turn = 't'
)

var errClosed = mpierr.Port.Errorf("the port has been closed")

// A Port is open until Close.
type Port struct {
	text     string
	settings *param.Values
	listener *wire.Listener
	callers  chan *wire.Conn
	closed   chan struct{}
	close    sync.Once
}

func identity(secret string, settings *param.Values) wire.Identity {
	return wire.Identity{Secret: []byte(secret), Purpose: "port", Encrypt: param.Encrypt(settings)}
}

// Open listens where the settings allow, or only on loopback if local is set.
func Open(settings *param.Values, local bool) (*Port, error) {
	secret := rand.Text()
	listener, err := listen(identity(secret, settings), param.Network(settings), local)
	if err != nil {
		return nil, mpierr.Port.Errorf("opening a port: %w", err)
	}
	p := &Port{
		text: scheme + secret + "@" + wire.FormatAddrs(listener.Addrs()), settings: settings,
		listener: listener, callers: make(chan *wire.Conn), closed: make(chan struct{}),
	}
	go p.admit()
	return p, nil
}

// listen uses as many addresses as the text has room for.
func listen(self wire.Identity, network wire.Network, local bool) (*wire.Listener, error) {
	table, err := wire.LocalTable()
	if err != nil {
		return nil, err
	}
	addrs, err := network.Choose(table, local)
	if err != nil {
		return nil, err
	}
	room, n := MaxText-len(scheme)-len(self.Secret), 0
	for ; n < len(addrs); n++ {
		if room -= len(",[]:65535") + len(addrs[n].String()); room < 0 {
			break
		}
	}
	return wire.Listen(self, addrs[:n], network.Ports)
}

func (p *Port) admit() {
	for {
		conn, _, err := p.listener.Accept()
		if err != nil {
			return
		}
		select {
		case p.callers <- conn:
		case <-p.closed:
			conn.Close()
		}
	}
}

// Text returns what Dial takes.
func (p *Port) Text() string { return p.text }

// Close ends the port's Accepts, and turns away the callers that wait.
func (p *Port) Close() {
	p.close.Do(func() {
		close(p.closed)
		p.listener.Close()
	})
}

// Accept waits for a caller, and passes over those that have given up.
func (p *Port) Accept(ctx context.Context) (*Conn, error) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-p.closed:
			return nil, errClosed
		case conn := <-p.callers:
			conn.Heartbeat(param.Liveness.Get(p.settings))
			if _, err := conn.Write([]byte{turn}); err == nil && awaitTurn(ctx, conn, p.settings) == nil {
				return &Conn{conn}, nil
			}
			conn.Close()
		}
	}
	return nil, ctx.Err()
}

func awaitTurn(ctx context.Context, conn *wire.Conn, settings *param.Values) error {
	conn.KeepAlive(param.Liveness.Get(settings))
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	_, err := io.ReadFull(conn, make([]byte, 1))
	if !spare() {
		return ctx.Err()
	}
	return err
}

// Trim drops what a file or a terminal adds around a port's text.
func Trim(text string) string { return strings.Trim(text, " \t\r\n\ufeff") }

func parse(text string) (secret string, addrs []netip.AddrPort, err error) {
	rest, known := strings.CutPrefix(Trim(text), scheme)
	secret, list, _ := strings.Cut(rest, "@")
	if addrs, err = wire.ParseAddrs(list); !known || secret == "" || len(rest) > MaxText || err != nil {
		return "", nil, mpierr.Port.Errorf("the text is not a port's; pass all of what opening the port returned")
	}
	return secret, addrs, nil
}

// Dial waits until the port's owner accepts this caller. No error quotes the secret.
func Dial(ctx context.Context, text string, settings *param.Values) (*Conn, error) {
	secret, addrs, err := parse(text)
	if err != nil {
		return nil, err
	}
	table, _ := wire.LocalTable() // It only orders the addresses.
	dialer := wire.Dialer{Identity: identity(secret, settings), Timeout: param.ConnectTimeout.Get(settings)}
	conn, err := dialer.Dial(ctx, 0, table.Prefer(addrs))
	if err == nil {
		if err = awaitTurn(ctx, conn, settings); err == nil {
			conn.Heartbeat(param.Liveness.Get(settings)) // Until now, nobody would have read them.
			_, err = conn.Write([]byte{turn})
		}
		if err == nil {
			return &Conn{conn}, nil
		}
		conn.Close()
		err = errors.New("it was closed before it accepted this caller")
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, mpierr.Port.Errorf("cannot connect to the port: %w; check that it is open, and that its text is whole", err)
}
