package pmi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// abortPatience is how long Abort lets the launcher act first. Exiting at once
// would race with the request, and Hydra would report a crash instead.
const abortPatience = time.Second

var errClosed = errors.New("the connection to the launcher is closed")

// Client is one rank's connection to its launcher. It is safe for concurrent
// use; requests take turns.
type Client struct {
	conn        io.ReadWriteCloser
	rank, size  int
	appNum      int
	launcherPID int
	job         string // the key-value space's name
	server      string // what to call the other end
	native      bool   // the server is Tandem's

	batch batch

	turn    sync.Mutex           // held from a request to its reply
	replies chan pmiwire.Message // filled by listen, and closed when it ends
	closed  chan struct{}        // closed after replies

	watching atomic.Bool // whether losing the launcher ends the process
	inspect  atomic.Pointer[func() []byte]
}

// NewClient speaks over conn, whose other end the messages call server. Start must follow.
func NewClient(conn io.ReadWriteCloser, rank, size int, server string) *Client {
	c := &Client{conn: conn, rank: rank, size: size, server: server, replies: make(chan pmiwire.Message, 1), closed: make(chan struct{})}
	go c.listen()
	return c
}

// Start performs the protocol's opening. From then on the process exits if the server goes away.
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
	c.job = m["kvsname"]
	return nil
}

// listen reads all that the launcher sends, until the connection ends.
func (c *Client) listen() {
	lines := pmiwire.NewScanner(c.conn)
	for lines.Scan() {
		m := pmiwire.Parse(lines.Text())
		if m["cmd"] == "inspect" {
			go c.describe()
			continue
		}
		if m["cmd"] == "ended" {
			reason, _ := hex.DecodeString(m["value"])
			status, _ := strconv.Atoi(m["exitcode"])
			Exit(c.rank, status, string(reason))
		}
		c.replies <- m
	}
	if c.watching.Load() {
		Exit(c.rank, 1, "it has lost "+c.server)
	}
	close(c.replies)
	close(c.closed)
}

// describe answers an inspection. One that was meant for a script's previous
// program may come before OnInspect, and gets an empty answer.
func (c *Client) describe() {
	var report []byte
	if inspect := c.inspect.Load(); inspect != nil {
		report = (*inspect)()
	}
	_ = c.send("cmd=inspection value=" + hex.EncodeToString(report)) // A broken connection is listen's business.
}

// Exit ends a process whose job is over.
func Exit(rank, status int, reason string) {
	fmt.Fprintf(os.Stderr, "tandem: rank %d exits because %s\n", rank, reason)
	os.Exit(status)
}

// send writes one line. Files and sockets keep concurrent writes apart.
func (c *Client) send(line string) error {
	_, err := io.WriteString(c.conn, line+"\n")
	return err
}

// Call sends a request, and returns the reply, whose cmd must be reply. A refusal
// is returned along with its error.
func (c *Client) Call(request, reply string) (pmiwire.Message, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	if err := c.send(request); err != nil {
		return nil, fmt.Errorf("%w: %w", errClosed, err)
	}
	return c.await(reply)
}

func (c *Client) await(reply string) (pmiwire.Message, error) {
	m, ok := <-c.replies
	switch {
	case !ok:
		return nil, errClosed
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

// OnInspect names the function that describes this rank when the launcher asks
// why the job hangs. It runs on a goroutine of its own. Only Tandem's launcher asks.
func (c *Client) OnInspect(describe func() []byte) {
	if c.native {
		c.inspect.Store(&describe)
		_ = c.send("cmd=inspectable") // A broken connection is listen's business.
	}
}

// Abort asks the launcher to end the job with code, and exits. It does not
// wait for its turn, so it works while another goroutine is in Barrier.
func (c *Client) Abort(code int) {
	status := pmiwire.AbortStatus(code)
	c.watching.Store(false)
	if !c.native {
		awaitRead(abortPatience, 1, 2)
	}
	if c.send("cmd=abort exitcode="+strconv.Itoa(status)) == nil {
		select {
		case <-c.closed:
		case <-time.After(abortPatience):
		}
	}
	os.Exit(status)
}

// Finalize tells the launcher that this rank may now exit.
func (c *Client) Finalize() error {
	c.watching.Store(false) // The server may hang up as soon as it has answered.
	_, err := c.Call("cmd=finalize", "finalize_ack")
	c.conn.Close()
	return err
}
