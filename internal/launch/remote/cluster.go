package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Cluster is the head's side: its port, and the helpers that it has started.
type Cluster struct {
	settings *param.Values
	helper   string
	secret   []byte
	say      func(string)
	listener *wire.Listener

	mu       sync.Mutex
	helpers  []*Helper
	expected map[uint64]chan<- *wire.Conn // by id, until each has called
}

// NewCluster opens the port for helpers. They run the command helper, or if that is
// empty this executable. What their agents print goes to say.
func NewCluster(settings *param.Values, helper string, secret []byte, say func(string)) (*Cluster, error) {
	listener, err := param.LaunchNetwork(settings).Listen(wire.Identity{Secret: secret, Purpose: purpose, ID: headID, Encrypt: param.Encrypt(settings)}, false)
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the other hosts: %w", err)
	}
	c := &Cluster{settings: settings, helper: helper, secret: secret, say: say, listener: listener, expected: map[uint64]chan<- *wire.Conn{}}
	go c.accept()
	return c, nil
}

func (c *Cluster) accept() {
	for {
		conn, id, err := c.listener.Accept()
		if err != nil {
			return
		}
		c.mu.Lock()
		if arrival := c.expected[id]; arrival != nil {
			arrival <- conn
			delete(c.expected, id)
		} else {
			conn.Close()
		}
		c.mu.Unlock()
	}
}

// Addresses returns where the head listens.
func (c *Cluster) Addresses() string { return wire.FormatAddrs(c.listener.Addrs()) }

// Connect starts a helper on a host, and waits until it has called back.
func (c *Cluster) Connect(ctx context.Context, n place.Node) (*Helper, error) {
	host := n.Host
	cmd, err := agentCommand(c.settings, c.helper, n)
	if err != nil {
		return nil, err
	}
	h, err := startHelper(cmd, host, c.say)
	if err != nil {
		return nil, fmt.Errorf("cannot start the launch agent for %s: %w", host, err)
	}
	limit, liveness := param.ConnectTimeout.Get(c.settings), param.Liveness.Get(c.settings)
	invited := invitation{Secret: c.secret, Addrs: c.listener.Addrs(), ConnectTimeout: limit, Liveness: liveness, Encrypt: param.Encrypt(c.settings)}
	control, stdio := make(chan *wire.Conn, 1), make(chan *wire.Conn, 1)
	c.mu.Lock()
	c.helpers = append(c.helpers, h)
	invited.ControlID, invited.StdioID = uint64(2*len(c.helpers)), uint64(2*len(c.helpers)+1)
	c.expected[invited.ControlID], c.expected[invited.StdioID] = control, stdio
	c.mu.Unlock()

	var expiry <-chan time.Time
	if limit > 0 {
		expiry = time.After(limit + parting) // The helper's own error says more.
	}
	for h.link == nil || h.stdio == nil {
		select {
		case key := <-h.publicKey:
			envelope, err := invited.seal(key)
			if err != nil {
				return nil, fmt.Errorf("cannot start on %s: the launch agent has garbled the helper's output: %w", host, err)
			}
			_ = json.NewEncoder(h.stdin).Encode(envelope) // A dead agent shows below.
		case conn := <-control:
			h.attach(newLink(conn, liveness))
		case h.stdio = <-stdio:
			h.stdio.Heartbeat(liveness)
			h.readers.Go(func() { h.lose(h.readOutput()) })
		case <-h.agentEnded:
			return nil, fmt.Errorf("cannot start on %s: the launch agent ended (%v). It must log in without a password, and find tandem at the same path there; see the settings launch_agent and launch_helper",
				host, cmd.ProcessState)
		case <-expiry:
			return nil, fmt.Errorf("cannot start on %s: its helper did not call %s within %v (the setting connect_timeout)", host, c.Addresses(), limit)
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return h, nil
}

// Seal closes the port, once no more helpers are needed.
func (c *Cluster) Seal() { c.listener.Close() }

// Close dismisses every helper, and waits for their agents. No Connect may be under way.
func (c *Cluster) Close() {
	c.Seal()
	var closing sync.WaitGroup
	for _, h := range c.helpers {
		closing.Go(h.dismiss)
	}
	closing.Wait()
}
