package mpi

import (
	"context"
	"net"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// A Command is a program for [Comm.Spawn] to start.
type Command struct {
	// Path is the program, or empty for this executable. A bare name is looked up
	// in PATH, and then in Dir.
	Path string
	Args []string // without the program's name
	// Env holds NAME=VALUE entries, which add to the caller's environment.
	Env []string
	// Dir is the working directory, or empty for the caller's.
	Dir string
	// Ranks is how many processes run the program, at least 1.
	Ranks int
	// Hosts lists where, as in "a" or "b:4". With none, the launcher chooses.
	Hosts []string
}

// Spawn starts a new world of the commands' ranks, in their order, and returns the
// intercommunicator with it. The new ranks get theirs from [Parent]. It needs no launcher.
//
// All ranks of c call it, and only the root's commands count. It returns once the new
// ranks are in [Init]. If one cannot be started, all of c get [ErrSpawn].
func (c *Comm) Spawn(root int, commands ...Command) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Spawn(root, func() (list []core.Command, _ error) {
		for _, command := range commands {
			list = append(list, core.Command(command))
		}
		return list, nil
	}))
}

// Parent returns the intercommunicator with the ranks that spawned this world. It is
// nil if none did, and once it has been freed or disconnected.
func Parent() *Comm { return predefined((*core.Job).Parent) }

// OpenPort returns the text of a new port, at which this process can [Comm.Accept].
// The text holds a secret: whoever has it can connect, and nobody else.
func OpenPort() (string, error) {
	job, err := core.Current()
	if err != nil {
		return "", err
	}
	return job.OpenPort()
}

// ClosePort closes a port of this process, as [Finalize] would. Calls that wait at it
// fail with [ErrPort]. The communicators that it has led to stay.
func ClosePort(port string) error {
	job, err := core.Current()
	if err != nil {
		return err
	}
	return job.ClosePort(port)
}

// Accept waits for a group to [Comm.Connect] to a port that the root has opened, and
// returns the intercommunicator with it. Groups are accepted one for each call.
//
// All ranks of c call it, and only the root's ctx and port count. If that ctx ends
// first, all get its error, and the port stays open.
func (c *Comm) Accept(ctx context.Context, port string, root int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Accept(ctx, port, root))
}

// Connect waits for the owner of a port to [Comm.Accept], and is like that otherwise.
// A port that is closed, or is closed meanwhile, gives [ErrPort].
func (c *Comm) Connect(ctx context.Context, port string, root int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Connect(ctx, port, root))
}

// Join returns the intercommunicator between this process and the one at the other
// end of conn, which makes the same call. It uses conn only until it returns, and
// leaves nothing unread in it.
func Join(conn net.Conn) (*Comm, error) {
	defer recorder.Enter().Leave()
	job, err := core.Current()
	if err != nil {
		return nil, err
	}
	if conn == nil {
		return nil, mpierr.Arg.Errorf("the connection is nil; check the error of the call that made it")
	}
	far, isTCP := conn.RemoteAddr().(*net.TCPAddr)
	_, isUnix := conn.LocalAddr().(*net.UnixAddr)
	return newComm(job.Join(conn, isUnix || isTCP && far.IP.IsLoopback()))
}

// Disconnect is a [Comm.Free] that waits for all ranks of both groups, and for the
// operations that are pending on c. Processes of different worlds that have no other
// communicator, window or file in common are then independent: neither waits for the
// other in [Finalize], and what their connection took is given back.
//
// If a rank has died, Disconnect returns that error and still gives c up.
func (c *Comm) Disconnect() error {
	defer recorder.Enter().Leave()
	return c.core().Disconnect()
}

// PublishName lets the job's processes find a port by a name, until [UnpublishName] or
// this process's [Finalize]. A name that is taken gives [ErrService].
func PublishName(service, port string) error {
	job, err := core.Current()
	if err != nil {
		return err
	}
	return job.Publish(service, port)
}

// LookupName returns the port that is published under a name, or else [ErrName] at once.
func LookupName(service string) (port string, err error) {
	job, err := core.Current()
	if err != nil {
		return "", err
	}
	return job.Lookup(service)
}

// UnpublishName takes back a name that this process has published.
func UnpublishName(service string) error {
	job, err := core.Current()
	if err != nil {
		return err
	}
	return job.Unpublish(service)
}
