package core

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/core/port"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A Command is a program that some ranks of a spawned world run.
type Command = boot.Command

// Spawn starts a world, and returns the intercommunicator with it. Only the root
// calls commands, and its error is that of all ranks.
//
// The root opens a port, whose text the launcher passes on. The new world connects to
// it at the end of its Init.
func (c *Comm) Spawn(root int, commands func() ([]Command, error)) (*Comm, error) {
	return c.meetThrough("Spawn", root, func() (*port.Conn, error) {
		list, err := commands()
		if err != nil {
			return nil, err
		}
		return c.job.spawn(list)
	})
}

func (j *Job) spawn(commands []Command) (*port.Conn, error) {
	if len(commands) == 0 {
		return nil, mpierr.Arg.Errorf("Spawn has no command; give at least one")
	}
	local := j.launcher.OneHost()
	for _, command := range commands {
		if command.Ranks < 1 {
			return nil, mpierr.Arg.Errorf("cannot spawn %d ranks; ask for at least one of each command", command.Ranks)
		}
		local = local && !slices.ContainsFunc(command.Hosts, func(host string) bool { return host != "localhost" })
	}
	p, err := port.Open(j.settings, local)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	world, err := j.launcher.Spawn(commands, []byte(p.Text()))
	if err != nil {
		return nil, mpierr.Spawn.Errorf("%w", err)
	}

	ctx, giveUp := context.WithCancelCause(context.Background())
	defer giveUp(nil)
	defer j.launcher.OnDeath(func(dead boot.Process) {
		if dead.World == world {
			giveUp(mpierr.Spawn.Errorf("rank %d of the new world died in its Init", dead.Rank))
		}
	})()
	if limit := param.ConnectTimeout.Get(j.settings); limit > 0 {
		defer time.AfterFunc(limit, func() {
			giveUp(mpierr.Spawn.Errorf("the new world has not connected within %v, the setting connect_timeout; check that its program calls Init", limit))
		}).Stop()
	}
	conn, err := j.await(ctx, p.Accept)
	if errors.Is(err, context.Canceled) {
		err = context.Cause(ctx)
	}
	return conn, err
}

// meetParent is the last step of Init. If it fails, the process no longer speaks for the
// job, so that its exit is only its own death.
func (j *Job) meetParent() error {
	note, err := j.launcher.Parent()
	if note != nil {
		j.parent, err = j.world.Connect(context.Background(), string(note), 0)
	}
	if err != nil {
		launcher.Store(nil)
		return errors.Join(mpierr.Spawn.Errorf("connecting to the processes that spawned this one: %w", err), j.engine.Close(), j.heap.Close())
	}
	if j.parent != nil {
		j.parent.name.Store(new("MPI_COMM_PARENT"))
	}
	return nil
}

// Parent returns the intercommunicator with the ranks that spawned this world. It is
// nil if none did, and once it has been freed or disconnected.
func (j *Job) Parent() *Comm {
	if !j.parent.usable() {
		return nil
	}
	return j.parent
}

// UniverseSize returns how many processes the job has room for, or 0 if there is no such
// number. A spawn may have gone past the launcher's, so it counts at least this world and its parents.
func (j *Job) UniverseSize() int {
	size := j.launcher.UniverseSize()
	if size != 0 && j.parent != nil {
		size = max(size, j.world.Size()+len(j.parent.base.Peers))
	}
	return size
}
