package boot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/boot/pmix"
	"github.com/tandem-mpi/tandem/internal/boot/watch"
	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// protocolVersion must rise with each release that changes what ranks expect of
// each other: a header, a layout of shared memory, or the choice of an algorithm.
const protocolVersion = 3

// A Job is a Client whose ranks fail together. One goroutine starts it.
type Job struct {
	Client
	settings *param.Values
	nodes    nodemap.Map
	secret   []byte
	barriers int   // how many this rank has passed
	failure  error // another rank's, which the last barrier brought
	reunites bool  // the launcher will not serve a second Init

	watch     atomic.Pointer[watch.Watch] // nil unless the ranks watch each other
	published sync.Map                    // the func() that withdraws each name from the node

	mu      sync.Mutex
	spawner *launch.Spawner // nil until it is needed
}

// Key returns the key under which a rank publishes its value of some name.
func Key(name string, rank int) string { return name + "." + strconv.Itoa(rank) }

// A card is what a rank shows to the next. Every version must keep its key and
// its first field.
type card struct {
	Version int
	Terms   param.Terms `json:",omitempty"`
}

// text spares the usual card the first use of package json, which is slow.
func (c card) text() []byte {
	if len(c.Terms) == 0 {
		return fmt.Appendf(nil, `{"Version":%d}`, c.Version)
	}
	text, _ := json.Marshal(c) // It holds only numbers and strings.
	return text
}

const cardKey = "tandem.card"

// Meet is the job's first barrier. It returns each rank's node.
//
// Each rank compares its version and settings with those of the rank before it,
// since ranks that are not all alike have two neighbours that differ. So Meet may
// fail on some ranks only, whose Fail tells the others at their next Barrier.
func (j *Job) Meet(settings *param.Values) (nodes nodemap.Map, err error) {
	if j.Size() == 1 {
		return nodemap.Of([]int{0}), nil
	}
	nodes, err = j.Nodes()
	if err == nil && nodes.Len() == 0 {
		err = j.Put(Key(hostsKey, j.Rank()), hostIdentity())
	}
	if err != nil {
		return nodes, err
	}
	ours := card{protocolVersion, settings.Terms()}
	if err := j.Put(Key(cardKey, j.Rank()), ours.text()); err != nil {
		return nodes, err
	}
	previous := (j.Rank() + j.Size() - 1) % j.Size()
	j.Prefetch(Key(cardKey, previous))
	if err := j.Barrier(); err != nil {
		return nodes, err
	}
	if err := j.compare(ours, previous); err != nil {
		return nodes, err
	}
	if nodes.Len() == 0 {
		nodes, err = j.compareHosts()
	}
	j.nodes = nodes
	return nodes, err
}

func (j *Job) compare(ours card, peer int) error {
	text, err := j.Get(Key(cardKey, peer))
	if err != nil && !errors.Is(err, pmiwire.ErrNoKey) {
		return err
	}
	if bytes.Equal(text, ours.text()) {
		return nil
	}
	var theirs card
	if json.Unmarshal(text, &theirs) != nil || theirs.Version != ours.Version {
		return fmt.Errorf("ranks %d and %d speak different protocols; build all ranks with one version of Tandem", peer, j.Rank())
	}
	if name, there, here := theirs.Terms.Conflict(ours.Terms); name != "" {
		return fmt.Errorf("rank %d has the setting %s=%s, and rank %d has %s=%s; give all ranks the same", peer, name, there, j.Rank(), name, here)
	}
	return nil
}

// failureKey is where a rank that enters this barrier only to fail says why. Each
// barrier has its own key, since a launcher may show a put before the barrier,
// and a rank that left at the one before would never enter it.
func (j *Job) failureKey() string { return Key("tandem.failure", j.barriers) }

// ownedKeys reports whether a Get must know who has put its key. Then only asking every
// rank would find a failureKey, so a rank that fails has the launcher end the job instead.
func (j *Job) ownedKeys() bool {
	_, owned := j.Client.(*pmix.Client)
	return owned
}

// Barrier waits for all ranks, and fails if one has called Fail instead.
// After Watch it does not wait for the dead, and carries no puts.
func (j *Job) Barrier() error {
	if w := j.watch.Load(); w != nil {
		return w.Barrier()
	}
	if j.ownedKeys() {
		return j.Client.Barrier()
	}
	j.Prefetch(j.failureKey())
	if err := j.Client.Barrier(); err != nil {
		return err
	}
	reason, err := j.Get(j.failureKey())
	if errors.Is(err, pmiwire.ErrNoKey) {
		j.barriers++
		return nil
	}
	if err == nil {
		j.failure = errors.New(string(reason))
	}
	return cmp.Or(j.failure, err)
}

// Fail ends this rank's part in a start that has gone wrong, and has the other
// ranks' next Barrier fail. It returns cause, or the error of the rank that failed first.
func (j *Job) Fail(cause error) error {
	patiently(func() { j.leave(cause) })
	return cmp.Or(j.failure, cause)
}

// leave ignores errors: a launcher may refuse a second rank's put of the same
// key, and one that has gone ends the job anyway.
func (j *Job) leave(cause error) {
	reason := fmt.Sprintf("Init failed on rank %d: %.2000v", j.Rank(), cause)
	if j.ownedKeys() {
		if _, over := j.Notices().First(notice.Ended); !over {
			fmt.Fprintln(os.Stderr, "tandem:", reason) // The launcher may kill this process before it has the error.
			j.Client.Abort(1)
		}
		return
	}
	if j.failure == nil {
		_ = j.Put(j.failureKey(), []byte(reason))
		_ = j.Client.Barrier()
	}
	_ = j.Client.Finalize()
}
