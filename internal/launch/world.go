package launch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// A world is ranks that start together: the job's first, or those of a spawn. Each
// has its own plan, helpers and secret, so nothing of it outlasts its ranks.
type world struct {
	head    *head
	job     Job // of a spawned world, only what concerns its own ranks
	number  int // 0 for the first
	id      string
	planner *planner
	spawn   *spawn // nil for the first

	stopPlanning context.CancelFunc
	nodes        []interface{ Do(node.Command) } // as the plan's
	running      int                             // nodes that are not done, and the planner
	unready      int                             // nodes that have not found their programs yet
	unstarted    int                             // ranks
	ranks        []rankState                     // nil until the plan is made
	launch       func()                          // starts the ranks, once every node has found their programs
	emptyFiles   func()                          // once a rank's output, or the start of all, shows that the world is real

	fence     *pmiserver.Fence
	directory *pmiserver.Directory // nil on one node
	afterInit bool                 // the ranks in the fence have finished Init
	leaver    int                  // the last rank to exit without ending the job, if any has
	dead      []int                // ranks

	stall      *time.Timer // from when the first rank waits in Init
	inspection *inspection // nil unless one is under way
}

type rankState struct {
	origin
	pid       int
	inits     int
	inMPI     bool // from the start of Init to Finalize
	joined    bool // from the end of Init to Finalize
	finalized bool
	exited    bool
	dead      bool // it has exited without Finalize, or its node is lost
	status    int  // as a shell would give it
}

// begin makes a world's plan in the background, since other hosts may be slow to
// answer, and then starts it.
func (h *head) begin(job Job, s *spawn) *world {
	w := &world{head: h, job: job, id: pmiwire.NewWorld(), spawn: s, running: 1}
	w.planner = &planner{job: job, settings: h.settings, secret: pmiserver.NewSecret(), local: h.prober,
		say: func(text string) { h.say("%s", text) }, log: func(text string) { h.log("%s", text) }}
	if s != nil {
		h.spawns++
		w.number, w.planner.others = h.spawns, h.load()
	}
	var ctx context.Context
	ctx, w.stopPlanning = context.WithCancel(context.Background())
	h.worlds = append(h.worlds, w)
	go func() {
		err := w.planner.plan(ctx)
		h.post(func() {
			if err != nil {
				w.fail(1, "%v", err)
			} else if h.verdict == nil {
				w.start()
			}
			w.partDone()
		})
	}()
	return w
}

// partDone counts a node or the planner as done, and after the last removes the world.
func (w *world) partDone() {
	if w.running--; w.running > 0 {
		return
	}
	h := w.head
	if w.stopPlanning(); w.stall != nil {
		w.stall.Stop()
	}
	go func() { // This may block, while the head heeds signals.
		if w.planner.cluster != nil {
			w.planner.cluster.Close()
		}
		h.output.flush(w.number)
		h.post(func() {
			h.worlds = slices.DeleteFunc(h.worlds, func(other *world) bool { return other == w })
			w.refuseSpawn()
		})
	}()
}

func (w *world) command(c node.Command) {
	for _, n := range w.nodes {
		n.Do(c)
	}
}

// fail ends the job, or only the world if its spawn can still report that.
func (w *world) fail(status int, format string, args ...any) {
	if w.starting() {
		w.abandon(fmt.Errorf(format, args...))
	} else {
		w.head.fail(status, format, args...)
	}
}

func (w *world) spansHosts() bool {
	return w.ranks != nil && slices.ContainsFunc(w.planner.layout.Nodes, func(n place.Node) bool { return !n.Local })
}

func (w *world) process(rank int) pmiwire.Process {
	return pmiwire.Process{World: pmiwire.Life(w.id, w.ranks[rank].inits), Rank: rank}
}

func (w *world) name(rank int) string {
	r := w.ranks[rank]
	if w.spawn != nil {
		return fmt.Sprintf("rank %d of spawned world %d (pid %d on %s)", rank, w.number, r.pid, r.host)
	}
	return fmt.Sprintf("rank %d (pid %d on %s)", rank, r.pid, r.host)
}
