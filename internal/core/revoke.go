package core

import (
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The rank that revokes tells every member. If it dies, perhaps halfway, each that it
// has told does the same. So either all the living learn of it, or none does.

var errRevoked = mpierr.Revoked.Errorf("a rank has called Revoke; shrink the communicator to go on")

var errAbandoned = mpierr.ProcFailed.Errorf("another rank has therefore given up the window or file; free or close it, and make a new one")

// revocable is the uses of every communicator that a revocation bars.
var revocable = []comm.Use{comm.PointToPoint, comm.Collective, comm.Persistent, comm.CreateGroup, comm.Bridge, comm.PartitionOffers, comm.Partitions}

// A revocation is kept for good, since it may come before its communicator is opened,
// and may have to be spread after that is freed.
type revocation struct {
	class   mpierr.Class
	teller  int     // the process that answers for telling all
	members []int32 // nil until the communicator is known
	// unconfirmed holds those that this process has told, and not heard from.
	unconfirmed map[int]bool
	owed        atomic.Int32 // its length
}

func (r *revocation) err() error {
	if r.class == mpierr.ProcFailed {
		return errAbandoned
	}
	return errRevoked
}

// A revocationNotice with the class Success confirms one.
type revocationNotice struct {
	Context uint64
	Class   int64
}

func (j *Job) postRevocation(to int, context uint64, class mpierr.Class) {
	notice, _ := binary.Append(nil, binary.LittleEndian, revocationNotice{context, int64(class)}) // its size is fixed
	j.engine.Post(to, comm.RevocationNotice, notice)
}

// Revoke makes the pending and later calls on c fail on all ranks, but for those that
// deal with failures. The first call returns once the living know, unless one takes over a second.
func (c *Comm) Revoke() error {
	err := c.Err()
	if err == nil {
		c.revoke(mpierr.Revoked, false)
	}
	return err
}

// revoke leaves the telling to a rank that has revoked c already, unless it is to make sure.
func (c *Comm) revoke(class mpierr.Class, makeSure bool) {
	j, s := c.job, &c.job.survival
	s.mu.Lock()
	r := j.revoke(c.base.Context, class, j.procs.Self())
	if makeSure && r.teller != j.procs.Self() {
		j.spread(c.base.Context, r)
	}
	s.mu.Unlock()
	j.awaitBriefly(func() bool { return r.owed.Load() == 0 })
}

// Revoked reports whether this rank knows c to be revoked.
func (c *Comm) Revoked() (bool, error) {
	if err := c.Err(); err != nil {
		return false, err
	}
	return c.revoked.Load(), nil
}

// revoke records a revocation, unless there is one. Here and below, survival.mu is held.
func (j *Job) revoke(context uint64, class mpierr.Class, teller int) *revocation {
	r := j.survival.revocations[context]
	if r == nil {
		r = &revocation{class: class, teller: teller}
		j.survival.revocations[context] = r
		j.survival.revoked.Store(context, nil)
		j.enforce(context, r)
	}
	return r
}

// enforce acts on a revocation, and again if its communicator or an owner is new.
func (j *Job) enforce(context uint64, r *revocation) {
	s, c := &j.survival, j.liveComm(context)
	if c != nil {
		c.revoked.Store(true)
	}
	uses := revocable
	if o := s.owners[context]; o != nil {
		uses = slices.Concat(uses, o.uses)
		if w, ok := o.owner.(*rma.Window); ok {
			w.Revoke(r.err())
		}
	}
	var contexts []uint64
	for _, use := range uses {
		contexts = append(contexts, context+uint64(use))
	}
	j.engine.Bar(r.err(), contexts...)
	j.collectives.Revoke(context, r.err())
	// Without this, nothing would end a wait for a living rank's Post or Unlock.
	for child, o := range s.owners {
		if o.parent == context && s.continues {
			j.revoke(child, r.class, r.teller)
		}
	}
	if c != nil && r.members == nil {
		if r.members, _ = c.everybody(); r.teller == j.procs.Self() || j.engine.Dead(r.teller) {
			j.spread(context, r)
		}
	}
}

// spread makes this process the teller.
func (j *Job) spread(context uint64, r *revocation) {
	r.teller, r.unconfirmed = j.procs.Self(), map[int]bool{}
	for _, member := range r.members {
		if process := int(member); process != r.teller && !j.engine.Dead(process) {
			r.unconfirmed[process] = true
			j.postRevocation(process, context, r.class)
		}
	}
	r.owed.Store(int32(len(r.unconfirmed)))
}

// confirm notes that a process knows, or has died.
func (r *revocation) confirm(process int) {
	delete(r.unconfirmed, process)
	r.owed.Store(int32(len(r.unconfirmed)))
}

func (j *Job) readRevocation(from int, notice []byte) {
	var n revocationNotice
	if _, err := binary.Decode(notice, binary.LittleEndian, &n); err != nil {
		return
	}
	s := &j.survival
	s.mu.Lock()
	defer s.mu.Unlock()
	if class := mpierr.Class(n.Class); class != mpierr.Success {
		j.revoke(n.Context, class, from)
		j.confirmRevocation(from, n.Context)
	} else if r := s.revocations[n.Context]; r != nil {
		r.confirm(from)
		j.engine.Ring()
	}
}

// confirmRevocation answers the teller. That of a window may then close its memory.
func (j *Job) confirmRevocation(teller int, context uint64) {
	if o := j.survival.owners[context]; o != nil {
		if w, ok := o.owner.(*rma.Window); ok {
			go func() { // the caller is the one that would finish the transfers
				w.Halt()
				j.postRevocation(teller, context, mpierr.Success)
			}()
			return
		}
	}
	j.postRevocation(teller, context, mpierr.Success)
}

// catchUp is for a communicator that has just been opened, and may be revoked already.
func (c *Comm) catchUp() {
	s := &c.job.survival
	if _, revoked := s.revoked.Load(c.base.Context); revoked {
		c.revoked.Store(true)
		go func() { // the caller may hold the lock of a channel, and the engine refuses c's messages meanwhile
			s.mu.Lock()
			defer s.mu.Unlock()
			c.job.enforce(c.base.Context, s.revocations[c.base.Context])
		}()
	}
}

// abandon is for the communicator of a window or file whose making has failed on this
// rank. After a death it may have succeeded on others, which must not wait for this
// one. It ends with disown.
func (c *Comm) abandon() error {
	if c.troubled() {
		c.revoke(mpierr.ProcFailed, false)
	}
	return c.disown()
}

func (c *Comm) troubled() bool {
	return c.revoked.Load() || len(c.job.engine.DeadAmong(c.base.Peers)) != 0
}

// part is for one whose ending has failed. Other ranks may still be using this one's
// service and memory. They get a moment to come of their own accord, and are then revoked.
func (c *Comm) part() {
	if !c.troubled() {
		return
	}
	var met atomic.Bool
	if !c.revoked.Load() {
		q := c.vote(callPart, 0, func(p p2p.Promise, o outcome) {
			met.Store(o.err == nil)
			p.Fulfil(p2p.Empty, nil)
		})
		_ = q.Free() // it is fresh
	}
	if c.job.awaitBriefly(func() bool { return met.Load() || c.revoked.Load() }); !met.Load() {
		c.revoke(mpierr.ProcFailed, true)
	}
}
