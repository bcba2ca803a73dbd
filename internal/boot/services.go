package boot

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// A Process names a rank of any world of the job.
type Process = pmiwire.Process

// A Command is a program that some ranks of a spawned world run.
type Command = pmiwire.Command

// The errors of the name service.
var (
	ErrNoName    = errors.New("no port is published under that name")
	ErrNameTaken = errors.New("a port is published under that name already")
)

// Name returns the name of this rank's world.
func (j *Job) Name() string { return "world" }

// Host is equal for two processes, of whatever jobs, that may share memory.
func (j *Job) Host() string { return string(hostIdentity()) }

// Spawn starts a world, and returns its name once each of its ranks has called Watch.
func (j *Job) Spawn([]Command, []byte) (world string, err error) { return "", errors.ErrUnsupported }

// Parent returns the note that was given to the Spawn of this world, or nil.
func (j *Job) Parent() ([]byte, error) { return nil, nil }

// Publish gives a port a name.
func (j *Job) Publish(_, _ string) error { return errors.ErrUnsupported }

// Lookup returns the port of a name.
func (j *Job) Lookup(string) (port string, err error) { return "", errors.ErrUnsupported }

// Unpublish takes a name back.
func (j *Job) Unpublish(string) error { return errors.ErrUnsupported }

// OnDeath has died called once for each process of the job that has died or will,
// from one goroutine at a time, until stop is called.
func (j *Job) OnDeath(func(Process)) (stop func()) { return func() {} }

// Dead reports whether OnDeath has told of a process.
func (j *Job) Dead(Process) bool { return false }
