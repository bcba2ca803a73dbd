// Package node runs the ranks that a job has on one machine: it starts and
// binds them, serves their PMI requests, reads their output and ends them.
//
// A node takes no decision for the job. It reports Events to the job's head
// and obeys its Commands, whether the head is in the same process or far away.
//
// Each rank leads a process group, so that signals reach whatever a wrapper
// script has started. No member of those groups outlives the node, even if the
// node's own process is killed.
package node

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/shm"
)

// Spec describes a node's share of a job.
type Spec struct {
	Job         pmiserver.Job
	Programs    map[int]Program // those of its ranks, by PMI's appnum
	Ranks       []Rank          // rising
	Slots       int             // on all hosts
	MergeOutput bool            // a rank writes both of its streams to one pipe, as Stdout
	KillDelay   time.Duration   // from SIGTERM to SIGKILL
	ShmDir      string          // where to sweep away stale segments
}

// Program is a command that some ranks run.
type Program struct {
	Args            []string // the first is looked up in FirstPath, the rank's PATH, Path and Dir
	Env             []string // NAME=VALUE, on top of the node's own environment
	LoginEnv        bool     // of which it gets only the variables that any login has
	Dir             string   // the working folder; empty keeps the node's
	FirstPath, Path string   // lists of folders, as PATH is
}

// Rank is one process.
type Rank struct {
	Rank    int
	Program int      // a key of Spec.Programs
	Wrapper []string // words before the program's own
	Stdin   bool     // reads the job's input, and not /dev/null
	CPUs    binding.CPUSet
}

// Stream is one of a rank's two outputs.
type Stream uint8

// The streams.
const (
	Stdout Stream = iota
	Stderr
)

// Links connects a node to its head. The functions are called concurrently.
type Links struct {
	Stdin io.Reader
	// SignalMask, if set, is what the ranks start with. In a C program the node's own threads block everything.
	SignalMask *unix.Sigset_t
	Notify     func(Event)
	// Output gets what a rank wrote, cut anywhere, and nothing at the end of
	// the stream. It must not keep data. While it blocks, so does the rank.
	Output func(rank int, stream Stream, data []byte)
}

// Event is news for the head. One field is set.
type Event struct {
	Ready   bool // its programs exist, and it awaits Launch
	Warning string
	PMI     *pmiserver.Event
	Started *Started
	Exited  *Exited
	Failure *Failure
	Done    bool // the last event: no process is left, and all output is passed on
}

// Started says that a rank's process exists.
type Started struct{ Rank, PID int }

// Exited says how a rank's process ended. It follows that rank's PMI events.
type Exited struct {
	Rank   int
	Status unix.WaitStatus
}

// Failure is a fault that the node cannot get over.
type Failure struct {
	Status  int
	Text    string
	Lost    bool // the node itself is gone
	Leaving bool // it has been told to go, and awaits Stop
}

// Command is an order from the head.
type Command struct {
	Kind    CommandKind
	Entries []pmiserver.Entry
	Signal  unix.Signal
	Rank    int            `json:",omitempty"`
	Text    string         `json:",omitempty"`
	Notice  *notice.Notice `json:",omitempty"`
}

// CommandKind says what a Command asks for.
type CommandKind uint8

// The kinds of Command.
const (
	Launch    CommandKind = iota + 1 // start the ranks
	Release                          // complete the PMI barrier with Entries
	Reply                            // answer the request of Rank with Text
	Tell                             // pass Notice to every rank
	Inspect                          // ask every rank to describe itself
	Signal                           // pass Signal to every rank
	Interrupt                        // SIGINT now; Stop or Kill will follow
	Stop                             // SIGTERM now, and SIGKILL after the delay
	Kill                             // SIGKILL now
)

// Node is the running ranks of one machine.
type Node struct {
	spec   Spec
	links  Links
	server *pmiserver.Server
	spares *fdpass.Server // offers each rank's connection again, by its rank

	leaders    sync.WaitGroup // the ranks' own processes
	holders    sync.WaitGroup // their pipes and sockets, which descendants may hold
	proceed    func()         // closes proceeding, once
	proceeding chan struct{}  // the head has said Launch, or has ended the job
	kill       func()         // closes killed, once
	killed     chan struct{}

	forwarding atomic.Int32 // calls of Links.Output that are under way
	forwarded  atomic.Int64 // bytes

	mu        sync.Mutex
	processes []*process
	stopping  atomic.Bool // set before halt signals, so that no rank starts unsignalled
}

// Start prepares the ranks in the background, and starts them on Launch. The last
// event is always Done.
func Start(spec Spec, links Links) *Node {
	n := &Node{spec: spec, links: links, spares: fdpass.NewServer(), killed: make(chan struct{}), proceeding: make(chan struct{})}
	n.proceed = sync.OnceFunc(func() { close(n.proceeding) })
	n.server = pmiserver.NewServer(spec.Job, func(e pmiserver.Event) { links.Notify(Event{PMI: &e}) })
	n.kill = sync.OnceFunc(func() {
		n.halt(unix.SIGKILL)
		close(n.killed)
	})
	go n.run()
	return n
}

// Do carries out a command, without waiting for the ranks or calling Links.
func (n *Node) Do(c Command) {
	switch c.Kind {
	case Launch:
		n.proceed()
	case Release:
		n.server.Release(c.Entries)
	case Reply:
		n.server.Reply(c.Rank, c.Text)
	case Tell:
		n.bury(c.Notice.Process)
		n.server.Notices.Add(*c.Notice)
	case Inspect:
		go func() {
			for _, r := range n.spec.Ranks {
				n.server.Inspect(r.Rank)
			}
		}()
	case Signal:
		n.signal(c.Signal)
	case Interrupt:
		n.halt(unix.SIGINT)
	case Stop:
		n.halt(unix.SIGTERM)
		time.AfterFunc(n.spec.KillDelay, n.kill)
	case Kill:
		n.kill()
	}
}

// bury kills what a dead rank has left in its group. If the rank was a wrapper, that
// is the MPI program, which must not run on while its peers take it for dead.
func (n *Node) bury(dead pmiwire.Process) {
	n.mu.Lock()
	defer n.mu.Unlock()
	i, found := slices.BinarySearchFunc(n.spec.Ranks, dead.Rank, func(r Rank, rank int) int { return r.Rank - rank })
	if found && strings.HasPrefix(dead.World, n.spec.Job.Name) && i < len(n.processes) {
		n.processes[i].signal(unix.SIGKILL)
	}
}

// halt signals the ranks, and starts no more of them.
func (n *Node) halt(sig unix.Signal) {
	n.stopping.Store(true)
	n.proceed()
	n.signal(sig)
	n.signal(unix.SIGCONT) // A stopped rank would never see the other.
}

func (n *Node) signal(sig unix.Signal) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.processes {
		p.signal(sig)
	}
}

func (n *Node) run() {
	// The ranks inherit this thread's CPU mask, and die when it exits.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	// Sweeping is a courtesy: "tandem clean" explains what it cannot remove.
	sweep := func() { _, _ = shm.Sweep(n.spec.ShmDir) }
	sweep()
	if failure := n.startAll(); failure != nil {
		n.links.Notify(Event{Failure: failure})
	}
	n.leaders.Wait()
	n.spares.Close()

	drained := make(chan struct{})
	go func() {
		n.holders.Wait()
		close(drained)
	}()
	if !n.awaitLeftovers(drained) && slices.ContainsFunc(n.processes, (*process).alive) {
		n.links.Notify(Event{Warning: fmt.Sprintf("killing what the ranks have left running for %v; let them wait for it, or raise the setting kill_delay", n.spec.KillDelay)})
	}
	n.kill()
	for _, p := range n.processes {
		p.release()
	}
	<-drained
	sweep()
	n.links.Notify(Event{Done: true})
}

// awaitLeftovers gives what the ranks left running, such as a filter of their
// output, the usual delay to finish. It reports false if that has run out. Time in
// which the head's reader holds it up does not count, unless it never stops writing.
func (n *Node) awaitLeftovers(drained <-chan struct{}) bool {
	const step, mostBytes = 10 * time.Millisecond, 16 << 20
	limit := n.forwarded.Load() + mostBytes
	for waited := time.Duration(0); waited <= n.spec.KillDelay; {
		select {
		case <-drained:
			return true
		case <-n.killed:
			return true
		case <-time.After(step):
		}
		if heldUp := n.forwarding.Load() > 0 && n.forwarded.Load() < limit; !heldUp && !n.stopping.Load() {
			waited += step
		}
	}
	return false
}

func (n *Node) startAll() *Failure {
	if err := raiseLimits(len(n.spec.Ranks)); err != nil {
		return &Failure{Status: 1, Text: err.Error()}
	}
	commands, failure := n.commands()
	if failure != nil {
		return failure
	}
	n.links.Notify(Event{Ready: true})
	<-n.proceeding
	inputs, err := openInputs(n.spec.Ranks, n.links.Stdin)
	if err != nil {
		return &Failure{Status: 1, Text: err.Error()}
	}
	defer inputs.close()
	if mask, err := binding.Affinity(); err == nil {
		defer func() { _ = binding.BindThread(mask) }() // It held a moment ago.
	}
	for i, r := range n.spec.Ranks {
		if !r.CPUs.IsEmpty() {
			if err := binding.BindThread(r.CPUs); err != nil {
				return &Failure{Status: 1, Text: fmt.Sprintf("rank %d: %v", r.Rank, err)}
			}
		}
		p, err := n.start(r.Rank, commands[i], inputs.files[i])
		if err != nil {
			return startFailure(commands[i], err)
		}
		if p == nil {
			break
		}
		n.links.Notify(Event{Started: &Started{r.Rank, p.pid}})
		n.attend(r, p)
	}
	return nil
}

// start starts one rank, unless the node is stopping.
func (n *Node) start(rank int, c command, stdin *os.File) (*process, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.stopping.Load() {
		return nil, nil
	}
	if own := new(unix.Sigset_t); n.links.SignalMask != nil && unix.PthreadSigmask(unix.SIG_SETMASK, n.links.SignalMask, own) == nil {
		defer func() { _ = unix.PthreadSigmask(unix.SIG_SETMASK, own, nil) }() // It held a moment ago.
	}
	// Only a rank whose wrapper closes descriptors would miss an offer that fails.
	offer := func(spare *os.File) { _ = n.spares.Offer(uint64(rank), spare) }
	p, err := spawn(c, stdin, n.spec.MergeOutput, offer)
	if errors.Is(err, unix.ENOEXEC) && c.isShellScript() {
		p, err = spawn(c.inShell(), stdin, n.spec.MergeOutput, offer)
	}
	if err == nil {
		n.processes = append(n.processes, p)
	}
	return p, err
}

// attend serves a rank for as long as it lives.
func (n *Node) attend(r Rank, p *process) {
	for stream, pipe := range p.outputs {
		n.holders.Go(func() {
			forward(pipe, func(data []byte) {
				n.forwarding.Add(1)
				n.links.Output(r.Rank, Stream(stream), data)
				n.forwarded.Add(int64(len(data)))
				n.forwarding.Add(-1)
			})
		})
	}
	n.holders.Go(func() {
		if err := n.server.Serve(p.socket, r.Rank, r.Program); err != nil {
			n.links.Notify(Event{Failure: &Failure{Status: 1, Text: fmt.Sprintf("cannot serve rank %d: %v", r.Rank, err)}})
		}
	})
	n.leaders.Go(func() {
		status := p.wait()
		n.spares.Withdraw(uint64(r.Rank))
		p.spare.Close() // The server reads until every copy is closed.
		n.links.Notify(Event{Exited: &Exited{r.Rank, status}})
	})
}
