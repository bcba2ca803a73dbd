package pmix

import (
	"cmp"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// SlurmPrefix starts the name of a world of Slurm's, which goes on with JOB.STEP.
const SlurmPrefix = "slurm.pmix."

// abortPatience is how long Abort waits for the launcher's answer.
const abortPatience = 5 * time.Second

// Client is one rank's connection to its node's PMIx server. It is safe for
// concurrent use; requests take turns.
type Client struct {
	*Library
	self                   proc
	size, appNum, universe int
	launcherPID            int

	store     store
	inherited pmiwire.Message // the values that this world was spawned with
	ownNames  names.Table     // for a launcher that keeps none

	notices   notice.Log
	continues atomic.Bool // the job is to outlive its ranks
	leaving   atomic.Bool // losing the server no longer ends the job
}

// Connect joins the job that the environment describes. If it fails, it unloads the library.
func (l *Library) Connect(launcherPID int) (*Client, error) {
	c := &Client{Library: l, launcherPID: launcherPID, inherited: pmiwire.Parse(os.Getenv(ValuesVariable)),
		store: store{fetched: map[record]pmiwire.Message{}}}
	err := c.do(func(f *proxy.Frame) error {
		// From PMIx 4 on, a process that reaches no server gets an error, and is a job of its own.
		self := f.New(proc{})
		if err := c.call(f, "Init", self, 0, 0); err != nil {
			return err
		}
		c.self = proxy.Load[proc](f, self)
		// With no codes it takes all events. It returns the handler's number.
		f.Call(c.functions["Register_event_handler"], 0, 0, 0, 0, proxy.Callback, 0, 0)
		return nil
	})
	if err == nil {
		c.size, _, err = c.get(rankWildcard, keyJobSize)
	}
	if err == nil && c.Rank() >= c.size {
		err = fmt.Errorf("rank %d is not in a job of size %d", c.Rank(), c.size)
	}
	if err != nil {
		l.helper.Close()
		return nil, fmt.Errorf("%w in %s", err, l.file)
	}
	c.appNum, _, _ = c.get(c.self.Rank, keyAppNum) // A launcher need not have these two.
	c.universe, _, _ = c.get(rankWildcard, keyUniverseSize)
	go c.listen()
	return c, nil
}

// get returns a value of a rank, or with rankWildcard of the world. It is a number or else data.
func (c *Client) get(rank uint32, name string) (number int, data []byte, err error) {
	err = c.do(func(f *proxy.Frame) error {
		result := f.New(word(0))
		if err := c.call(f, "Get", f.New(proc{c.self.Namespace, rank}), f.Text(name), 0, 0, result); err != nil {
			return err
		}
		if address := proxy.Load[word](f, result); address != 0 {
			v := proxy.Load[value](f, address)
			number, data = int(int32(v.Data)), v.take(f)
			f.Free(address)
		}
		return nil
	})
	return number, data, err
}

// Rank returns this process's rank in the job.
func (c *Client) Rank() int { return int(c.self.Rank) }

// Size returns the number of ranks in the job.
func (c *Client) Size() int { return c.size }

// AppNum returns the index of this rank's program on the launcher's command line.
func (c *Client) AppNum() int { return c.appNum }

// Universe returns how many processes the job has room for, or 0 if that is unknown.
func (c *Client) Universe() int { return c.universe }

// Foreign is true, since Tandem's launcher does not speak PMIx.
func (*Client) Foreign() bool { return true }

// LauncherPID returns what Connect was given.
func (c *Client) LauncherPID() int { return c.launcherPID }

// Secret returns nil, since PMIx has none.
func (*Client) Secret() ([]byte, error) { return nil, nil }

// Facts returns those of this rank's world. Only a spawn shows whether the launcher can spawn.
func (c *Client) Facts() pmi.Facts {
	return pmi.Facts{World: c.self.Namespace.String(), Spawned: len(c.inherited) > 0, Spawns: true}
}

// Continue says that the job is to outlive its ranks. The launcher must have been told too.
func (c *Client) Continue() error {
	c.continues.Store(true)
	return nil
}

// Ready does nothing, since no PMIx launcher asks why a job hangs.
func (*Client) Ready(func() []byte) {}

// Notices has the job's end, and the deaths in other worlds.
func (c *Client) Notices() *notice.Log { return &c.notices }

// Abort asks the launcher to end the job with code. It does not wait for its turn,
// so it works while another goroutine is in Barrier.
func (c *Client) Abort(code int) {
	if c.leaving.Swap(true) { // The job is over already.
		return
	}
	pmi.AwaitOutput()
	defer time.AfterFunc(abortPatience, c.helper.Close).Stop()
	_ = c.helper.First.Do(func(f *proxy.Frame) {
		// If this fails, the launcher ends the job for a rank that has not finalized.
		_ = c.call(f, "Abort", word(pmiwire.AbortStatus(code)), f.Text(fmt.Sprintf("rank %d aborted the job with code %d", c.Rank(), code)), 0, 0)
	})
}

// Finalize tells the launcher that this rank may now exit.
func (c *Client) Finalize() (err error) {
	defer c.helper.Close()
	if c.size > 1 && !c.collects && !c.continues.Load() {
		// A node's server may end with its last rank, and take their values along.
		err = c.do(c.fence)
	}
	c.leaving.Store(true)
	return cmp.Or(err, c.do(func(f *proxy.Frame) error { return c.call(f, "Finalize", 0, 0) }))
}
