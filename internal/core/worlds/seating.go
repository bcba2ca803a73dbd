package worlds

import (
	"cmp"
	"errors"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/sm"
)

// An invitation is what a member says in the third round.
type invitation struct {
	Card  transport.Card `json:",omitzero"`
	Seats map[int]int    `json:",omitempty"` // by the guest's rank
}

// seat takes the new guests on this node into shared memory.
func (m *meeting) seat() error {
	mine := invitation{Seats: map[int]int{}}
	_, theirs, err := round(&m.rounds, &mine, m.invite(&mine))
	if err != nil {
		return err
	}
	return m.change(func() error {
		for rank := range mine.Seats {
			k, other := m.fresh[rank], cmp.Or(theirs[rank], new(invitation))
			seat, invited := other.Seats[m.side.Rank()]
			if !invited {
				return errMalformed
			}
			if err := m.host.Admit(k.index, other.Card, seat); err != nil {
				return mpierr.Other.Errorf("sharing memory with %s: %w; with the setting btl=^sm they use the network", m.procs.Describe(k.index), err)
			}
			k.stopWatch = watch(m.theirs[rank].Process, func() { m.lose(k.index, errEnded) })
		}
		return nil
	})
}

// solitary is the Exchange of a world of one, which has nobody to tell.
type solitary struct{}

func (solitary) Put(string, []byte) error   { return nil }
func (solitary) Barrier() error             { return nil }
func (solitary) Get(string) ([]byte, error) { return nil, errors.ErrUnsupported }

func (m *meeting) invite(mine *invitation) error {
	return m.change(func() (err error) {
		// A network must start after shared memory, so that opens even if no guest needs it.
		if m.host == nil && param.Btl.Get(m.cfg.Job.Settings).Has(param.SM) {
			job := m.cfg.Job
			job.Exchange = solitary{}
			opened, err := sm.New(job)
			if err != nil {
				return err
			}
			m.host = opened.(transport.Host)
			m.engine.Attach(m.host)
		}
		for rank, k := range m.fresh {
			if !m.sharesMemory(&m.theirs[rank]) {
				continue
			}
			if mine.Seats[rank], err = m.host.Invite(k.index); err != nil {
				return err
			}
			k.seated = true
		}
		if len(mine.Seats) != 0 {
			mine.Card, err = m.host.Card()
		}
		return err
	})
}
