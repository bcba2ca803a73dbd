// Package network holds what the transports between nodes have in common: their
// settings, how ranks find each other, the header of a message, and the pace
// at which a waiting rank polls the network.
package network

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A Site is one transport's view of this rank's place in the network. Its
// methods are safe from any goroutine.
type Site struct {
	Secret   []byte
	Encrypt  wire.Encryption
	Table    wire.Table
	Addrs    []netip.Addr // to listen on
	Ports    wire.PortRange
	Liveness time.Duration // 0 means no limit

	job   transport.Job
	name  string
	cards sync.Map // from a rank that has been looked up to its card
}

// A card is what a rank publishes.
type card struct{ address, host string }

// NewSite prepares the transport of this name. All ranks call it together.
func NewSite(job transport.Job, name param.Transport) (*Site, error) {
	network := param.Network(job.Settings)
	s := &Site{job: job, name: string(name), Encrypt: param.Encrypt(job.Settings), Ports: network.Ports, Liveness: param.Liveness.Get(job.Settings)}
	var err error
	if s.Secret, err = job.Secret(); err != nil {
		return nil, err
	}
	if s.Table, err = wire.LocalTable(); err != nil {
		return nil, err
	}
	s.Addrs, err = network.Choose(s.Table, job.Nodes.Count() == 1)
	return s, err
}

func (s *Site) key(rank int) string { return fmt.Sprintf("%s/%d", s.name, rank) }

// Publish makes this rank's address, a word, known, and waits for all ranks to do so.
func (s *Site) Publish(address string) error {
	host, err := os.Hostname()
	if err != nil {
		return err
	}
	if err := s.job.Exchange.Put(s.key(s.job.Rank), []byte(address+" "+host)); err != nil {
		return err
	}
	if err := s.job.Exchange.Barrier(); err != nil || !param.Continues(s.job.Settings) {
		return err
	}
	// The Exchange may die with a rank, and answers nothing during Finalize's barrier.
	for peer := 0; peer < s.job.Nodes.Len() && err == nil; peer++ {
		_, err = s.Lookup(peer)
	}
	return err
}

// Lookup returns the address of a peer. It may block. Both ends of a
// connection call it, so that Lost can name the host when nobody answers any more.
func (s *Site) Lookup(peer int) (string, error) {
	// The Exchange answers nothing during a barrier. A rank that has preconnected
	// may be in one, while a slower peer still waits for it to answer a call.
	if known, ok := s.cards.Load(peer); ok {
		return known.(card).address, nil
	}
	text, err := s.job.Exchange.Get(s.key(peer))
	if err != nil {
		return "", fmt.Errorf("looking up its address: %w", err)
	}
	address, host, _ := strings.Cut(string(text), " ")
	s.cards.Store(peer, card{address, host})
	return address, nil
}

// IsPeer checks a rank that came from the wire.
func (s *Site) IsPeer(rank uint64) bool {
	return rank < uint64(s.job.Nodes.Len()) && int(rank) != s.job.Rank
}

// Connecting returns the context in which one connection must be made.
func (s *Site) Connecting(parent context.Context) (context.Context, context.CancelFunc) {
	if timeout := param.ConnectTimeout.Get(s.job.Settings); timeout > 0 {
		return context.WithTimeout(parent, timeout)
	}
	return context.WithCancel(parent)
}

func (s *Site) node(peer int) string {
	if known, ok := s.cards.Load(peer); ok {
		return fmt.Sprintf("node %d (%s)", s.job.Nodes.Node(peer), known.(card).host)
	}
	return fmt.Sprintf("node %d", s.job.Nodes.Node(peer))
}

// Lost returns the error for a peer whose connection has failed.
func (s *Site) Lost(peer int, cause error) error {
	return fmt.Errorf("lost its %s connection to %s: %w", s.name, s.node(peer), classify(cause))
}

// classify marks the causes that the death of the peer's process would give.
func classify(cause error) error {
	for _, sign := range []error{io.EOF, io.ErrUnexpectedEOF, unix.ECONNRESET, unix.ECONNREFUSED, unix.EPIPE} {
		if errors.Is(cause, sign) {
			return fmt.Errorf("%w: %w", transport.ErrHungUp, cause)
		}
	}
	return cause
}

// Unreachable returns the error for a peer to which no connection could be made.
func (s *Site) Unreachable(peer int, cause error) error {
	return fmt.Errorf("cannot reach %s over %s: %w; check that the rank is alive, and that if_include, if_exclude and port_range suit the network and its firewall",
		s.node(peer), s.name, classify(cause))
}

// sharesMemory reports whether shared memory serves a peer.
func (s *Site) sharesMemory(peer int) bool {
	return peer != s.job.Rank && s.job.Nodes.Node(peer) == s.job.Nodes.Node(s.job.Rank) && param.Btl.Get(s.job.Settings).Has(param.SM)
}

// Preconnect does nothing unless the setting asks for it. Then it calls connect,
// a few at a time, for each peer that shared memory does not serve, and waits for all ranks.
func (s *Site) Preconnect(connect func(peer int) error) error {
	if !param.Preconnect.Get(s.job.Settings) {
		return nil
	}
	const atOnce = 16
	var (
		self    = s.job.Rank
		size    = s.job.Nodes.Len()
		tokens  = make(chan struct{}, atOnce)
		failure = make(chan error, 1)
		workers sync.WaitGroup
	)
	// Each rank starts with its successor, so that they do not all call on one.
	for i := 1; i < size && len(failure) == 0; i++ {
		peer := (self + i) % size
		if s.sharesMemory(peer) {
			continue
		}
		tokens <- struct{}{}
		workers.Go(func() {
			defer func() { <-tokens }()
			if err := connect(peer); err != nil {
				select {
				case failure <- fmt.Errorf("connecting to rank %d: %w", peer, err):
				default:
				}
			}
		})
	}
	workers.Wait()
	close(failure)
	if err := <-failure; err != nil {
		return err
	}
	return s.job.Exchange.Barrier()
}

// HeaderSize is the bytes that open a message: its transport.Header and its size.
const HeaderSize = 28

// AppendHeader encodes the opening of a message. A transport may give negative
// sizes meanings of its own.
func AppendHeader(dst []byte, h transport.Header, size int) []byte {
	dst = binary.LittleEndian.AppendUint64(dst, h.A)
	dst = binary.LittleEndian.AppendUint64(dst, h.B)
	dst = binary.LittleEndian.AppendUint64(dst, uint64(size))
	return binary.LittleEndian.AppendUint32(dst, h.C)
}

// An Inflow is the message that is arriving from one peer.
type Inflow struct {
	header       transport.Header
	size, offset int
}

// Begin decodes the first HeaderSize bytes of src, and returns the size in them.
// If that is negative, no message has begun.
func (in *Inflow) Begin(src []byte) (size int) {
	size = int(binary.LittleEndian.Uint64(src[16:]))
	h := transport.Header{A: binary.LittleEndian.Uint64(src), B: binary.LittleEndian.Uint64(src[8:]), C: binary.LittleEndian.Uint32(src[24:])}
	*in = Inflow{header: h, size: max(size, 0)}
	return size
}

// Left returns the bytes of the message that are still to come.
func (in *Inflow) Left() int { return in.size - in.offset }

// Deliver hands on the next part, of at most Left bytes, and returns the receiver's answer.
func (in *Inflow) Deliver(r transport.Receiver, peer int, part []byte) (more bool) {
	in.offset += len(part)
	return r.Deliver(peer, in.header, in.size, in.offset-len(part), part)
}
