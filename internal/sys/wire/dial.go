package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

const (
	// headStart is how long an address is tried alone before the next joins in.
	headStart = 250 * time.Millisecond

	// retryPause is the wait before an address that failed is tried again.
	retryPause = 50 * time.Millisecond
)

var errSilent = errors.New("no answer")

// Dialer connects to listeners.
type Dialer struct {
	Identity

	// Timeout bounds a whole Dial. Zero leaves that to the context.
	Timeout time.Duration

	// connect opens a TCP connection. Nil means the system's network.
	connect func(ctx context.Context, addr netip.AddrPort) (*net.TCPConn, error)
}

// Dial connects to the listener whose id is peer, at one of addrs. Earlier
// addresses get a head start, and the first to pass the handshake wins; the
// listener accepts that connection alone. An error lists what happened at each
// address, and wraps those errors.
func (d Dialer) Dial(ctx context.Context, peer uint64, addrs []netip.AddrPort) (*Conn, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	if len(addrs) == 0 {
		return nil, errors.New("it has no address to dial")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if d.Timeout > 0 {
		defer time.AfterFunc(d.Timeout, cancel).Stop()
	}
	type outcome struct {
		index int
		conn  *Conn
		err   error
	}
	var (
		began    = time.Now()
		outcomes = make(chan outcome)
		failures = make([]error, len(addrs))
		winner   *Conn
	)
	for started, ended := 0, 0; ended < len(addrs); {
		var next <-chan time.Time
		if index := started; index < len(addrs) {
			started++
			go func() {
				conn, err := d.persist(ctx, peer, addrs[index])
				outcomes <- outcome{index, conn, err}
			}()
			next = time.After(headStart)
		}
		select {
		case <-next:
		case o := <-outcomes:
			ended++
			if o.err == nil && winner == nil {
				if _, o.err = o.conn.Write([]byte{keep}); o.err == nil {
					winner = o.conn
					cancel()
				}
			}
			if o.conn != nil && o.conn != winner {
				o.conn.Close()
			}
			failures[o.index] = o.err
		}
	}
	if winner == nil {
		return nil, &dialError{addrs, failures, time.Since(began)}
	}
	return winner, nil
}

// persist tries one address for as long as there is hope.
func (d Dialer) persist(ctx context.Context, peer uint64, addr netip.AddrPort) (*Conn, error) {
	last := errSilent
	for attempt := 1; ctx.Err() == nil; attempt++ {
		conn, err := d.attempt(ctx, peer, addr)
		if err == nil {
			return conn, nil
		}
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
			<-ctx.Done() // the socket has seen the deadline before the context's timer
		}
		if ctx.Err() != nil {
			break
		}
		// A flooded listener hangs up on its oldest unproven connections.
		const triesAfterHangUp = 5
		hungUp := errors.Is(err, io.EOF) || errors.Is(err, unix.ECONNRESET) || errors.Is(err, unix.EPIPE)
		if last = err; !hungUp || attempt == triesAfterHangUp {
			break
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
	return nil, last
}

func (d Dialer) attempt(ctx context.Context, peer uint64, addr netip.AddrPort) (*Conn, error) {
	connect := d.connect
	if connect == nil {
		connect = connectTCP
	}
	conn, err := connect(ctx, addr)
	if err != nil {
		return nil, err
	}
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	secured, err := greet(conn, d.Identity, d.terms(conn), peer)
	if !spare() {
		return nil, errSilent
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return secured, nil
}

func connectTCP(ctx context.Context, addr netip.AddrPort) (*net.TCPConn, error) {
	stdfd.Reserve()
	return new(net.Dialer).DialTCP(ctx, "tcp", netip.AddrPort{}, addr)
}

// dialError tells what happened at each address.
type dialError struct {
	addrs    []netip.AddrPort
	failures []error
	took     time.Duration
}

func (e *dialError) Unwrap() []error { return e.failures }

func (e *dialError) Error() string {
	tried := make([]string, len(e.addrs))
	for i, err := range e.failures {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err // its own text repeats the address
		}
		tried[i] = fmt.Sprintf("%v (%v)", e.addrs[i], err)
	}
	return fmt.Sprintf("no connection after %v; tried %s", e.took.Round(time.Millisecond), strings.Join(tried, ", "))
}
