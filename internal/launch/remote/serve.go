package remote

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/signal"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Serve is the helper's whole life. It returns when the head has dismissed it
// or is lost, and no rank is left.
func Serve(stdin io.Reader, stdout io.Writer) error {
	invited, err := awaitInvitation(stdin, stdout)
	if err != nil {
		return err
	}
	conn, err := invited.dial(invited.ControlID)
	if err != nil {
		return err
	}
	head := newLink(conn, invited.Liveness)
	defer head.close()
	stdio, err := invited.dial(invited.StdioID)
	if err != nil {
		return err
	}
	defer stdio.Close()
	stdio.Heartbeat(invited.Liveness)
	rest := wholeInput{stdio, head}
	input := json.NewDecoder(rest)

	// A command can overtake the order, so it waits here for the node.
	commands, prober := make(chan node.Command, 64), node.NewProber()
	go func() {
		_ = head.receive(func(m message) { // It becomes the link's cause.
			switch {
			case m.Question != nil:
				head.send(message{Answer: new(prober.Ask(*m.Question))})
			case m.Command != nil:
				commands <- *m.Command
			}
		})
	}()
	orders := make(chan *order, 1)
	go func() {
		if o := new(order); input.Decode(o) == nil {
			orders <- o
		}
		close(orders)
	}()
	select {
	case o := <-orders:
		if o != nil {
			runNode(o.spec(), head, commands, io.MultiReader(input.Buffered(), rest), stdio)
		}
	case <-head.closed:
	}
	// The head reports any loss itself, but cannot know this cause.
	if head.close(); errors.Is(head.cause, wire.ErrTampered) {
		return wire.ErrTampered
	}
	return nil
}

// wholeInput ends the job when the stdio connection breaks, so that no rank takes
// a part of its input for the whole.
type wholeInput struct {
	stdio *wire.Conn
	head  *link
}

func (w wholeInput) Read(p []byte) (int, error) {
	n, err := w.stdio.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.head.end(err)
	}
	return n, err
}

func runNode(spec node.Spec, head *link, commands <-chan node.Command, stdin io.Reader, stdout *wire.Conn) {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	// Caught, SIGPIPE leaves the helper alive to end its ranks in good order.
	signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE)

	var writing sync.Mutex
	frames := gob.NewEncoder(stdout)
	write := func(rank int, stream node.Stream, data []byte) {
		writing.Lock()
		defer writing.Unlock()
		_ = frames.Encode(frame{rank, stream, data}) // The head notices that its end is broken.
	}
	done := make(chan struct{})
	n := node.Start(spec, node.Links{
		Stdin:  stdin,
		Output: write,
		Notify: func(e node.Event) {
			head.send(message{Event: &e})
			if e.Done {
				_ = stdout.CloseWrite() // The head notices this failure too.
				close(done)
			}
		},
	})
	for {
		select {
		case c := <-commands:
			n.Do(c)
		case sig := <-signals:
			number := sig.(unix.Signal)
			head.send(message{Event: &node.Event{Failure: &node.Failure{Status: 128 + int(number), Text: "the helper got " + unix.SignalName(number), Leaving: true}}})
		case <-head.closed:
			n.Do(node.Command{Kind: node.Stop})
			select {
			case <-done:
			case <-time.After(spec.KillDelay + parting): // The output may be stuck for good.
			}
			return
		}
	}
}
