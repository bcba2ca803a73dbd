package remote

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// parting is how long a process that should end by itself is given to do so.
const parting = time.Second

// Helper is the head's handle on another host.
type Helper struct {
	host string
	say  func(string)

	agent      *exec.Cmd
	stdin      io.WriteCloser
	stdout     *os.File
	publicKey  chan []byte // the helper's, from stdout
	agentEnded chan struct{}

	link    *link
	stdio   *wire.Conn
	answers chan node.Answer
	started atomic.Pointer[assignment]
	alive   context.Context // its cause is the first fault
	lose    context.CancelCauseFunc

	outputEnded chan struct{} // the last frame has come
	nodeDone    chan struct{} // the Done event has
	outputRead  chan struct{} // no more output will be passed on, for whatever reason
	outputSteps atomic.Int64  // odd while a frame is being passed on
	readers     sync.WaitGroup
	dismiss     func()
}

// assignment is what Start was given.
type assignment struct {
	node.Links
	node.Spec
}

func (a *assignment) has(rank int) bool {
	if a == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(a.Ranks, rank, func(r node.Rank, rank int) int { return cmp.Compare(r.Rank, rank) })
	return found
}

func startHelper(agent *exec.Cmd, host string, say func(string)) (_ *Helper, err error) {
	h := &Helper{host: host, say: say, agent: agent, answers: make(chan node.Answer, 1),
		publicKey: make(chan []byte, 1), agentEnded: make(chan struct{}), outputEnded: make(chan struct{}), nodeDone: make(chan struct{}),
		outputRead: make(chan struct{})}
	h.alive, h.lose = context.WithCancelCause(context.Background())
	h.dismiss = sync.OnceFunc(h.close)
	if h.stdin, err = agent.StdinPipe(); err != nil {
		return nil, err
	}
	// Not StdoutPipe, which Wait would close with output still in it.
	var theirs *os.File
	if h.stdout, theirs, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer theirs.Close()
	agent.Stdout, agent.Stderr, agent.WaitDelay = theirs, remarks{h}, parting
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // The agent is signalled when this thread exits.
		defer runtime.UnlockOSThread()
		err := agent.Start()
		if started <- err; err == nil {
			_ = agent.Wait() // ProcessState has the result.
			close(h.agentEnded)
		}
	}()
	if err := <-started; err != nil {
		h.stdout.Close()
		return nil, err
	}
	h.readers.Go(func() { h.lose(h.readAgent()) })
	return h, nil
}

// remarks shows what the agent, a login script or the helper itself prints.
type remarks struct{ *Helper }

func (r remarks) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "tandem: ")); line != "" {
			r.say(r.host + ": " + line)
		}
	}
	return len(text), nil
}

// readAgent finds the helper's key in the agent's output, and shows the rest.
func (h *Helper) readAgent() error {
	const longestLine = 4 << 20
	lines := bufio.NewScanner(h.stdout)
	for lines.Buffer(nil, longestLine); lines.Scan(); {
		noise, text, marked := strings.Cut(lines.Text(), keyMarker)
		if fmt.Fprint(remarks{h}, noise); marked {
			key, _ := hex.DecodeString(text) // A garbled key is refused when it is used.
			select {
			case h.publicKey <- key:
			default:
			}
		}
	}
	return errors.New("its helper or launch agent has ended")
}

// readOutput passes on the ranks' output, and returns why there is no more.
func (h *Helper) readOutput() error {
	defer close(h.outputRead)
	for frames := gob.NewDecoder(h.stdio); ; {
		var f frame
		switch err := frames.Decode(&f); {
		case errors.Is(err, io.EOF):
			close(h.outputEnded)
			<-h.alive.Done() // The last events may still be on their way.
			return nil
		case err != nil:
			return explain(err)
		}
		if a := h.started.Load(); a.has(f.Rank) && f.Stream <= node.Stderr {
			h.outputSteps.Add(1)
			a.Output(f.Rank, f.Stream, f.Data)
			h.outputSteps.Add(1)
		}
	}
}

func (h *Helper) attach(l *link) {
	h.link = l
	done := sync.OnceFunc(func() { close(h.nodeDone) })
	h.readers.Go(func() {
		h.lose(l.receive(func(m message) {
			switch a, e := h.started.Load(), m.Event; {
			case m.Answer != nil:
				select {
				case h.answers <- *m.Answer:
				default:
				}
			case e == nil || a == nil:
			case e.Done:
				done()
			case e.Warning != "":
				a.Notify(node.Event{Warning: "on " + h.host + ": " + e.Warning})
			case e.Failure != nil:
				e.Failure.Text = "on " + h.host + ": " + e.Failure.Text
				a.Notify(*e)
			case e.PMI != nil && !a.has(e.PMI.Rank), e.Started != nil && !a.has(e.Started.Rank), e.Exited != nil && !a.has(e.Exited.Rank):
				h.lose(errors.New("its helper speaks of a rank that is not its own"))
			default:
				a.Notify(*e)
			}
		}))
	})
}

func (h *Helper) loss() error {
	return fmt.Errorf("lost the node %s: %w", h.host, context.Cause(h.alive))
}

// Ask puts a question to the host. Only one may be open at a time.
func (h *Helper) Ask(ctx context.Context, q node.Question) (node.Answer, error) {
	h.link.send(message{Question: &q})
	select {
	case a := <-h.answers:
		if a.Error == "" && len(a.Bindings) != len(q.Node.Ranks) {
			return a, fmt.Errorf("the helper on %s bound %d ranks of %d", h.host, len(a.Bindings), len(q.Node.Ranks))
		}
		return a, nil
	case <-h.alive.Done():
		return node.Answer{}, h.loss()
	case <-ctx.Done():
		return node.Answer{}, context.Cause(ctx)
	}
}

// Start is [node.Start] on the helper's host. If the host is lost, a Failure
// says so, and Done follows.
func (h *Helper) Start(spec node.Spec, links node.Links) {
	h.started.Store(&assignment{links, spec})
	go func() {
		input := writingHalf{h.stdio}
		if writeJSON(input, newOrder(spec)) == nil && links.Stdin != nil {
			node.FanOut(links.Stdin, []io.WriteCloser{input})
		} else {
			input.Close()
		}
	}()
	go func() {
		if !h.await(h.nodeDone) || !h.await(h.outputEnded) {
			links.Notify(node.Event{Failure: &node.Failure{Status: 1, Text: h.loss().Error(), Lost: true}})
		}
		h.dismiss()
		links.Notify(node.Event{Done: true})
	}()
}

// writingHalf leaves the connection open for reading.
type writingHalf struct{ *wire.Conn }

func (w writingHalf) Close() error { return w.CloseWrite() }

// await reports whether something happens before the host is lost.
func (h *Helper) await(happened <-chan struct{}) bool {
	select {
	case <-happened:
		return true
	case <-h.alive.Done():
		return false
	}
}

// Do is [node.Node.Do] on the helper's host.
func (h *Helper) Do(c node.Command) { h.link.send(message{Command: &c}) }

// close ends the helper and its agent, by force if need be.
func (h *Helper) close() {
	h.lose(errors.New("it was dismissed"))
	h.stdin.Close()
	patience := time.Duration(0) // An agent whose helper never called is stuck.
	if h.link != nil {
		h.link.close()
		if patience = parting; h.started.Load() != nil {
			patience += h.started.Load().KillDelay
		}
	}
	for _, sig := range []unix.Signal{unix.SIGTERM, unix.SIGKILL} {
		select {
		case <-h.agentEnded:
		case <-time.After(patience):
			_ = unix.Kill(-h.agent.Process.Pid, sig) // It may have ended this instant.
		}
		patience = parting
	}
	<-h.agentEnded
	if h.stdio != nil {
		h.drainOutput()
		h.stdio.Close()
	}
	h.stdout.Close()
	h.readers.Wait()
}

// drainOutput waits while the last output of a lost host is still arriving, or
// is held up by its reader.
func (h *Helper) drainOutput() {
	for seen := int64(-1); h.started.Load() != nil; {
		steps := h.outputSteps.Load()
		if steps == seen && steps%2 == 0 {
			return
		}
		select {
		case <-h.outputRead:
			return
		case <-time.After(parting):
			seen = steps
		}
	}
}
