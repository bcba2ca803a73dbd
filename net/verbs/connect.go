package verbs

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// MaxIntroduction is the most bytes of a request or reply of [Device.Introduce].
const MaxIntroduction = 4096

// An Address names a device. It is printable text without spaces, and holds no secret.
type Address string

// location is a parsed Address.
type location struct {
	id    uint64
	addrs []netip.AddrPort
}

func (l location) address() Address {
	return Address(strconv.FormatUint(l.id, 16) + "@" + wire.FormatAddrs(l.addrs))
}

func (a Address) parse() (location, error) {
	id, addrs, _ := strings.Cut(string(a), "@")
	var l location
	var errID, errAddrs error
	l.id, errID = strconv.ParseUint(id, 16, 64)
	l.addrs, errAddrs = wire.ParseAddrs(addrs)
	if errID != nil || errAddrs != nil {
		return l, fmt.Errorf("%w: %.100q is not what Device.Address returns", ErrInvalid, a)
	}
	return l, nil
}

// After the handshake the dialler sends a note, and the listener answers with
// one. A note is a 16-bit length and that many bytes. The first byte of the
// dialler's says what it wants.
const (
	noteIntroduce = 'i' // the program's request follows, and its reply comes back
	noteAttach    = 'a' // an attachment follows; the reply is empty if the pair is not ready
)

func writeNote(w io.Writer, note []byte) error {
	_, err := w.Write(append(binary.LittleEndian.AppendUint16(nil, uint16(len(note))), note...))
	return err
}

func readNote(r io.Reader) ([]byte, error) {
	var size uint16
	if err := binary.Read(r, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if size > 1+MaxIntroduction {
		return nil, errProtocol
	}
	note := make([]byte, size)
	_, err := io.ReadFull(r, note)
	return note, err
}

// attachment asks that a connection carry one queue pair's requests to another.
type attachment struct {
	From, To uint32
	RNRRetry uint8
}

// ask opens a connection, sends a note and reads the answer.
func (d *Device) ask(ctx context.Context, peer location, note []byte) (*wire.Conn, []byte, error) {
	conn, err := wire.Dialer{Identity: d.identity}.Dial(ctx, peer.id, d.table.Prefer(peer.addrs))
	if err != nil {
		return nil, nil, err
	}
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	var reply []byte
	if err = writeNote(conn, note); err == nil {
		reply, err = readNote(conn)
	}
	if !spare() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, nil, fmt.Errorf("no answer from %v: %w", conn.RemoteAddr(), err)
	}
	return conn, reply, nil
}

// Introduce hands a request to the [Config.Answer] of another device, and
// returns its reply. Like a connection manager, it lets two programs trade
// queue pair numbers and keys when only one knows the other's address.
func (d *Device) Introduce(ctx context.Context, peer Address, request []byte) (reply []byte, err error) {
	where, err := peer.parse()
	if err != nil {
		return nil, err
	}
	if len(request) > MaxIntroduction {
		return nil, fmt.Errorf("%w: an introduction of %d bytes exceeds %d", ErrInvalid, len(request), MaxIntroduction)
	}
	if d.open.Err() != nil {
		return nil, ErrClosed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.open, cancel)()
	conn, reply, err := d.ask(ctx, where, append([]byte{noteIntroduce}, request...))
	if err != nil {
		return nil, fmt.Errorf("verbs: %w", err)
	}
	conn.Close()
	return reply, nil
}

func (d *Device) accept() {
	for {
		conn, peer, err := d.listener.Accept()
		if err != nil {
			return
		}
		d.workers.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(d.open, func() { conn.Close() })()
			d.welcome(conn, peer)
		})
	}
}

// welcome answers a dialler's note. The dialler learns of any failure when the
// connection closes.
func (d *Device) welcome(conn *wire.Conn, peer uint64) {
	note, err := readNote(conn)
	if err != nil || len(note) == 0 {
		return
	}
	switch note[0] {
	case noteIntroduce:
		if d.answer == nil {
			return
		}
		if reply := d.answer(note[1:]); len(reply) <= MaxIntroduction {
			_ = writeNote(conn, reply)
		}
	case noteAttach:
		var a attachment
		if _, err := binary.Decode(note[1:], binary.LittleEndian, &a); err != nil {
			return
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		// A new connection has room for a note, so neither write blocks.
		qp := d.pairs[a.To]
		if qp == nil || !qp.serves() || qp.peer.id != peer || qp.peerNumber != a.From {
			_ = writeNote(conn, nil)
		} else if writeNote(conn, note[:1]) == nil {
			if socket, err := d.poller.Adopt(conn, qp.responder.serve); err == nil {
				qp.responder.attach(socket, a.RNRRetry)
			}
		}
	}
}

var errNotReady = errors.New("the peer has no such queue pair that is ready to receive from this one")

// reach returns a connection to a queue pair, and waits for that to be ready.
func (d *Device) reach(ctx context.Context, peer location, a attachment) (*wire.Conn, error) {
	note, err := binary.Append([]byte{noteAttach}, binary.LittleEndian, a)
	if err != nil {
		return nil, err
	}
	for pause := time.Millisecond; ; pause = min(2*pause, tick) {
		conn, reply, err := d.ask(ctx, peer, note)
		if err != nil || len(reply) > 0 {
			return conn, err
		}
		conn.Close()
		select {
		case <-ctx.Done():
			return nil, errNotReady
		case <-time.After(pause):
		}
	}
}
