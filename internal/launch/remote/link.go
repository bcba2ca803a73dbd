package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

// beatsPerLimit is how many heartbeats fit in the limit on silence.
const beatsPerLimit = 4

// message travels on the control connection. An empty one is a heartbeat.
type message struct {
	Question *node.Question `json:",omitempty"`
	Command  *node.Command  `json:",omitempty"`
	Answer   *node.Answer   `json:",omitempty"`
	Event    *node.Event    `json:",omitempty"`
}

// link is either end of the control connection.
type link struct {
	conn     net.Conn
	liveness time.Duration
	outbox   chan message
	closed   chan struct{}
	closing  sync.Once
	cause    error // set before closed is
}

func newLink(conn net.Conn, liveness time.Duration) *link {
	l := &link{conn: conn, liveness: liveness, outbox: make(chan message, 256), closed: make(chan struct{})}
	go l.write()
	return l
}

func (l *link) close() { l.end(nil) }

func (l *link) end(cause error) {
	l.closing.Do(func() {
		l.cause = cause
		close(l.closed)
		l.conn.Close()
	})
}

func (l *link) send(m message) {
	select {
	case l.outbox <- m:
	case <-l.closed:
	}
}

func (l *link) write() {
	beats, encoder := time.Tick(l.liveness/beatsPerLimit), json.NewEncoder(l.conn)
	for {
		var m message
		select {
		case m = <-l.outbox:
		case <-beats:
		case <-l.closed:
			return
		}
		_ = encoder.Encode(m) // receive meets the same fault, and reports it.
	}
}

// receive passes on messages until the connection ends, and returns why it did.
func (l *link) receive(handle func(message)) (err error) {
	defer func() { l.end(err) }()
	for decoder := json.NewDecoder(l); ; {
		var m message
		switch err := decoder.Decode(&m); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return fmt.Errorf("it has been silent for %v (the setting liveness)", l.liveness)
		case err != nil:
			return explain(err)
		}
		handle(m)
	}
}

// explain says what the end of either connection means to the head.
func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("its helper has ended")
	}
	return fmt.Errorf("the connection to it broke: %w", err)
}

// Read waits for no longer than the limit on silence. It waits in parts, of which
// a suspension of the whole job uses up only one, however long it lasts.
func (l *link) Read(b []byte) (n int, err error) {
	if l.liveness == 0 {
		return l.conn.Read(b)
	}
	for range beatsPerLimit {
		if err = l.conn.SetReadDeadline(time.Now().Add(l.liveness / beatsPerLimit)); err == nil {
			n, err = l.conn.Read(b)
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
	}
	return n, err
}
