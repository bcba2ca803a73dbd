package simulation

import (
	"encoding/json"
	"net"
	"strconv"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/boot/coordinator"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// A launcher connects a rank to whatever started the job.
type launcher func(r *rank) (boot.Client, error)

// A line is a rank's end of that connection.
type line struct {
	net.Conn
	*rank
}

func (l line) Write(request []byte) (int, error) {
	l.requests.Add(1)
	return l.Conn.Write(request)
}

// Read counts at the hub if that is the coordinator, which answers each rank itself.
func (l line) Read(reply []byte) (int, error) {
	n, err := l.Conn.Read(reply)
	if running.coordinated {
		running.hubBytes.Add(int64(n))
	}
	return n, err
}

// A head passes events and commands between the nodes' servers, as that of "tandem run" does.
type head struct {
	*job
	mu        sync.Mutex
	servers   []*pmiserver.Server
	fence     *pmiserver.Fence
	directory *pmiserver.Directory
}

func (j *job) launch() launcher {
	h := &head{job: j, fence: pmiserver.NewFence(len(j.ranks)), directory: pmiserver.NewDirectory(j.nodes)}
	nodes := make([]int, len(j.ranks))
	for i := range nodes {
		nodes[i] = j.ranks[i].node
	}
	spec := pmiserver.Job{Name: pmiwire.NewWorld(), Size: len(nodes), Nodes: nodes, Secret: pmiserver.NewSecret()}.Spread()
	for i := range j.nodes {
		h.send(spec)
		h.servers = append(h.servers, pmiserver.NewServer(spec, func(e pmiserver.Event) { h.handle(i, e) }))
	}
	return func(r *rank) (boot.Client, error) {
		near, far := net.Pipe()
		go func() { _ = h.servers[r.node].Serve(far, r.number, 0) }() // The rank would get an error too.
		client := pmi.NewClient(line{near, r}, r.number, len(nodes), "the simulation")
		return client, client.Start()
	}
}

// send counts what the head would write to a helper.
func (h *head) send(message any) {
	text, _ := json.Marshal(message) // It holds only numbers and strings.
	h.hubBytes.Add(int64(len(text)))
}

func (h *head) handle(from int, e pmiserver.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch h.directory.Note(from, e); e.Kind {
	case pmiserver.Entered:
		if entries, complete := h.fence.Enter(e.Rank, e.Entries); complete {
			for i, share := range h.directory.Share(entries) {
				h.send(node.Command{Kind: node.Release, Entries: share})
				h.servers[i].Release(share)
			}
		}
	case pmiserver.Missed:
		reply := node.Command{Kind: node.Reply, Rank: e.Rank, Text: h.directory.Answer(e)}
		h.send(reply)
		h.servers[from].Reply(reply.Rank, reply.Text)
	}
}

func (j *job) coordinate() launcher {
	join, err := coordinator.Simulate(len(j.ranks), pmiserver.NewSecret())
	require.NoError(j.t, err)
	return func(r *rank) (boot.Client, error) {
		client, err := join(r.number, func(conn net.Conn) net.Conn { return line{conn, r} })
		return elsewhere{client, r.node}, err
	}
}

// elsewhere is the client of a rank that says that it runs on a host of its node's.
type elsewhere struct {
	boot.Client
	node int
}

func (c elsewhere) Put(key string, value []byte) error {
	if strings.HasPrefix(key, "tandem.host.") {
		value = strconv.AppendInt(value, int64(c.node), 10)
	}
	return c.Client.Put(key, value)
}
