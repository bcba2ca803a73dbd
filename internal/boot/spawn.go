package boot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A Command is a program that some ranks of a spawned world run.
type Command = pmiwire.Command

// parentKey is where a spawned world finds its note.
const parentKey = "tandem.parent"

// Name returns the name of this rank's world.
func (j *Job) Name() string { return j.Facts().World }

// Host is equal for two processes, of whatever jobs, that may share memory.
func (j *Job) Host() string { return string(hostIdentity()) + " " + j.Facts().Alias }

// OneHost reports whether a Spawn that names no hosts stays on this one.
func (j *Job) OneHost() bool { return !j.Facts().Spawns || j.Facts().Hosts == 1 }

// UniverseSize returns how many processes the job has room for, or 0 if there is no limit.
func (j *Job) UniverseSize() int {
	chosen, _ := strconv.Atoi(os.Getenv(param.UniverseVariable))
	if chosen == launch.UniverseInfinite {
		return 0
	}
	return max(cmp.Or(chosen, j.Universe()), j.Size())
}

// Spawn starts a world, whose ranks can read note with Parent. It returns the world's
// name once each of them has called Watch; if one fails before, Spawn fails and the
// job goes on. Other launchers promise neither, and Hydra returns no name.
func (j *Job) Spawn(commands []Command, note []byte) (world string, err error) {
	if len(commands) == 0 {
		return "", errors.New("there is no command to spawn")
	}
	request := pmiwire.Spawn{Environ: os.Environ(), Values: maps.Collect(pmi.Pieces(parentKey, note))}
	for _, c := range commands {
		if c, err = j.complete(c); err != nil {
			return "", err
		}
		request.Commands = append(request.Commands, c)
	}
	if j.Facts().Spawns {
		if world, err = j.StartWorld(request); !errors.Is(err, errors.ErrUnsupported) {
			return world, err
		}
	}
	return j.ownSpawner().Spawn(request)
}

// complete checks a command, and frees it of all that only this process knows.
func (j *Job) complete(c Command) (_ Command, err error) {
	if c.Ranks < 1 || c.Ranks > param.MaxRanks {
		return c, fmt.Errorf("a command must have from 1 to %d ranks, not %d", param.MaxRanks, c.Ranks)
	}
	if i := slices.IndexFunc(c.Env, func(entry string) bool { return strings.Index(entry, "=") < 1 }); i >= 0 {
		return c, fmt.Errorf("the variable %.40q is not NAME=VALUE", c.Env[i])
	}
	if slices.ContainsFunc(slices.Concat(c.Args, c.Env, []string{c.Path, c.Dir}), func(text string) bool { return strings.Contains(text, "\x00") }) {
		return c, errors.New("a command cannot hold a zero byte")
	}
	if c.Path == "" {
		c.Path, err = os.Executable()
	} else if _, missing := os.Stat(c.Path); missing == nil && strings.Contains(c.Path, "/") {
		c.Path, err = filepath.Abs(c.Path) // It must survive Dir.
	}
	if err == nil {
		c.Dir, err = filepath.Abs(c.Dir)
	}
	c.Env = append(j.settings.Overrides(), c.Env...)
	return c, err
}

// ownSpawner returns the launcher inside this process.
func (j *Job) ownSpawner() *launch.Spawner {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.spawner == nil {
		j.spawner = &launch.Spawner{Owner: Process{World: j.Name(), Rank: j.Rank()}, Watched: j.watch.Load() != nil,
			Settings: j.settings, Universe: cmp.Or(j.UniverseSize(), launch.UniverseInfinite),
			Names: j.Client, Log: j.Notices(), Failed: j.spawnsFailed}
	}
	return j.spawner
}

// spawnsFailed ends the job, unless this process is all that is left of it.
func (j *Job) spawnsFailed(status int, reason string) {
	if j.Size() > 1 {
		j.End(status, reason)
	} else {
		j.Notices().Add(notice.Notice{Kind: notice.SpawnsEnded, Status: status, Reason: reason})
	}
}

// Parent returns the note that was given to the Spawn of this world, or nil.
func (j *Job) Parent() ([]byte, error) {
	if !j.Facts().Spawned {
		return nil, nil
	}
	note, err := j.Get(parentKey)
	if errors.Is(err, pmiwire.ErrNoKey) {
		err = errors.New("this process was spawned by another MPI library, which Tandem cannot talk to")
	}
	return note, err
}
