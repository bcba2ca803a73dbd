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
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/shm"
)

// Spec describes a node's share of a job.
type Spec struct {
	Job         pmi.Job
	Programs    []Program
	Ranks       []Rank
	Slots       int           // on all hosts
	MergeOutput bool          // a rank writes both of its streams to one pipe, as Stdout
	KillDelay   time.Duration // from SIGTERM to SIGKILL
	ShmDir      string        // where to sweep away stale segments
}

// Program is a command that some ranks run.
type Program struct {
	Args []string // the first is looked up in the rank's PATH, then in Dir
	Env  []string // NAME=VALUE, on top of the node's own environment
	Dir  string   // the working folder; empty keeps the node's
	Path string   // more folders to search after those of PATH
}

// Rank is one process.
type Rank struct {
	Rank    int
	Program int      // an index into Spec.Programs, and PMI's appnum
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
	Stdin  io.Reader
	Notify func(Event)
	// Output gets what a rank wrote, cut anywhere, and nothing at the end of
	// the stream. It must not keep data. While it blocks, so does the rank.
	Output func(rank int, stream Stream, data []byte)
}

// Event is news for the head. One field is set.
type Event struct {
	PMI     *pmi.Event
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

// Failure is a fault that must end the job.
type Failure struct {
	Status int
	Text   string
	Lost   bool // the node itself is gone
}

// Command is an order from the head.
type Command struct {
	Kind    CommandKind
	Entries []pmi.Entry
	Signal  unix.Signal
}

// CommandKind says what a Command asks for.
type CommandKind uint8

// The kinds of Command.
const (
	Release CommandKind = iota + 1 // complete the PMI barrier with Entries
	Inspect                        // ask every rank to describe itself
	Signal                         // pass Signal to every rank
	Stop                           // SIGTERM now, and SIGKILL after the delay
	Kill                           // SIGKILL now
)

// Node is the running ranks of one machine.
type Node struct {
	spec   Spec
	links  Links
	server *pmi.Server

	leaders sync.WaitGroup // the ranks' own processes
	holders sync.WaitGroup // their pipes and sockets, which descendants may hold
	kill    func()         // closes killed, once
	killed  chan struct{}

	mu        sync.Mutex
	processes []*process
	stopping  bool
}

// Start starts the ranks in the background. The last event is always Done.
func Start(spec Spec, links Links) *Node {
	n := &Node{spec: spec, links: links, killed: make(chan struct{})}
	n.server = pmi.NewServer(spec.Job, func(e pmi.Event) { links.Notify(Event{PMI: &e}) })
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
	case Release:
		n.server.Release(c.Entries)
	case Inspect:
		go func() {
			for _, r := range n.spec.Ranks {
				n.server.Inspect(r.Rank)
			}
		}()
	case Signal:
		n.signal(c.Signal)
	case Stop:
		n.halt(unix.SIGTERM)
		n.signal(unix.SIGCONT) // A stopped rank would never see the other.
		time.AfterFunc(n.spec.KillDelay, n.kill)
	case Kill:
		n.kill()
	}
}

// halt signals the ranks, and starts no more of them.
func (n *Node) halt(sig unix.Signal) {
	n.mu.Lock()
	n.stopping = true
	n.mu.Unlock()
	n.signal(sig)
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

	// What the ranks left running gets the usual delay to finish its output.
	drained := make(chan struct{})
	go func() {
		n.holders.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-n.killed:
	case <-time.After(n.spec.KillDelay):
	}
	n.kill()
	for _, p := range n.processes {
		p.release()
	}
	<-drained
	sweep()
	n.links.Notify(Event{Done: true})
}

func (n *Node) startAll() *Failure {
	if err := raiseLimits(len(n.spec.Ranks)); err != nil {
		return &Failure{Status: 1, Text: err.Error()}
	}
	commands, failure := n.commands()
	if failure != nil {
		return failure
	}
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
		p, err := n.start(commands[i], inputs.files[i])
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
func (n *Node) start(c command, stdin *os.File) (*process, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.stopping {
		return nil, nil
	}
	p, err := spawn(c, stdin, n.spec.MergeOutput)
	if err == nil {
		n.processes = append(n.processes, p)
	}
	return p, err
}

// attend serves a rank for as long as it lives.
func (n *Node) attend(r Rank, p *process) {
	for stream, pipe := range p.outputs {
		n.holders.Go(func() {
			forward(pipe, func(data []byte) { n.links.Output(r.Rank, Stream(stream), data) })
		})
	}
	n.holders.Go(func() {
		if err := n.server.Serve(p.socket, r.Rank, r.Program); err != nil {
			n.links.Notify(Event{Failure: &Failure{Status: 1, Text: fmt.Sprintf("cannot serve rank %d: %v", r.Rank, err)}})
		}
	})
	n.leaders.Go(func() { n.links.Notify(Event{Exited: &Exited{r.Rank, p.wait()}}) })
}
