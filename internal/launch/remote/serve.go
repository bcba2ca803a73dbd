package remote

import (
	"context"
	"encoding/json"
	"fmt"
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
	input := json.NewDecoder(stdin)
	var invited invitation
	if err := input.Decode(&invited); err != nil {
		return fmt.Errorf("no job arrived on the helper's input, which the launch agent must pass on: %w", err)
	}
	table, err := wire.LocalTable()
	if err != nil {
		return err
	}
	dialer := wire.Dialer{Identity: wire.Identity{Secret: invited.Secret, Purpose: purpose, ID: invited.ID, Encrypt: invited.Encrypt}, Timeout: invited.ConnectTimeout}
	conn, err := dialer.Dial(context.Background(), headID, table.Prefer(invited.Addrs))
	if err != nil {
		return fmt.Errorf("cannot reach the launcher (see the settings if_include, launch_if_include and port_range): %w", err)
	}
	head := newLink(conn, invited.Liveness)
	defer head.close()

	// A command can overtake the order, so it waits here for the node.
	commands, prober := make(chan node.Command, 64), node.NewProber()
	go func() {
		_ = head.receive(func(m message) { // The head reports a loss; nobody is left to tell here.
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
			runNode(o.spec(), head, commands, io.MultiReader(input.Buffered(), stdin), stdout)
		}
	case <-head.closed:
	}
	return nil
}

func runNode(spec node.Spec, head *link, commands <-chan node.Command, stdin io.Reader, stdout io.Writer) {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	// Caught, SIGPIPE leaves the helper alive to end its ranks in good order.
	signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE)

	var writing sync.Mutex
	write := func(line []byte) {
		writing.Lock()
		defer writing.Unlock()
		_, _ = stdout.Write(line) // The head notices that its end is broken.
	}
	done := make(chan struct{})
	n := node.Start(spec, node.Links{
		Stdin:  stdin,
		Output: func(rank int, stream node.Stream, data []byte) { write(frame{rank, stream, data}.line()) },
		Notify: func(e node.Event) {
			head.send(message{Event: &e})
			if e.Done {
				write([]byte(marker + endFrame + "\n"))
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
			head.send(message{Event: &node.Event{Failure: &node.Failure{Status: 128 + int(number), Text: "the helper got " + unix.SignalName(number)}}})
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
