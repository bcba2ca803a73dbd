package remote

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Cluster is the head's side: its port, and the helpers that it has started.
type Cluster struct {
	settings *param.Values
	secret   []byte
	say      func(string)
	listener *wire.Listener

	mu       sync.Mutex
	helpers  []*Helper
	expected map[uint64]chan<- net.Conn // by id, until each has called
}

// NewCluster opens the port for helpers. What their agents print goes to say.
func NewCluster(settings *param.Values, secret []byte, say func(string)) (*Cluster, error) {
	listener, err := param.LaunchNetwork(settings).Listen(wire.Identity{Secret: secret, Purpose: purpose, ID: headID, Encrypt: param.Encrypt(settings)}, false)
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the other hosts: %w", err)
	}
	c := &Cluster{settings: settings, secret: secret, say: say, listener: listener, expected: map[uint64]chan<- net.Conn{}}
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
func (c *Cluster) Connect(ctx context.Context, host, user string) (*Helper, error) {
	cmd, err := agentCommand(c.settings, host, user)
	if err != nil {
		return nil, err
	}
	h, err := startHelper(cmd, host, c.say)
	if err != nil {
		return nil, fmt.Errorf("cannot start the launch agent for %s: %w", host, err)
	}
	arrival := make(chan net.Conn, 1)
	c.mu.Lock()
	c.helpers = append(c.helpers, h)
	id := uint64(len(c.helpers))
	c.expected[id] = arrival
	c.mu.Unlock()

	limit, liveness := param.ConnectTimeout.Get(c.settings), param.Liveness.Get(c.settings)
	var expiry <-chan time.Time
	if limit > 0 {
		expiry = time.After(limit + parting) // The helper's own error says more.
	}
	_ = writeJSON(h.stdin, invitation{c.secret, id, c.listener.Addrs(), limit, liveness, param.Encrypt(c.settings)}) // A dead agent shows below.
	select {
	case conn := <-arrival:
		h.attach(newLink(conn, liveness))
		return h, nil
	case <-h.agentEnded:
		return nil, fmt.Errorf("cannot start on %s: the launch agent ended (%v). It must log in without a password, and find tandem at the same path there; see the settings launch_agent and launch_helper",
			host, cmd.ProcessState)
	case <-expiry:
		return nil, fmt.Errorf("cannot start on %s: its helper did not call %s within %v (the setting connect_timeout)", host, c.Addresses(), limit)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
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
