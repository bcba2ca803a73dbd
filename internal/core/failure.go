package core

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/core/consensus"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A rank whose connection is lost has this long, beyond the liveness limit, to be
// reported dead. If it is not, it lives where this rank cannot reach it.
const noticeGrace = 10 * time.Second

// survival is a job's part in outliving deaths.
type survival struct {
	continues bool // on_failure says so
	consensus *consensus.Service
	stop      func() // ends the launcher's notices

	revoked sync.Map // the keys of revocations, for those who cannot take mu

	// mu guards the rest, and orders what deaths and revocations do to an owner. It is
	// taken before the lock of a channel.
	mu          sync.Mutex
	owners      map[uint64]*ownership // by the context of their own communicators
	revocations map[uint64]*revocation
}

// An owner is a window or a file.
type owner interface {
	// Mourn follows the burial of the member with that rank.
	Mourn(rank int)
}

type ownership struct {
	owner  owner // nil while it is being made
	comm   *Comm
	parent uint64 // the context of the communicator that it was made from
	uses   []comm.Use
}

// withSurvival completes the engine's configuration.
func (j *Job) withSurvival(cfg p2p.Config) p2p.Config {
	s := &j.survival
	s.continues, s.owners, s.revocations = param.Continues(j.settings), map[uint64]*ownership{}, map[uint64]*revocation{}
	s.consensus = consensus.New(j.procs.Self(), func(to int, message []byte) { j.engine.Post(to, comm.AgreementNotice, message) })
	if cfg.Buried, cfg.Survives = j.buried, s.continues; s.continues {
		cfg.Lost = j.connectionLost
	}
	return cfg
}

// survive starts to take the news of deaths and revocations.
func (j *Job) survive() {
	j.engine.Serve(comm.Notices, comm.AgreementNotice, j.survival.consensus.Receive)
	j.engine.Serve(comm.Notices, comm.RevocationNotice, j.readRevocation)
	j.survival.stop = j.launcher.OnDeath(func(p boot.Process) {
		if p.World == j.launcher.Name() {
			j.engine.Bury(p.Rank)
		}
	})
}

// connectionLost leaves it to the launcher to say who is dead, so that all ranks believe the same.
func (j *Job) connectionLost(peer int, err error) {
	time.AfterFunc(param.Liveness.Get(j.settings)+noticeGrace, func() {
		if !j.engine.Doomed(peer) && !j.engine.IsClosed() {
			j.peerFailed(peer, err)
		}
	})
}

func (j *Job) buried(process int) {
	s := &j.survival
	s.consensus.Bury(process)
	j.collectives.Mourn()
	_ = j.engine.Poll() // so that servers do its last requests first
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range s.owners {
		if rank := slices.Index(o.comm.base.Peers, int32(process)); rank >= 0 && o.owner != nil {
			o.owner.Mourn(rank)
		}
	}
	for context, r := range s.revocations {
		if r.confirm(process); r.teller == process {
			j.spread(context, r)
		}
	}
	j.engine.Ring()
}

// dupToOwn returns the communicator of a window or file that is about to be made. It
// serves the program's call of that name.
func (c *Comm) dupToOwn(call string, uses []comm.Use) (*Comm, error) {
	own, err := c.privateDup(call)
	if err != nil {
		return nil, err
	}
	j, s := c.job, &c.job.survival
	for _, use := range uses {
		j.engine.OpenServed(own.base.Context+uint64(use), own.base.Peers)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.owners[own.base.Context] = &ownership{comm: own, parent: c.base.Context, uses: uses}
	if r := s.revocations[c.base.Context]; r != nil {
		j.enforce(c.base.Context, r)
	}
	return own, nil
}

// ownedBy follows dupToOwn, and tells the new owner what has happened meanwhile.
func (c *Comm) ownedBy(o owner) {
	j, s := c.job, &c.job.survival
	s.mu.Lock()
	defer s.mu.Unlock()
	s.owners[c.base.Context].owner = o
	for _, process := range j.engine.DeadAmong(c.base.Peers) {
		o.Mourn(slices.Index(c.base.Peers, process))
	}
	if r := s.revocations[c.base.Context]; r != nil {
		j.enforce(c.base.Context, r)
	}
}

// disown undoes dupToOwn, and frees c.
func (c *Comm) disown() error {
	s := &c.job.survival
	s.mu.Lock()
	for _, use := range s.owners[c.base.Context].uses {
		c.job.engine.Retire(c.base.Context + uint64(use))
	}
	delete(s.owners, c.base.Context)
	s.mu.Unlock()
	return c.Free()
}

// A patience is a Condition that is also met when its time is up.
type patience struct {
	met   func() bool
	until time.Time
}

func (p *patience) Met() bool { return p.met() || !time.Now().Before(p.until) }

// awaitBriefly waits until met, but for no more than a second. Whoever makes it true rings.
func (j *Job) awaitBriefly(met func() bool) {
	p := &patience{met, time.Now().Add(time.Second)}
	defer time.AfterFunc(time.Second, j.engine.Ring).Stop()
	_ = j.engine.WaitUntil(p) // a closed engine ends the wait too
}

// leaveAmongSurvivors follows Finalize's collectives, which end early if a rank has
// died. The living may still need this one for an agreement or a lock, so it serves
// them until all have come. It takes the collectives' error.
func (j *Job) leaveAmongSurvivors(err error) error {
	defer j.survival.stop()
	if !j.survival.continues || j.engine.IsClosed() {
		return err
	}
	if mpierr.IsFailure(err) {
		err = nil
	}
	met := j.engine.Promise()
	go func() { met.Fulfil(p2p.Empty, j.launcher.Barrier()) }()
	_, failed := met.Wait()
	return errors.Join(err, failed)
}
