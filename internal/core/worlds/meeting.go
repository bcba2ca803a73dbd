package worlds

import (
	crand "crypto/rand"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// maxTries at a pause that grows by a millisecond each time last about a minute.
const maxTries = 500

// A meeting is this process's part in one.
type meeting struct {
	*Ties
	rounds
	ours, theirs []introduction
	ties         []*tie       // with each of theirs, held; nil for a rank of this world
	fresh        map[int]*tie // those of them that this meeting makes, by rank
}

// Meet connects this process to the members of another group. All members of both
// call it, with the largest context that their group proposes. A leader calls open
// once its whole group is there. On success Meet calls build, which makes the
// communicator that will hold the other group's members.
func (t *Ties) Meet(side Side, context uint64, open func() (Line, error), build func(remote []int32, context uint64)) error {
	t.start.Do(func() { go t.tend() })
	m := &meeting{Ties: t, rounds: rounds{side: side, open: open}}
	defer m.letGo()
	if err := m.introduce(context); err != nil {
		return err
	}
	network, err := m.claim()
	if err != nil {
		return err
	}
	if err = m.seat(); err == nil && network {
		err = m.openNetwork()
	}
	if _, _, err := round(&m.rounds, true, err); err != nil {
		return err
	}
	remote := make([]int32, len(m.theirs))
	t.mu.Lock()
	for rank, k := range m.ties {
		if remote[rank] = int32(m.theirs[rank].Name.Rank); k != nil {
			remote[rank], k.stage = int32(k.index), max(k.stage, tied)
		}
	}
	t.mu.Unlock()
	m.greet()
	build(remote, max(m.ours[0].Context, m.theirs[0].Context))
	return nil
}

func (m *meeting) introduce(context uint64) (err error) {
	me := introduction{Name: m.procs.Name(m.procs.Self()), Process: ownProcessID()}
	if m.side.Rank() == 0 {
		me.Version, me.Terms, me.Context, me.Secret = m.cfg.Version, m.cfg.Job.Settings.Terms(), context, crand.Text()
	}
	me.Node, err = m.cfg.Nodes.Load()
	if m.ours, m.theirs, err = round(&m.rounds, me, err); err != nil {
		return err
	}
	return compare(m.ours, m.theirs)
}

func (m *meeting) me() *introduction { return &m.ours[m.side.Rank()] }

func (m *meeting) sharesMemory(with *introduction) bool {
	return with.Node == m.me().Node && param.Btl.Get(m.cfg.Job.Settings).Has(param.SM)
}

// A standing is what a member says in the second round.
type standing struct {
	// Tied is the XOR of a hash for each of its ties to the other group. Over all members
	// it is 0 if the two ends of every pair agree.
	Tied    uint64
	Busy    bool // one of those is forming or parting
	Network bool // a new one needs that
}

// claim holds a tie, old or new, with each guest. It reports whether the meeting needs a network.
func (m *meeting) claim() (network bool, err error) {
	for try := range maxTries {
		mine, err := m.hold()
		ours, theirs, err := round(&m.rounds, mine, err)
		if err != nil {
			return false, err
		}
		var all standing
		for _, s := range slices.Concat(ours, theirs) {
			all = standing{all.Tied ^ s.Tied, all.Busy || s.Busy, all.Network || s.Network}
		}
		if all.Tied == 0 && !all.Busy {
			m.enter()
			return all.Network, nil
		}
		m.letGo()
		time.Sleep(rand.N(time.Duration(try+1) * time.Millisecond))
	}
	return false, mpierr.Other.Errorf("two members of the groups do not agree on whether they are still connected; an earlier connection between them has failed")
}

func (m *meeting) hold() (s standing, err error) {
	if err := m.checkWorld(); err != nil {
		return s, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.finalizing {
		return s, p2p.ErrClosed
	}
	m.ties, m.fresh = make([]*tie, len(m.theirs)), map[int]*tie{}
	for rank := range m.theirs {
		other := &m.theirs[rank]
		switch k := m.byName[other.Name]; {
		case other.Name.World == m.me().Name.World:
		case k == nil:
			k = &tie{name: other.Name, holds: 1}
			m.byName[k.name], m.ties[rank], m.fresh[rank] = k, k, k
			s.Network = s.Network || !m.sharesMemory(other)
		case k.stage != tied || k.gone:
			s.Busy = true
		default:
			k.holds++
			m.ties[rank] = k
			s.Tied ^= pairHash(m.me().Name, k.name)
		}
	}
	return s, nil
}

// checkWorld holds the members that are of this world against what is known of them.
func (m *meeting) checkWorld() error {
	for _, member := range slices.Concat(m.ours, m.theirs) {
		switch rank := member.Name.Rank; {
		case member.Name.World != m.me().Name.World:
		case m.procs.IsGuest(rank):
			return errMalformed
		case m.cfg.Nodes.number(member.Node) != m.procs.Node(rank):
			return mpierr.Other.Errorf("ranks %d and %d are on one node, but differ in their user or their network namespace, "+
				"so no other world can share memory with both; start them alike", m.procs.Self(), rank)
		}
	}
	return nil
}

// enter counts the meeting, and gives the new guests their indices.
func (m *meeting) enter() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for rank, k := range m.ties {
		if k == nil {
			continue
		}
		k.meetings++
		if k.said = false; k.index == 0 {
			k.index = m.procs.Add(k.name, m.cfg.Nodes.number(m.theirs[rank].Node))
			m.byIndex.Store(k.index, k)
			if m.cfg.Dead(k.name) {
				go m.lose(k.index, nil)
			}
		}
	}
}

// letGo ends the meeting's holds, and the ties that it has failed to make.
func (m *meeting) letGo() {
	_ = m.change(func() error { // a closed engine has let go of everything
		for _, k := range m.ties {
			if k == nil {
				continue
			}
			if k.holds--; k.stage == forming {
				m.untie(k)
			}
		}
		return nil
	})
	m.ties, m.fresh = nil, nil
	m.wake()
}

// change runs f with both locks.
func (t *Ties) change(f func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.engine.Change(f)
}
