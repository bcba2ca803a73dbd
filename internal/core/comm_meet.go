package core

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/core/worlds"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// growth is a job's part in meeting other worlds.
type growth struct {
	nodes      *worlds.Nodes
	ties       *worlds.Ties
	stopDeaths func()
	ports      ports
	parent     *Comm
}

// offerNodes comes before the transports' barriers.
func (j *Job) offerNodes(nodes nodemap.Map) (err error) {
	j.nodes, err = worlds.OfferNodes(j.launcher, j.procs.Self(), nodes, j.launcher.Host)
	return err
}

// prepareGrowth follows the start of the engine.
func (j *Job) prepareGrowth(transports []transport.Transport) (err error) {
	j.ties = worlds.New(worlds.Config{
		Job: j.transportJob(), Transports: transports, Engine: j.engine, Collectives: j.collectives,
		Nodes: j.nodes, Version: boot.ProtocolVersion(), Lost: j.guestFailed,
		Dead: func(name proc.Name) bool { return j.launcher.Dead(boot.Process(name)) },
	})
	j.stopDeaths = j.launcher.OnDeath(func(p boot.Process) { j.ties.Died(proc.Name(p)) })
	if param.Continues(j.settings) && !j.OneNode() { // The store may die with its rank.
		_, err = j.nodes.Load()
	}
	return err
}

func (j *Job) heardGoodbye(guest int, number uint64) { j.ties.Heard(guest, number) }

// guestFailed fails the calls that need a guest. It never ends the job: if the guest is
// of this job, the launcher decides that. cause is nil if the launcher has told of it.
func (j *Job) guestFailed(guest int, cause error) {
	if cause != nil && !errors.Is(cause, transport.ErrHungUp) {
		fmt.Fprintf(os.Stderr, "tandem: rank %d cannot go on with %s: %v\n", j.procs.Self(), j.procs.Describe(guest), cause)
	}
	if cause == nil || param.Continues(j.settings) {
		j.engine.Bury(guest)
	} else {
		time.AfterFunc(launcherGrace, func() { j.engine.Bury(guest) })
	}
}

// leaveGuests is Finalize's wait for the processes that are still connected. It comes
// before the world's barrier, so the world's other ranks wait for them too.
func (j *Job) leaveGuests() error {
	defer j.stopDeaths()
	j.ports.closeAll()
	return errors.Join(j.collectives.Leave(), j.ties.Finalize())
}

// A side is a communicator in a meeting, which serves the program's call of that name.
type side struct {
	*Comm
	name   string
	leader int
}

// meet returns the intercommunicator with the group at the other end of the leader's line.
func (s side) meet(context uint64, open func() (worlds.Line, error)) (inter *Comm, err error) {
	err = s.job.ties.Meet(s, context, open, func(remote []int32, context uint64) {
		inter = s.job.newIntercomm(context, s.base.Local, remote, s.base.Rank)
	})
	return inter, err
}

func (s side) Leads() bool { return s.base.Rank == s.leader }

func (s side) Gather(mine []byte) (parts [][]byte, err error) {
	if s.Size() == 1 {
		return [][]byte{mine}, nil
	}
	sizes := make([]int, s.Size())
	if err := s.agree(&coll.Call{Kind: coll.Gather, Name: s.name, Root: s.leader, Send: wordBuffer([]int{len(mine)}), Recv: wordBuffer(sizes)}); err != nil {
		return nil, err
	}
	total := 0
	for _, size := range sizes {
		total += size
	}
	all := make([]byte, total)
	err = s.agree(&coll.Call{Kind: coll.Gatherv, Name: s.name, Root: s.leader, Send: datatype.Bytes(mine), Recv: datatype.Bytes(all), RecvLayout: coll.Layout{Counts: sizes}})
	for _, size := range sizes {
		parts, all = append(parts, all[:size]), all[size:]
	}
	return parts, err
}

func (s side) Bcast(data []byte) ([]byte, error) {
	return bcastBytes(s.agree, s.name, data, s.leader, s.Leads())
}

// bcastBytes is a Bcast of as many bytes as the root has.
func bcastBytes(run func(*coll.Call) error, name string, data []byte, root int, isRoot bool) ([]byte, error) {
	size := []int{len(data)}
	if err := run(&coll.Call{Kind: coll.Bcast, Name: name, Root: root, Recv: wordBuffer(size)}); err != nil {
		return nil, err
	}
	if !isRoot {
		data = make([]byte, size[0])
	}
	return data, run(&coll.Call{Kind: coll.Bcast, Name: name, Root: root, Recv: datatype.Bytes(data)})
}

// Disconnect is a Free that waits for all members, and for c's pending operations. It
// ends the connection to those of other worlds, unless another communicator holds it.
// If a member has died or has left, it returns that error, and still gives c up.
func (c *Comm) Disconnect() error {
	if err := c.empty(); err != nil {
		return err
	}
	return c.job.ties.Disconnect(&c.base, func() error {
		err := c.agree(&coll.Call{Kind: coll.Barrier, Name: "Disconnect"})
		return cmp.Or(err, c.Free(), c.job.collectives.FreeAll(c.base.Context))
	})
}
