package core

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/core/port"
	"github.com/tandem-mpi/tandem/internal/core/worlds"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

var errNotOurPort = mpierr.Port.Errorf("this process has no such port open; only the process that opened a port can accept at it or close it")

// ports holds each open *port.Port by its text.
type ports struct{ sync.Map }

func (ps *ports) closeAll() {
	for text, p := range ps.Range {
		ps.Delete(text)
		p.(*port.Port).Close()
	}
}

// OpenPort returns the text of a new port, which lasts until ClosePort or Finalize.
func (j *Job) OpenPort() (string, error) {
	p, err := port.Open(j.settings, false)
	if err != nil {
		return "", err
	}
	j.ports.Store(p.Text(), p)
	return p.Text(), nil
}

// ClosePort fails the Accepts and Connects that wait at a port.
func (j *Job) ClosePort(text string) error {
	p, found := j.ports.LoadAndDelete(port.Trim(text))
	if !found {
		return errNotOurPort
	}
	p.(*port.Port).Close()
	return nil
}

// meetThrough returns the intercommunicator with the group that the root reaches by connect.
func (c *Comm) meetThrough(name string, root int, connect func() (*port.Conn, error)) (*Comm, error) {
	if err := c.needIntra(name); err != nil {
		return nil, err
	}
	defer c.job.collectives.Opening()()
	var refusal error
	if uint(root) >= uint(c.Size()) {
		refusal = mpierr.Root.Errorf("%s cannot have root %d; name a rank from 0 to %d", name, root, c.Size()-1)
	}
	context, err := c.agreeOnContext(name, uint32(root), refusal)
	if err != nil {
		return nil, err
	}
	var conn *port.Conn
	defer func() { conn.Close() }()
	return side{c, name, root}.meet(context, func() (_ worlds.Line, err error) {
		if conn, err = connect(); err != nil {
			return nil, err
		}
		return conn.Trade, nil
	})
}

// await has the caller wait in the engine while wait runs, so that it serves its peers,
// shows in the report of a hang, and returns when the job ends. That also keeps wait's
// writes off a C program's thread, where SIGPIPE would end it.
func (j *Job) await(ctx context.Context, wait func(context.Context) (*port.Conn, error)) (conn *port.Conn, err error) {
	ctx, cancel := context.WithCancel(ctx)
	var waiter sync.WaitGroup
	over := j.engine.Promise()
	waiter.Go(func() {
		conn, err = wait(ctx)
		over.Fulfil(p2p.Empty, nil)
	})
	_, ended := over.Wait()
	cancel()
	if waiter.Wait(); ended != nil {
		conn.Close()
		return nil, ended
	}
	return conn, err
}

// Accept waits for a group to Connect to a port of the root's. Only the root's ctx and
// text count, and its error is that of all ranks.
func (c *Comm) Accept(ctx context.Context, text string, root int) (*Comm, error) {
	return c.meetThrough("Accept", root, func() (*port.Conn, error) {
		p, found := c.job.ports.Load(port.Trim(text))
		if !found {
			return nil, errNotOurPort
		}
		return c.job.await(ctx, p.(*port.Port).Accept)
	})
}

// Connect is the other side of Accept.
func (c *Comm) Connect(ctx context.Context, text string, root int) (*Comm, error) {
	return c.meetThrough("Connect", root, func() (*port.Conn, error) {
		return c.job.await(ctx, func(ctx context.Context) (*port.Conn, error) { return port.Dial(ctx, text, c.job.settings) })
	})
}

// PortTimeout returns how long a Connect waits in a language without contexts, or 0 for ever.
func (j *Job) PortTimeout() time.Duration { return param.PortTimeout.Get(j.settings) }

// Join returns the intercommunicator with the process at the other end of a stream.
// local says that it is on this machine.
func (j *Job) Join(stream io.ReadWriter, local bool) (*Comm, error) {
	return j.self.meetThrough("Join", 0, func() (*port.Conn, error) {
		return j.await(context.Background(), func(context.Context) (*port.Conn, error) { return port.Join(stream, j.settings, local) })
	})
}

// Publish gives a port a name, until Unpublish or this process's end.
func (j *Job) Publish(service, text string) error {
	if len(text) > port.MaxText {
		return mpierr.Port.Errorf("the text has %d bytes, and a port's has at most %d", len(text), port.MaxText)
	}
	return nameError(mpierr.Service, "publishing", service, j.launcher.Publish(service, text))
}

// Lookup returns the port that is published under a name. It does not wait for that.
func (j *Job) Lookup(service string) (string, error) {
	text, err := j.launcher.Lookup(service)
	return text, nameError(mpierr.Name, "looking up", service, err)
}

// Unpublish takes a name back.
func (j *Job) Unpublish(service string) error {
	return nameError(mpierr.Service, "unpublishing", service, j.launcher.Unpublish(service))
}

func nameError(class mpierr.Class, doing, service string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, errors.ErrUnsupported) {
		class = mpierr.UnsupportedOperation
	}
	return class.Errorf("%s %.100q: %w", doing, service, err)
}
