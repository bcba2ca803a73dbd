package pmi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// abortPatience is how long Abort lets the launcher act first. Exiting at once
// would race with the request, and Hydra would report a crash instead.
const abortPatience = 5 * time.Second

// Client is one rank's connection to its launcher. It is safe for concurrent
// use; requests take turns.
type Client struct {
	conn        io.ReadWriteCloser
	rank, size  int
	appNum      int
	launcherPID int
	universe    int
	facts       Facts
	server      string // what to call the other end
	native      bool   // the server is Tandem's

	batch batch

	turn    sync.Mutex           // held from a request to its reply
	replies chan pmiwire.Message // filled by listen, and closed when it ends
	closed  chan struct{}        // closed after replies

	cause error // why the connection has ended; set before replies is closed

	notices  notice.Log
	watching atomic.Bool // whether losing the server ends the job
	keep     func()      // if set, it saves the connection for a later Init
	inspect  atomic.Pointer[func() []byte]
}

// NewClient speaks over conn, whose other end the messages call server. Start must follow.
func NewClient(conn io.ReadWriteCloser, rank, size int, server string) *Client {
	c := &Client{conn: conn, rank: rank, size: size, server: server, replies: make(chan pmiwire.Message, 1), closed: make(chan struct{})}
	go c.listen()
	return c
}

// Start performs the protocol's opening. From then on the job is over if the server goes away.
func (c *Client) Start() error {
	if c.rank < 0 || c.rank >= c.size {
		return fmt.Errorf("rank %d is not in a job of size %d", c.rank, c.size)
	}
	// Slurm accepts only this spelling.
	m, err := c.Call("cmd=init pmi_version=1 pmi_subversion=1", "response_to_init")
	if err != nil {
		return err
	}
	c.native = m["tandem"] == "1"
	c.watching.Store(true)
	if c.native { // Tandem's reply has said the rest already.
		c.batch.offered = m["batch"] == "1"
		c.batch.receive(m)
		c.universe, _ = strconv.Atoi(m["universe"])
		c.facts.Hosts, _ = strconv.Atoi(m["hosts"])
		c.facts.Alias, c.facts.Tells = m["alias"], m["coordinator"] != "true"
	} else {
		if m, err = c.Call("cmd=get_appnum", "appnum"); err != nil {
			return err
		}
	}
	appNum, _ := strconv.Atoi(m["appnum"])
	c.appNum = max(appNum, 0) // Slurm says -1.
	if !c.native {
		if m, err = c.Call("cmd=get_my_kvsname", "my_kvsname"); err != nil {
			return err
		}
	}
	c.facts.World = m["kvsname"]
	c.facts.Spawns = c.facts.Tells || !c.native && strings.HasPrefix(c.facts.World, hydraPrefix)
	return nil
}

// Continue says that the job is to outlive its ranks. That includes a coordinator's rank 0.
func (c *Client) Continue() error {
	if !c.native {
		return nil
	}
	c.watching.Store(c.facts.Tells)
	_, err := c.Call("cmd=continue", "continuing")
	return err
}

// Notices returns what the server has told of the job. Its end is there before any call fails for it.
func (c *Client) Notices() *notice.Log { return &c.notices }

// listen reads all that the launcher sends, until the connection or the job ends.
func (c *Client) listen() {
	end, told := notice.End(1, "it has lost "+c.server), false
	for lines := pmiwire.NewScanner(c.conn); !told && lines.Scan(); {
		switch m := pmiwire.Parse(lines.Text()); m["cmd"] {
		case "inspect":
			go c.describe()
		case string(notice.Died):
			c.notices.Add(notice.Parse(m))
		case string(notice.Ended):
			end, told = notice.Parse(m), true
		default:
			c.replies <- m
		}
	}
	if told || c.watching.Load() {
		c.notices.Add(end)
	}
	c.cause = errors.New(end.Reason)
	c.conn.Close()
	close(c.replies)
	close(c.closed)
}

// describe answers an inspection. One that was meant for a script's previous
// program may come before Ready, and gets an empty answer.
func (c *Client) describe() {
	var report []byte
	if inspect := c.inspect.Load(); inspect != nil {
		report = (*inspect)()
	}
	_ = c.send("cmd=inspection value=" + hex.EncodeToString(report)) // A broken connection is listen's business.
}

// send writes one line. Files and sockets keep concurrent writes apart.
func (c *Client) send(line string) error {
	_, err := wire.Send(c.conn, []byte(line+"\n"))
	return err
}

// Call sends a request, and returns the reply, whose cmd must be reply. A refusal
// is returned along with its error.
func (c *Client) Call(request, reply string) (pmiwire.Message, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	if err := c.send(request); err != nil {
		<-c.closed // The server has hung up, and may have said why.
		return nil, c.cause
	}
	return c.await(reply)
}

func (c *Client) await(reply string) (pmiwire.Message, error) {
	m, ok := <-c.replies
	switch {
	case !ok:
		return nil, c.cause
	case m["cmd"] != reply:
		return nil, fmt.Errorf("the launcher sent %q where %q was due", m["cmd"], reply)
	case m.Failed():
		return m, fmt.Errorf("the launcher refused (%s rc=%s %s)", reply, m["rc"], m["msg"])
	}
	return m, nil
}

// Rank returns this process's rank in the job.
func (c *Client) Rank() int { return c.rank }

// Size returns the number of ranks in the job.
func (c *Client) Size() int { return c.size }

// AppNum returns the index of this rank's program on the launcher's command line.
func (c *Client) AppNum() int { return c.appNum }

// Foreign reports whether the launcher is another than Tandem's.
func (c *Client) Foreign() bool { return !c.native }

// LauncherPID returns the process on this node from which its ranks descend,
// or 0 if that is unknown or in another PID namespace.
func (c *Client) LauncherPID() int { return c.launcherPID }

// Secret returns the job's secret, which only Tandem's launcher has.
func (c *Client) Secret() ([]byte, error) {
	if !c.native {
		return nil, nil
	}
	m, err := c.Call("cmd=get_secret", "secret")
	if err != nil {
		return nil, err
	}
	return hex.DecodeString(m["value"])
}

// Barrier waits for every rank. Afterwards Get sees all that they have Put.
func (c *Client) Barrier() error {
	m, err := c.Call("cmd=barrier_in"+c.batch.flush(), "barrier_out")
	c.batch.receive(m)
	return err
}

// Ready says that Init is done. Tandem's launcher may then send notices, and call
// describe, on a goroutine of its own, to learn why the job hangs.
func (c *Client) Ready(describe func() []byte) {
	if c.native {
		c.inspect.Store(&describe)
		_ = c.send("cmd=watch") // A broken connection is listen's business.
	}
}

// Abort asks the launcher to end the job with code. It does not
// wait for its turn, so it works while another goroutine is in Barrier.
func (c *Client) Abort(code int) {
	status := pmiwire.AbortStatus(code)
	c.watching.Store(false)
	if !c.native {
		AwaitOutput()
	}
	if c.send("cmd=abort exitcode="+strconv.Itoa(status)) == nil {
		select {
		case <-c.closed:
		case <-time.After(abortPatience):
		}
	}
}

// Finalize tells the launcher that this rank may now exit.
func (c *Client) Finalize() error {
	needed := c.watching.Swap(false) // The server may hang up as soon as it has answered.
	_, err := c.Call("cmd=finalize", "finalize_ack")
	if err == nil && c.keep != nil {
		c.keep()
	}
	c.conn.Close()
	if _, over := c.notices.First(notice.Ended); !needed && !over {
		return nil
	}
	return err
}
