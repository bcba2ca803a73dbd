// Package coordinator forms a job of processes that no launcher has started.
// Rank 0 runs a PMI server for all. They may start in any order, and if one is
// lost, the job ends, unless it is to continue.
package coordinator

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// member is what a process without a launcher knows about its job.
type member struct {
	settings   *param.Values
	self       wire.Identity
	rank, size int
	host       string
	port       uint16
	reunion    Reunion // zero unless it stands for host and port
}

// Client is a rank's PMI connection to rank 0.
type Client struct {
	*pmi.Client
	secret  []byte
	reunion Reunion
	hosted  *coordinator // nil except in rank 0
}

// Secret returns the setting of that name, which never crosses the network.
func (c *Client) Secret() ([]byte, error) { return c.secret, nil }

// AppNum returns what a launcher had said before a reunion, and otherwise 0.
func (c *Client) AppNum() int { return c.reunion.AppNum }

// Reunited reports whether the job was formed by a Reunion.
func (c *Client) Reunited() bool { return c.reunion.Nodes.Len() != 0 }

// Finalize leaves the job. Rank 0 serves the others until they have left too.
func (c *Client) Finalize() error {
	err := c.Client.Finalize()
	if c.hosted != nil {
		<-c.hosted.done
	}
	return err
}

// Join forms a job from the settings coordinator, rank, size and secret.
func Join(settings *param.Values) (*Client, error) {
	address := param.Coordinator.Get(settings)
	client, err := join(settings, address)
	if err != nil {
		return nil, fmt.Errorf("cannot join the job at %s: %w", address, err)
	}
	return client, nil
}

func join(settings *param.Values, address string) (*Client, error) {
	m := member{settings: settings, rank: param.Rank.Get(settings), size: param.Size.Get(settings)}
	m.self = identity([]byte(param.JobSecret.Get(settings)), m.rank)
	host, portText, _ := net.SplitHostPort(address)
	port, err := strconv.ParseUint(portText, 10, 16)
	switch {
	case err != nil || port == 0 || host == "":
		return nil, errors.New("the setting coordinator is not HOST:PORT")
	case !param.Rank.IsSet(settings) || m.size == 0 || len(m.self.Secret) == 0:
		return nil, errors.New("the setting coordinator needs the settings rank, size and secret too")
	case m.rank >= m.size:
		return nil, fmt.Errorf("rank %d is not in a job of size %d; ranks count from 0", m.rank, m.size)
	}
	m.host, m.port = host, uint16(port)
	return m.join(address)
}

// identity encrypts whatever the setting encrypt says, so that ranks which differ
// in it still meet, and all learn of that.
func identity(secret []byte, rank int) wire.Identity {
	return wire.Identity{Secret: secret, Purpose: "pmi", ID: uint64(rank), Encrypt: wire.EncryptAlways}
}

func (m member) join(address string) (_ *Client, err error) {
	var conn io.ReadWriteCloser
	var hosted *coordinator
	if m.rank == 0 {
		hosted, conn, err = m.coordinate()
	} else {
		conn, err = m.dial()
	}
	if err != nil {
		return nil, err
	}
	return m.enter(conn, hosted, address)
}

func (m member) enter(conn io.ReadWriteCloser, hosted *coordinator, address string) (*Client, error) {
	client := &Client{pmi.NewClient(conn, m.rank, m.size, "rank 0 at "+address), m.self.Secret, m.reunion, hosted}
	if reply, err := client.Call("cmd=join size="+strconv.Itoa(m.size), "joined"); err != nil {
		conn.Close()
		if reason, _ := hex.DecodeString(reply["value"]); len(reason) > 0 {
			err = errors.New(string(reason))
		}
		return nil, err
	}
	return client, client.Start()
}

// resolve returns the addresses that the coordinator's host has now.
func (m member) resolve(ctx context.Context) ([]netip.Addr, error) {
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", m.host)
	for i := range addrs {
		addrs[i] = addrs[i].Unmap()
	}
	return addrs, err
}

// listen opens rank 0's port. Given a literal address of its own, it listens
// there alone. A name may mean something else to the others, such as a proxy.
func (m member) listen() (*wire.Listener, error) {
	if m.reunion.Listener != nil {
		return m.reunion.Listener, nil
	}
	table, err := wire.LocalTable()
	if err != nil {
		return nil, err
	}
	addrs, _ := m.resolve(context.Background()) // A pod's name may appear after the pod.
	literal, _ := netip.ParseAddr(m.host)
	own := literal.IsLoopback() || m.host == "localhost" ||
		slices.ContainsFunc(table, func(a wire.Address) bool { return a.Prefix.Addr() == literal })
	if !own {
		chosen, err := param.Network(m.settings).Choose(table, false)
		if err != nil {
			return nil, err
		}
		addrs = append(slices.DeleteFunc(addrs, func(a netip.Addr) bool { return !a.IsLoopback() }), chosen...)
	}
	slices.SortFunc(addrs, netip.Addr.Compare)
	return wire.Listen(m.self, slices.Compact(addrs), wire.PortRange{First: m.port, Last: m.port})
}

func (m member) targets() (targets []netip.AddrPort, err error) {
	if m.reunion.Addrs != nil {
		return m.reunion.Addrs, nil
	}
	addrs, err := m.resolve(context.Background())
	for _, addr := range addrs {
		targets = append(targets, netip.AddrPortFrom(addr, m.port))
	}
	return targets, err
}

// keepAlive is for either end, since both always read.
func (m member) keepAlive(conn *wire.Conn) {
	limit := param.Liveness.Get(m.settings)
	conn.KeepAlive(limit)
	conn.Heartbeat(limit)
}

// dial waits for rank 0 to appear. It looks the name up again and again, since
// that may not exist yet, or still lead to an earlier run's address.
func (m member) dial() (*wire.Conn, error) {
	const attemptTime, pause = 10 * time.Second, 100 * time.Millisecond
	limit := param.ConnectTimeout.Get(m.settings)
	for began := time.Now(); ; time.Sleep(pause) {
		targets, err := m.targets()
		if err == nil {
			var conn *wire.Conn
			if conn, err = (wire.Dialer{Identity: m.self, Timeout: attemptTime}).Dial(context.Background(), 0, targets); err == nil {
				m.keepAlive(conn)
				return conn, nil
			}
		}
		if errors.Is(err, wire.ErrRefused) {
			return nil, err
		}
		if limit > 0 && time.Since(began) > limit {
			return nil, fmt.Errorf("rank 0 did not appear within %v (the setting connect_timeout): %w", limit, err)
		}
	}
}
