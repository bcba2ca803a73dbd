// Package watch lets the ranks of a world learn of each other's deaths, and pass
// barriers without the dead, where no launcher does that for them.
//
// The lowest living rank leads. It watches all others, and each of them watches it.
// To watch a rank is to hold a connection to it, on which that rank writes all it
// has to say, from the beginning. A connection that ends or cannot be made is a
// death. So when the leader dies, the next needs nothing from it.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// What a rank says besides the job's notices. The Status of the first two counts barriers.
const (
	arrived  notice.Kind = "arrived"
	released notice.Kind = "released"
	left     notice.Kind = "left" // in good order, after the last barrier
)

// farewellTime bounds a rank's last words to each watcher, and its wait for those that have yet to call.
const farewellTime = 5 * time.Second

// Config describes a world to one of its ranks.
type Config struct {
	World    string
	Rank     int
	Nodes    []int              // by rank
	Addrs    [][]netip.AddrPort // by rank, the best first
	Listener *wire.Listener     // at this rank's Addrs; the Watch closes it
	Dialer   wire.Dialer
	Liveness time.Duration
	// Log gets the other ranks' notices, and they get its deaths.
	Log *notice.Log
}

// A Watch is one rank's part.
type Watch struct {
	Config
	said     notice.Log              // what watchers read
	worlds   map[int][]notice.Notice // by the rank that is their launcher; only note touches it
	unfollow func()
	open     context.Context
	close    context.CancelFunc
	telling  sync.WaitGroup // one for each watcher

	mu       sync.Mutex
	changed  sync.Cond
	watchers map[*wire.Conn]bool
	peers    []peer
	leader   int
	entered  int // barriers, by this rank
	passed   int
	waitsFor int // the leader knows all lower ranks to be in the next barrier, or dead
	ended    error
}

type peer struct {
	watched, dead bool
	inTouch       bool // it watches this rank, or needs no word of the end
	entered       int
}

// Start begins to watch. Every rank must be listening already.
func Start(c Config) *Watch {
	w := &Watch{Config: c, worlds: map[int][]notice.Notice{}, watchers: map[*wire.Conn]bool{}, peers: make([]peer, len(c.Addrs))}
	w.changed.L = &w.mu
	w.open, w.close = context.WithCancel(context.Background())
	w.telling.Go(w.accept)
	w.update(func() {})
	w.unfollow = c.Log.Follow(w.note)
	return w
}

// note acts on one of the job's notices.
func (w *Watch) note(n notice.Notice) {
	switch rank := n.Process.Rank; {
	case n.Kind == notice.Ended:
		w.update(func() { w.ended = errors.New(n.Reason) })
	case n.Kind != notice.Died && n.Kind != notice.Spawned:
	case n.Process.World != w.World || rank < 0 || rank >= len(w.peers):
		w.said.Add(n)
	case n.Kind == notice.Spawned:
		w.said.Add(n)
		w.worlds[rank] = append(w.worlds[rank], n)
		w.buryWorlds(rank)
	case rank == w.Rank:
		w.Log.Add(notice.End(1, "the other ranks have lost it"))
	default:
		w.said.Add(n)
		w.update(func() { w.peers[rank].dead = true })
		w.buryWorlds(rank)
	}
}

// buryWorlds tells of the deaths that a rank's own has caused, if it is dead.
func (w *Watch) buryWorlds(rank int) {
	if !w.Log.Has(notice.Death(pmiwire.Process{World: w.World, Rank: rank})) {
		return
	}
	for _, world := range w.worlds[rank] {
		for child := range world.Status {
			w.Log.Add(notice.Death(pmiwire.Process{World: world.Reason, Rank: child}))
		}
	}
	delete(w.worlds, rank)
}

// update makes a change, and does all that follows from it.
func (w *Watch) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.changed.Broadcast()
	change()
	for w.peers[w.leader].dead {
		w.leader++
	}
	if w.leader != w.Rank {
		w.watch(w.leader)
		return
	}
	if !w.peers[w.Rank].watched {
		w.peers[w.Rank].watched = true
		for rank := range w.peers {
			w.watch(rank)
		}
	}
	for w.waitsFor < len(w.peers) && (w.peers[w.waitsFor].dead || w.peers[w.waitsFor].entered > w.passed) {
		w.waitsFor++
	}
	if w.waitsFor == len(w.peers) {
		w.pass(w.passed + 1)
	}
}

// pass notes that a barrier is complete. All ranks repeat that, since the leader
// may die when it has told only some. The caller holds mu.
func (w *Watch) pass(barrier int) {
	if barrier > w.passed {
		w.passed, w.waitsFor = barrier, 0
		w.said.Add(notice.Notice{Kind: released, Status: barrier})
	}
}

// watch needs mu held.
func (w *Watch) watch(rank int) {
	if p := &w.peers[rank]; !p.watched && !p.dead {
		p.watched = true
		go func() {
			if err := w.listenTo(rank); err != nil && w.open.Err() == nil {
				w.lose(rank, err)
			}
		}()
	}
}

// listenTo returns nil if the rank leaves in good order.
func (w *Watch) listenTo(rank int) error {
	conn, err := w.Dialer.Dial(w.open, uint64(rank), w.Addrs[rank])
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(w.open, func() { conn.Close() })()
	conn.KeepAlive(w.Liveness)
	lines := pmiwire.NewScanner(conn)
	for lines.Scan() {
		switch n := notice.Parse(pmiwire.Parse(lines.Text())); n.Kind {
		case arrived:
			w.update(func() { w.peers[rank].entered = n.Status })
		case released:
			w.update(func() { w.pass(n.Status) })
		case left:
			w.update(func() { w.peers[rank].inTouch = true })
			return nil
		case notice.Ended:
			w.update(func() { w.peers[rank].inTouch = true })
			w.End(n) // before this process hears of it, and exits
			w.Log.Add(n)
		case notice.Died, notice.Spawned:
			w.Log.Add(n)
		}
	}
	if lines.Err() != nil {
		return lines.Err()
	}
	return io.EOF
}

// lose records a death. A node's kernel answers for its dead processes, so
// silence means that the whole node is lost, and its ranks need not time out in turn.
func (w *Watch) lose(rank int, cause error) {
	answered := slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, unix.ECONNRESET, unix.ECONNREFUSED, unix.EPIPE, wire.ErrRefused},
		func(answer error) bool { return errors.Is(cause, answer) })
	for other, node := range w.Nodes {
		if other == rank || !answered && node == w.Nodes[rank] && node != w.Nodes[w.Rank] {
			w.Log.Add(notice.Death(pmiwire.Process{World: w.World, Rank: other}))
		}
	}
}

func (w *Watch) accept() {
	for {
		conn, rank, err := w.Listener.Accept()
		if err != nil {
			return
		}
		w.update(func() {
			if w.watchers[conn] = true; rank < uint64(len(w.peers)) {
				w.peers[rank].inTouch = true
			}
		})
		w.telling.Go(func() { w.tell(conn) })
	}
}

// tell serves a watcher until this rank leaves.
func (w *Watch) tell(conn *wire.Conn) {
	defer conn.Close()
	conn.Heartbeat(w.Liveness) // The watcher sends none, since nothing here reads.
	done := make(chan struct{})
	defer w.said.Follow(func(n notice.Notice) {
		if fmt.Fprint(conn, n.Line()); n.Kind == left {
			close(done)
		}
	})()
	<-w.open.Done()
	_ = conn.SetWriteDeadline(time.Now().Add(farewellTime)) // A broken connection blocks nothing.
	<-done
}

// Barrier waits for all living ranks.
func (w *Watch) Barrier() error {
	w.update(func() {
		w.entered++
		w.peers[w.Rank].entered = w.entered
		w.said.Add(notice.Notice{Kind: arrived, Status: w.entered})
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.passed < w.entered && w.ended == nil {
		w.changed.Wait()
	}
	return w.ended
}

// End tells the other ranks that the job is over, before it returns.
func (w *Watch) End(n notice.Notice) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.awaitWatchers()
	for conn := range w.watchers {
		if conn.SetWriteDeadline(time.Now().Add(farewellTime)) == nil {
			fmt.Fprint(conn, n.Line())
		}
	}
}

// awaitWatchers waits for the ranks that this one watches to watch it in turn. Just after a
// leader's death they may still be calling, and would take an abort for one more death.
// The caller holds mu.
func (w *Watch) awaitWatchers() {
	late := false
	defer time.AfterFunc(farewellTime, func() { w.update(func() { late = true }) }).Stop()
	for rank := range w.peers {
		for p := &w.peers[rank]; rank != w.Rank && p.watched && !p.dead && !p.inTouch && !late && w.open.Err() == nil; {
			w.changed.Wait()
		}
	}
}

// Leave follows the last Barrier.
func (w *Watch) Leave() {
	w.unfollow()
	w.said.Add(notice.Notice{Kind: left})
	w.close()
	w.Listener.Close()
	w.telling.Wait()
}
