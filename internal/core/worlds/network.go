package worlds

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// openNetwork opens a transport for a job of both groups, and keeps it for the new
// guests that shared memory does not serve. All members call it.
func (m *meeting) openNetwork() error {
	selected := param.Btl.Get(m.cfg.Job.Settings)
	i := slices.IndexFunc(selected, func(name param.Transport) bool { return name != param.SM })
	if i < 0 {
		return mpierr.Other.Errorf("processes on different nodes cannot reach each other with btl=%s; allow a transport that joins them", selected)
	}
	job, theirsAt := m.networkJob()
	open, _ := transport.Lookup(selected[i]) // Init has found it
	opened, err := open(job)
	if err != nil {
		return fmt.Errorf("starting the %s transport: %w", selected[i], err)
	}
	err = m.change(func() error {
		ranks, t := map[int]int{}, m.Ties
		for rank, k := range m.fresh {
			if !k.seated {
				ranks[k.index] = theirsAt + rank
			}
		}
		link := transport.NewLink(opened, job.Nodes.Len(), ranks, func(guest int, err error) { go t.lose(guest, err) })
		for index := range ranks {
			t.at(index).link = link
		}
		if t.engine.Attach(link); len(ranks) == 0 {
			t.closeLink(link)
		}
		return nil
	})
	if err != nil {
		opened.Close()
	}
	return err
}

// greet connects to the new guests on the network. Only a connection shows the death of
// another job's process, and an agreement or a collective needs all the living to see it.
func (m *meeting) greet() {
	_ = m.change(func() error { // a closed engine needs no news
		for _, k := range m.fresh {
			if k.link != nil && !k.said {
				m.engine.SayGoodbye(k.index, 0) // void, since the pair has met once
			}
		}
		return nil
	})
	// A death in the middle of a handshake would show only after connect_timeout.
	for pause := firstLook; m.connecting(); pause = min(2*pause, lastPoll) {
		time.Sleep(pause)
		_ = m.engine.Poll() // as above
	}
}

// connecting reports whether a greeting still waits for its connection.
func (m *meeting) connecting() (waits bool) {
	_ = m.change(func() error { // as in greet
		for _, k := range m.fresh {
			waits = waits || k.link != nil && !k.gone && m.engine.Sending(k.index)
		}
		return nil
	})
	return waits
}

// networkJob also returns the rank in it of the other group's first member.
func (m *meeting) networkJob() (job transport.Job, theirsAt int) {
	job, theirsAt = m.cfg.Job, len(m.ours)
	first, second := m.ours, m.theirs
	if job.Rank = m.side.Rank(); second[0].Secret < first[0].Secret {
		first, second, job.Rank, theirsAt = second, first, len(second)+job.Rank, 0
	}
	var nodes []string
	for _, member := range slices.Concat(first, second) {
		nodes = append(nodes, member.Node)
	}
	job.Nodes = nodemap.Of(nodes)
	secret := []byte(first[0].Secret + second[0].Secret)
	job.Secret = func() ([]byte, error) { return secret, nil }
	job.Exchange = &exchange{rounds: &m.rounds, put: map[string][]byte{}, stored: map[string][]byte{}}
	return job, theirsAt
}

// An exchange is a transport.Exchange whose barriers are rounds of a meeting.
type exchange struct {
	rounds *rounds
	put    map[string][]byte // since the last barrier

	mu     sync.Mutex
	stored map[string][]byte
}

func (x *exchange) Put(key string, value []byte) error {
	x.put[key] = slices.Clone(value)
	return nil
}

func (x *exchange) Barrier() error {
	ours, theirs, err := round(x.rounds, x.put, nil)
	clear(x.put)
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, put := range slices.Concat(ours, theirs) {
		maps.Copy(x.stored, put)
	}
	return err
}

func (x *exchange) Get(key string) ([]byte, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if value, found := x.stored[key]; found {
		return value, nil
	}
	return nil, fmt.Errorf("nobody has put %q", key)
}
