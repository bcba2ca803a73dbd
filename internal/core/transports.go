package core

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/sm"
)

const (
	// launcherGrace lets the launcher speak first of a peer that has died,
	// since it knows why.
	launcherGrace = time.Second
	// verdictGrace is the same for Tandem's launcher, which always does, though it may be short of CPU.
	verdictGrace = 5 * time.Second
	// finalizeGrace is ample for the rest of a barrier that all have entered.
	finalizeGrace = 10 * time.Second
)

// The network transports register themselves, from packages that the program imports.
func init() { transport.Register(param.SM, sm.New) }

// checkTransports refuses a name in btl that no transport has, even if the job
// would not have needed it.
func checkTransports(settings *param.Values) error {
	for _, name := range param.Btl.Get(settings) {
		if _, err := transport.Lookup(name); err != nil {
			return fmt.Errorf("setting btl: %w", err)
		}
	}
	return nil
}

// byPreference puts shared memory first, and keeps the user's order of the rest.
func byPreference(selected param.Transports) param.Transports {
	if i := slices.Index(selected, param.SM); i > 0 {
		return slices.Concat(selected[i:i+1], selected[:i], selected[i+1:])
	}
	return selected
}

func (j *Job) transportJob() transport.Job {
	return transport.Job{
		Rank:     j.procs.Self(),
		Nodes:    j.procs.Nodes(),
		Exchange: j.launcher,
		Settings: j.settings,
		Heap:     j.heap,
		Secret:   j.launcher.Secret,
		Launcher: j.launcher.LauncherPID(),
	}
}

// openTransports opens the selected transports until every pair of ranks has one.
func (j *Job) openTransports() (opened []transport.Transport, err error) {
	job, selected := j.transportJob(), param.Btl.Get(j.settings)
	for _, name := range byPreference(selected) {
		open, _ := transport.Lookup(name) // checkTransports has found it
		t, err := open(job)
		if err != nil {
			return nil, closeAll(opened, fmt.Errorf("starting the %s transport: %w", name, err))
		}
		if r, ok := t.(transport.Registrar); ok {
			j.registrar = r
		}
		// A transport joins a node or the whole job, so all ranks stop at the same one.
		if opened = append(opened, t); j.unreached(opened) < 0 {
			return opened, nil
		}
	}
	return nil, closeAll(opened, fmt.Errorf("ranks %d and %d cannot reach each other with btl=%s; allow a transport that joins them",
		j.procs.Self(), j.unreached(opened), selected))
}

// unreached returns a peer that no transport reaches, or -1. One rank stands for
// all those of other nodes.
func (j *Job) unreached(transports []transport.Transport) int {
	nodes, self := j.procs.Nodes(), j.procs.Self()
	peers := slices.Collect(nodes.Ranks(nodes.Node(self)))
	if nodes.Count() > 1 {
		peers = append(peers, nodes.First(1-min(nodes.Node(self), 1)))
		slices.Sort(peers)
	}
	for _, peer := range peers {
		if peer != self && !slices.ContainsFunc(transports, func(t transport.Transport) bool { return t.Reaches(peer) }) {
			return peer
		}
	}
	return -1
}

func closeAll(transports []transport.Transport, err error) error {
	for _, t := range transports {
		err = errors.Join(err, t.Close())
	}
	return err
}

// peerFailed ends the job, because a transport has lost a peer.
func (j *Job) peerFailed(peer int, err error) {
	var grace time.Duration
	switch {
	case !errors.Is(err, transport.ErrHungUp):
	case j.finalizing.Load():
		// The peer may have passed the last barrier, and left while a connection
		// was being made for a send that it never needed. Then this rank is
		// about to pass the barrier too.
		grace = finalizeGrace
	case j.launcher.Facts().Tells:
		grace = verdictGrace
	default:
		grace = launcherGrace
	}
	time.AfterFunc(grace, func() { j.giveUp(peer, err) })
}
