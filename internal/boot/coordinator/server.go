package coordinator

import (
	"fmt"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/launch/ranklist"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// farewellTime bounds the telling of why a job has ended.
const farewellTime = time.Second

// coordinator stands in for a launcher, inside rank 0.
type coordinator struct {
	member
	world    string
	server   *pmiserver.Server
	listener *wire.Listener
	names    *names.Desk
	done     chan struct{} // closed once all ranks have gone, or the job has ended

	mu               sync.Mutex
	fence            *pmiserver.Fence
	conns            []net.Conn // by rank; nil until it joins
	joined           int
	finalized        []bool
	gone             int
	lost             string // the first rank that went without Finalize, in a job that continues,
	lostRank         int    // and its number
	continues, ended bool
}

// coordinate starts to serve the job, and returns rank 0's own connection.
func (m member) coordinate() (*coordinator, net.Conn, error) {
	listener, err := m.listen()
	if err != nil {
		return nil, nil, err
	}
	c := &coordinator{member: m, world: pmiwire.NewWorld(), listener: listener, fence: pmiserver.NewFence(m.size), conns: make([]net.Conn, m.size), finalized: make([]bool, m.size),
		names: names.NewDesk(new(names.Table)), done: make(chan struct{}), continues: param.Continues(m.settings)}
	c.server = pmiserver.NewServer(pmiserver.Job{Name: c.world, Size: m.size, Nodes: m.reunion.Nodes.Table(), Coordinator: true}, c.notify)
	go func() {
		for {
			conn, rank, err := listener.Accept()
			if err != nil {
				return
			}
			m.keepAlive(conn)
			go c.serve(conn, rank)
		}
	}()
	client, server := net.Pipe()
	go c.serve(server, 0)
	return c, client, nil
}

func (c *coordinator) serve(conn net.Conn, id uint64) {
	lines := pmiwire.NewScanner(conn)
	if !lines.Scan() {
		conn.Close()
		return
	}
	if refusal := c.admit(conn, id, pmiwire.Parse(lines.Text())["size"]); refusal != "" {
		fmt.Fprintf(conn, "cmd=joined rc=1 value=%x\n", refusal)
		conn.Close()
		return
	}
	rank := int(id)
	fmt.Fprint(conn, "cmd=joined rc=0\n")
	_ = c.server.Serve(conn, rank, 0) // Any end before finalize is a loss.
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.finalized[rank] {
		if c.lost == "" {
			c.lost, c.lostRank = fmt.Sprintf("rank %d at %v was lost before it called Finalize", rank, conn.RemoteAddr()), rank
		}
		c.names.Forget(pmiwire.Process{World: c.world, Rank: rank})
		c.checkLoss(rank)
	}
	if c.gone++; c.gone == c.size && !c.ended {
		c.ended = true
		close(c.done)
	}
}

// checkLoss ends the job if it cannot do without a lost rank. One that continues
// passes its barriers here only during Init. The caller holds mu.
func (c *coordinator) checkLoss(rank int) {
	if c.lost != "" && (!c.continues || c.fence.Awaits(rank)) {
		c.end(1, c.lost)
	}
}

// admit gives a process its place, or says why it has none.
func (c *coordinator) admit(conn net.Conn, rank uint64, size string) (refusal string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case size != strconv.Itoa(c.size) || rank >= uint64(c.size):
		return fmt.Sprintf("rank 0 has the size %d, and this process %.20s", c.size, size)
	case c.ended:
		return "the job has ended"
	case c.conns[rank] != nil:
		return fmt.Sprintf("the process at %v is rank %d already", c.conns[rank].RemoteAddr(), rank)
	}
	c.conns[rank] = conn
	if limit := param.ConnectTimeout.Get(c.settings); rank == 0 && limit > 0 { // Sooner, it might not hear why the job has ended.
		time.AfterFunc(limit, func() { c.checkArrivals(limit) })
	}
	if c.joined++; c.joined == c.size {
		c.listener.Close()
	}
	return ""
}

func (c *coordinator) checkArrivals(limit time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.joined < c.size {
		missing := ranklist.Where(c.size, func(rank int) bool { return c.conns[rank] == nil })
		c.end(1, fmt.Sprintf("%v did not join within %v (the setting connect_timeout)", missing, limit))
	}
}

func (c *coordinator) notify(e pmiserver.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e.Kind {
	case pmiserver.Entered:
		if entries, complete := c.fence.Enter(e.Rank, e.Entries); complete {
			c.server.Release(entries)
		}
		c.checkLoss(c.lostRank)
	case pmiserver.Asked:
		c.server.Reply(e.Rank, c.names.Answer(pmiwire.Process{World: c.world, Rank: e.Rank}, e.Request))
	case pmiserver.Finalized:
		c.finalized[e.Rank] = true
	case pmiserver.Aborted:
		c.end(pmiwire.AbortStatus(e.Code), fmt.Sprintf("rank %d aborted the job with code %d", e.Rank, e.Code))
	}
}

// end tells the ranks why the job is over. Rank 0 comes last, since it may exit. The caller holds mu.
func (c *coordinator) end(status int, reason string) {
	if c.ended {
		return
	}
	c.ended = true
	c.listener.Close()
	line, deadline := notice.End(status, reason).Line(), time.Now().Add(farewellTime)
	for rank, conn := range slices.Backward(c.conns) {
		if rank == 0 {
			deadline = time.Now().Add(farewellTime)
		}
		if conn != nil && conn.SetWriteDeadline(deadline) == nil {
			fmt.Fprint(conn, line)
		}
	}
	close(c.done)
}
