package boot

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/boot/coordinator"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Finalize is called by all living ranks of a job that has started. It waits for the
// worlds of which this process is the launcher, and says that it may exit.
func (j *Job) Finalize() error {
	for name := range j.published.Range {
		_ = j.unpublish(name.(string)) // A launcher that has gone holds no names.
	}
	if j.reunites {
		again = j.planReunion()
	}
	j.mu.Lock()
	spawner := j.spawner
	j.mu.Unlock()
	if spawner != nil {
		spawner.Close()
	}
	if w := j.watch.Load(); w != nil {
		w.Leave()
	}
	return j.Client.Finalize()
}

// planReunion returns the way to the other ranks for a later Init. A foreign launcher
// hangs up after Finalize, so rank 0 opens a port now, and will coordinate there.
func (j *Job) planReunion() connector {
	const key = "tandem.reunion"
	refuse := func(cause error) connector {
		return func(*param.Values) (Client, error) {
			return nil, errors.Join(errors.New(`the ranks cannot meet again under this launcher; use "tandem run"`), cause)
		}
	}
	if _, over := j.Notices().First(notice.Ended); over || j.watch.Load() != nil {
		return refuse(nil)
	}
	secret, err := j.Secret()
	if err != nil {
		return refuse(err)
	}
	r := coordinator.Reunion{Rank: j.Rank(), AppNum: j.AppNum(), Nodes: j.nodes, Secret: secret}
	var listening error
	if j.Rank() == 0 {
		if r.Listener, listening = param.LaunchNetwork(j.settings).Listen(r.Identity(), j.nodes.Count() == 1); listening == nil {
			listening = j.Put(key, []byte(wire.FormatAddrs(r.Listener.Addrs())))
		}
	}
	if err := errors.Join(listening, j.Barrier()); err != nil {
		return refuse(err)
	}
	table, _ := wire.LocalTable() // It only puts the addresses in order.
	if r.Addrs, err = j.addresses(key, table); err != nil {
		return refuse(err)
	}
	return func(settings *param.Values) (Client, error) { return r.Join(settings) }
}
