package boot

import (
	"fmt"
	"net/netip"

	"github.com/tandem-mpi/tandem/internal/boot/watch"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// A Process names a rank of any world of the job.
type Process = pmiwire.Process

// OnDeath has died called once for each process of the job that has died or will,
// from one goroutine at a time, until stop is called.
func (j *Job) OnDeath(died func(Process)) (stop func()) {
	return j.Notices().Follow(func(n notice.Notice) {
		if n.Kind == notice.Died {
			died(n.Process)
		}
	})
}

// Dead reports whether a process is known to have died.
func (j *Job) Dead(p Process) bool { return j.Notices().Has(notice.Death(p)) }

// Watch is the last step of a start, on all ranks. From then on this one hears of
// deaths, and a Barrier does without the dead. The launcher calls describe, on a
// goroutine of its own, when it asks why the job hangs.
func (j *Job) Watch(describe func() []byte) error {
	if param.Continues(j.settings) && !j.Facts().Tells && j.Size() > 1 {
		if err := j.watchPeers(); err != nil {
			return fmt.Errorf("preparing for on_failure=continue: %w", err)
		}
	}
	j.Ready(describe)
	return nil
}

// watchPeers has the ranks watch each other. Each reads all addresses now, since
// the store may die with rank 0.
func (j *Job) watchPeers() error {
	const key = "tandem.watch"
	secret, err := j.Secret()
	if err != nil {
		return err
	}
	self := wire.Identity{Secret: secret, Purpose: "watch", ID: uint64(j.Rank()), Encrypt: param.Encrypt(j.settings)}
	listener, err := param.LaunchNetwork(j.settings).Listen(self, j.nodes.Count() == 1)
	if err != nil {
		return err
	}
	if err = j.Put(Key(key, j.Rank()), []byte(wire.FormatAddrs(listener.Addrs()))); err == nil {
		err = j.Barrier()
	}
	table, _ := wire.LocalTable() // It only puts the addresses in order.
	addrs := make([][]netip.AddrPort, j.Size())
	for rank := 0; rank < len(addrs) && err == nil; rank++ {
		addrs[rank], err = j.addresses(Key(key, rank), table)
	}
	if err != nil {
		listener.Close()
		return err
	}
	w := watch.Start(watch.Config{World: j.Name(), Rank: j.Rank(), Nodes: j.nodes.Table(), Addrs: addrs, Listener: listener, Log: j.Notices(),
		Dialer: wire.Dialer{Identity: self, Timeout: param.ConnectTimeout.Get(j.settings)}, Liveness: param.Liveness.Get(j.settings)})
	j.watch.Store(w)
	if err = w.Barrier(); err != nil { // After it, nobody needs the store.
		w.Leave()
	}
	return err
}

func (j *Job) addresses(key string, table wire.Table) ([]netip.AddrPort, error) {
	text, err := j.Get(key)
	if err != nil {
		return nil, err
	}
	addrs, err := wire.ParseAddrs(string(text))
	return table.Prefer(addrs), err
}

// Abort has the job's other processes ended. The caller is about to exit.
func (j *Job) Abort(code int) {
	if w := j.watch.Load(); w != nil {
		w.End(notice.End(pmiwire.AbortStatus(code), fmt.Sprintf("rank %d aborted the job with code %d", j.Rank(), code)))
	}
	j.Client.Abort(code)
}

// End ends a job that cannot go on. A launcher then kills this process too.
func (j *Job) End(status int, reason string) {
	if _, over := j.Notices().First(notice.Ended); !over {
		j.Abort(status)
		j.Notices().Add(notice.End(status, reason))
	}
}
