package wire

import (
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A Conn is a connection that has passed the handshake, and is encrypted if the
// two ends agreed on that. Only one goroutine may read at a time.
//
// When encrypted, it yields io.EOF only if the peer has called CloseWrite. Any
// other end could be a cut on the way, and is io.ErrUnexpectedEOF.
type Conn struct {
	net.Conn // a *net.TCPConn, whose ReadFrom and WriteTo would bypass the records
	in       *opener

	writing sync.Mutex
	out     *sealer // nil, like in, if the connection is clear
	broken  error   // a record that was written in part spoils all later ones
}

func (c *Conn) tcp() *net.TCPConn { return c.Conn.(*net.TCPConn) }

// Read may be called again after a deadline has passed.
func (c *Conn) Read(p []byte) (int, error) {
	if c.in == nil {
		return c.Conn.Read(p)
	}
	for {
		if n, err := c.in.read(p); n > 0 || err != nil || len(p) == 0 {
			return n, err
		}
		// Later records stay in the kernel, where a Poller can see them after Adopt.
		n, err := c.Conn.Read(c.in.room()[:c.in.missing()])
		if c.in.end += n; errors.Is(err, io.EOF) {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
	}
}

// Write raises no SIGPIPE.
func (c *Conn) Write(p []byte) (int, error) {
	if c.out == nil {
		return Send(c.Conn, p)
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	for done := 0; done < len(p); {
		n := c.out.sealSome(p[done:])
		if err := c.writeRecords(); err != nil {
			return done, err
		}
		done += n
	}
	return len(p), nil
}

func (c *Conn) writeRecords() error {
	if c.broken == nil {
		_, c.broken = Send(c.Conn, c.out.records)
	}
	c.out.records = c.out.records[:0]
	return c.broken
}

func (c *Conn) writeEmpty(word uint32) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.out.seal(word, nil)
	return c.writeRecords()
}

// CloseWrite makes the peer read io.EOF.
func (c *Conn) CloseWrite() error {
	if c.out == nil {
		return c.tcp().CloseWrite()
	}
	return c.writeEmpty(lastRecord)
}

// BeatsPerLimit is how many heartbeats or probes fit in the limit on silence.
const BeatsPerLimit = 4

// BeatPeriod returns the time between two heartbeats, for a limit other than 0.
func BeatPeriod(limit time.Duration) time.Duration { return max(limit/BeatsPerLimit, time.Millisecond) }

// Heartbeat is for a protocol that has none of its own. Several times in each
// limit, unless that is 0, it sends an empty record. That shows a reader who is
// waiting in vain that earlier bytes were dropped.
//
// The peer must be reading. Unread records fill its window, if only after hours,
// and KeepAlive takes a window that stays full for silence.
func (c *Conn) Heartbeat(limit time.Duration) {
	if limit == 0 || c.out == nil {
		return
	}
	go func() {
		for range time.Tick(BeatPeriod(limit)) {
			if c.writeEmpty(0) != nil {
				return
			}
		}
	}()
}

// KeepAlive has the kernel break the connection when the far host has been silent for limit.
func (c *Conn) KeepAlive(limit time.Duration) {
	step := max(BeatPeriod(limit), time.Second)
	// Without probes the job still works, and the transports have their own.
	_ = c.tcp().SetKeepAliveConfig(net.KeepAliveConfig{Enable: limit > 0, Idle: step, Interval: step, Count: BeatsPerLimit - 1})
	// The kernel sends none while a record is unacknowledged, so that needs a limit too.
	if raw, err := c.tcp().SyscallConn(); err == nil && limit > 0 {
		_ = raw.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int((step * BeatsPerLimit).Milliseconds()))
		})
	}
}
