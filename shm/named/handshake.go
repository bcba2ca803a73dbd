package named

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/shm"
)

// ErrMismatch means that the two ends did not ask for the same thing, or that both
// want to send or both to receive. The error says what each asked for.
var ErrMismatch = errors.New("the two ends do not match")

// The handshake is packets of text. Each end states its terms, the host sends the
// segment's handle, and the guest an empty handle once it has attached.
const (
	version   = "version 1" // of the handshake and the memory's layout
	maxPacket = 4 << 10

	succeeded = "+" // before a handle
	failed    = "-" // before the text of an error
)

// errLeft means that the peer went away during the handshake.
var errLeft = errors.New("the peer has left")

// terms are what an end opens, what its peer must open, and the bytes that takes.
type terms struct {
	own, peer string
	size      int
}

func open(ctx context.Context, name string, t terms) (*link, error) {
	if name == "" || len(name) > MaxName {
		return nil, fmt.Errorf("named: a name has 1 to %d bytes, not %d", MaxName, len(name))
	}
	err := checkSelf()
	for again := err == nil; again; again = errors.Is(err, errLeft) {
		var l *link
		if l, err = t.attempt(ctx, name); err == nil {
			return l, nil
		}
	}
	return nil, fmt.Errorf("named: opening %q: %w", name, cmp.Or(ctx.Err(), err))
}

func (t terms) attempt(ctx context.Context, name string) (*link, error) {
	conn, host, err := meet(ctx, name)
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	var memory *shm.Segment
	if err = t.compare(conn); err == nil && host {
		memory, err = offer(conn, withControl(t.size))
	} else if err == nil {
		memory, err = attach(conn)
	}
	if !keep() {
		err = ctx.Err()
	}
	if err == nil {
		err = memory.Seal()
	}
	if err == nil {
		return newLink(conn, memory, t.size, host), nil
	}
	conn.Close()
	if memory != nil {
		memory.Close()
	}
	return nil, err
}

func (t terms) compare(conn *net.UnixConn) error {
	if err := write(conn, t.own+", "+version); err != nil {
		return err
	}
	theirs, err := read(conn)
	if err == nil && theirs != t.peer+", "+version {
		return fmt.Errorf("%w: this one is %s, %s, and the other is %s", ErrMismatch, t.own, version, theirs)
	}
	return err
}

// offer makes the memory, and waits until the guest has it. Like attach, it may
// return a segment with an error.
func offer(conn *net.UnixConn, size int) (*shm.Segment, error) {
	// With no usable directory and no hugetlbfs the segment is a memfd, which no crash leaves behind.
	memory, err := shm.Create(size, shm.Options{Dir: os.DevNull, HugePages: hugepage.Off})
	if err != nil {
		return nil, cmp.Or(write(conn, failed+err.Error()), err)
	}
	if err = write(conn, succeeded+memory.Handle()); err == nil {
		_, err = readHandle(conn)
	}
	return memory, err
}

func attach(conn *net.UnixConn) (*shm.Segment, error) {
	handle, err := readHandle(conn)
	if err != nil {
		return nil, err
	}
	memory, err := shm.Attach(handle)
	if err != nil {
		return nil, cmp.Or(write(conn, failed+err.Error()), err)
	}
	return memory, write(conn, succeeded)
}

func readHandle(conn *net.UnixConn) (string, error) {
	packet, err := read(conn)
	handle, ok := strings.CutPrefix(packet, succeeded)
	if err == nil && !ok {
		err = fmt.Errorf("the other end failed: %s", strings.TrimPrefix(packet, failed))
	}
	return handle, err
}

func write(conn *net.UnixConn, packet string) error {
	if _, err := conn.Write([]byte(packet)); err != nil {
		return errLeft
	}
	return nil
}

func read(conn *net.UnixConn) (string, error) {
	packet := make([]byte, maxPacket)
	n, err := conn.Read(packet)
	if err != nil {
		return "", errLeft
	}
	return string(packet[:n]), nil
}
