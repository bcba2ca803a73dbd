package ofi

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// A card is what a rank publishes.
type card struct {
	provider string
	// cookie is random. Only fragments that carry it count, since anybody on the
	// fabric can send, and so can a job that once had a rank at the same address.
	cookie uint64
	name   []byte
}

func (c card) String() string { return fmt.Sprintf("%x/%x/%s", c.cookie, c.name, c.provider) }

// A contact is how far two ranks have come with each other. The first to need the other
// sends a hello, and each answers the first that it hears with a notice.
type contact struct {
	called    bool
	resolved  bool // so the next two are set
	address   fabric.Address
	cookie    uint64
	heard     bool
	confirmed bool // the peer has heard from this rank
	missed    int  // heartbeats in a row

	ended         bool // one of the two has left, or the peer is lost, and what is sent is dropped
	awaitsGoodbye bool // this rank has left, and the peer not yet
	buried        bool
	settled       chan struct{} // closed once confirmed or ended
	cause         error         // for which it ended before that
}

// connected reports whether messages may be sent, and sees to it that they will.
func (e *endpoint) connected() bool {
	if !e.called && !e.ended {
		e.called = true
		e.t.workers.Go(e.call)
	}
	return e.confirmed && e.resolved && !e.ended
}

// call runs on a goroutine of its own, since a lookup may block.
func (e *endpoint) call() {
	t := e.t
	ctx, cancel := t.site.Connecting(t.open)
	defer cancel()
	address, cookie, err := t.resolve(e.peer)
	if err != nil {
		t.postpone(func() { e.end(t.site.Unreachable(e.peer, err)) })
		return
	}
	t.postpone(func() {
		e.resolved, e.address, e.cookie = true, address, cookie
		e.notify()
	})
	select {
	case <-e.settled:
	case <-ctx.Done():
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		t.postpone(func() {
			if !e.confirmed {
				e.lose(fmt.Errorf("it has not answered through provider %s within connect_timeout", t.card.provider))
			}
		})
	}
}

func (t *module) resolve(peer int) (address fabric.Address, cookie uint64, err error) {
	text, err := t.site.Lookup(peer)
	if err != nil {
		return 0, 0, err
	}
	var c card
	if _, err := fmt.Sscanf(text, "%x/%x/%s", &c.cookie, &c.name, &c.provider); err != nil {
		return 0, 0, fmt.Errorf("reading its address: %w", err)
	}
	if c.provider != t.card.provider {
		return 0, 0, fmt.Errorf("it uses provider %s and this rank %s, so ofi_provider must name one that both have", c.provider, t.card.provider)
	}
	address, err = t.fabric.Insert(c.name)
	return address, c.cookie, err
}

// hear takes a fragment that came before the contact was confirmed.
func (e *endpoint) hear(k kind) {
	if k != hello {
		e.settle(nil)
		e.confirmed = true
	}
	e.connected()
	e.noticeDue, e.heard = e.noticeDue || !e.heard, true
	e.pump()
}

// settle comes before the contact is confirmed or ended.
func (e *endpoint) settle(cause error) {
	if !e.confirmed && !e.ended {
		e.cause = cause
		close(e.settled)
	}
}

func (e *endpoint) lose(cause error) {
	if e.confirmed {
		e.end(e.t.site.Lost(e.peer, cause))
	} else {
		e.end(e.t.site.Unreachable(e.peer, cause))
	}
}

// end stops sending. What the peer has sent is still delivered.
func (e *endpoint) end(err error) {
	e.settle(err)
	if t := e.t; !e.ended && err != nil {
		t.postpone(func() { // since a Send may not call the Receiver
			if !e.buried {
				t.receiver.Fail(e.peer, err)
			}
		})
	}
	e.ended, e.goodbyeDue, e.awaitsGoodbye = true, false, false
}

// preconnect plays the engine's part until all ranks have connected.
func (t *module) preconnect(exchange transport.Exchange) error {
	var over atomic.Bool
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for active := time.Now(); !over.Load(); {
			if t.progress() {
				active = time.Now()
			} else {
				network.Nap(time.Since(active))
			}
		}
	}()
	err := t.site.Preconnect(func(peer int) error {
		called := make(chan *endpoint)
		t.postpone(func() {
			t.endpoint(peer).connected()
			called <- t.endpoint(peer)
		})
		e := <-called
		<-e.settled
		return e.cause
	})
	over.Store(true)
	if <-stopped; err != nil {
		return err
	}
	return exchange.Barrier() // or a message could have come with nobody to take it
}
