package port

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// maxFrame is room for what millions of ranks say of themselves.
const maxFrame = 1 << 30

// A Conn joins two leaders.
type Conn struct{ conn *wire.Conn }

// Trade sends ours, and returns what the other end gave its own Trade.
func (c *Conn) Trade(ours []byte) (theirs []byte, err error) {
	if theirs, err = trade(c.conn, ours, maxFrame); err != nil {
		return nil, mpierr.Port.Errorf("the other group went away while connecting: %w", err)
	}
	return theirs, nil
}

// Close does nothing to a nil Conn.
func (c *Conn) Close() {
	if c != nil {
		c.conn.Close()
	}
}

// trade writes while it reads, or two long frames would block each other.
func trade(stream io.ReadWriter, ours []byte, limit uint32) ([]byte, error) {
	written := make(chan error, 1)
	go func() {
		_, err := stream.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(ours))), ours...))
		written <- err
	}()
	theirs, err := readFrame(stream, limit)
	if err != nil {
		return nil, err
	}
	return theirs, <-written
}

// readFrame reads nothing past the frame, and takes memory only as its bytes come.
func readFrame(stream io.Reader, limit uint32) ([]byte, error) {
	var size uint32
	if err := binary.Read(stream, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("it announces %d bytes, and the limit is %d", size, limit)
	}
	var frame bytes.Buffer
	_, err := io.CopyN(&frame, stream, int64(size))
	return frame.Bytes(), err
}
