package tcp

import (
	"context"
	"errors"
	"io"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// chosen is the byte by which the lower rank marks the pair's connection. It
// closes any other.
const chosen = 'c'

var errNoCall = errors.New("it chose no connection in time")

// dial runs in the background after a first send.
func (e *endpoint) dial() {
	t := e.t
	if err := e.connect(true); err != nil {
		t.mu.Lock()
		e.dialErr = err
		t.unreached = append(t.unreached, e)
		t.mu.Unlock()
		t.pacer.Alert()
	}
}

func (t *module) preconnect(peer int) error { return t.endpoint(peer).connect(t.rank < peer) }

// connect returns once the pair has a connection, whoever dialled it.
func (e *endpoint) connect(dial bool) error {
	t := e.t
	ctx, cancel := t.site.Connecting(t.open)
	defer cancel()
	if dial {
		conn, err := t.call(ctx, e.peer)
		if err == nil {
			err = e.offer(ctx, conn)
		}
		if err != nil {
			return t.site.Unreachable(e.peer, err)
		}
	}
	select {
	case <-e.established:
		return nil
	case <-ctx.Done():
		return t.site.Unreachable(e.peer, errNoCall)
	}
}

func (t *module) call(ctx context.Context, peer int) (*wire.Conn, error) {
	address, err := t.site.Lookup(peer)
	if err != nil {
		return nil, err
	}
	addrs, err := wire.ParseAddrs(address)
	if err != nil {
		return nil, err
	}
	return wire.Dialer{Identity: t.identity}.Dial(ctx, uint64(peer), t.site.Table.Prefer(addrs))
}

func (t *module) accept() {
	for {
		conn, peer, err := t.listener.Accept()
		if err != nil {
			return
		}
		if !t.site.IsPeer(peer) {
			conn.Close()
			continue
		}
		t.workers.Go(func() {
			ctx, cancel := t.site.Connecting(t.open)
			defer cancel()
			// The dialler reports a failure; and without the host's name an
			// error still has the node's number.
			_ = t.endpoint(int(peer)).offer(ctx, conn)
			_, _ = t.site.Lookup(int(peer))
		})
	}
}

// offer makes conn the pair's connection, if the lower rank chooses it.
func (e *endpoint) offer(ctx context.Context, conn *wire.Conn) error {
	defer conn.Close()
	t := e.t
	if t.rank > e.peer {
		spare := context.AfterFunc(ctx, func() { conn.Close() })
		var verdict [1]byte
		_, err := io.ReadFull(conn, verdict[:])
		if errors.Is(err, wire.ErrTampered) {
			return err
		}
		if !spare() || err != nil || verdict[0] != chosen {
			return nil
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if e.state != dialling {
		return nil
	}
	socket, err := t.poller.Adopt(conn, e.serve)
	if err != nil {
		return err
	}
	if t.rank < e.peer {
		socket.Queue([]byte{chosen})
		socket.Flush(nil)
	}
	e.mu.Lock()
	e.socket = socket
	e.mu.Unlock()
	e.state, e.missed = talking, -1 // the first heartbeat ends only a part of a period
	t.connected = append(t.connected, e)
	close(e.established)
	t.pacer.Alert()
	return nil
}
