// Package boot is how the ranks of a job first meet.
//
// A [Client] is a process's line to whatever started the job. Package pmi has
// one for launchers of PMI-1, package pmix one for those of PMIx, and package coordinator
// one for jobs without a launcher; a process that runs alone has one too. [Connect] chooses
// among them, and refuses a process that is one of many and cannot reach the others.
//
// A [Job] adds what is the same over every Client: the ranks compare versions and
// settings, find their nodes, and fail together. No rank asks the launcher more
// in a larger job, except that the first may read one value of each other rank.
// It also stands in for what a launcher lacks: it spawns by a launch.Spawner, and
// learns of deaths by package watch, for which each rank reads all addresses.
package boot

import (
	"os"

	"github.com/tandem-mpi/tandem/internal/boot/coordinator"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A Client is safe for concurrent use. It lasts from its constructor to Finalize,
// and serves one world, whose keys no other world sees.
type Client interface {
	Rank() int
	Size() int
	// AppNum is the index of this rank's program on the command line; negative if there is none.
	AppNum() int
	// Nodes gives each rank's node, or the zero Map if the launcher does not say.
	Nodes() (nodemap.Map, error)
	// Foreign reports whether the launcher is another than Tandem's, and so may not bind ranks.
	Foreign() bool
	// LauncherPID is the process from which this node's ranks descend, or 0.
	LauncherPID() int
	// Secret is a random value that only the job knows, or nil if the launcher provides none.
	Secret() ([]byte, error)

	// Put publishes a value, under a key of up to 52 letters, digits and "._-/:".
	// The key ends in this rank's number, as those of [Key] do; rank 0's may end in none.
	Put(key string, value []byte) error
	// Barrier waits for all ranks, and makes their earlier puts visible.
	Barrier() error
	// Prefetch is a hint that a Get of key will follow the next Barrier.
	Prefetch(key string)
	// Get never waits for a put: the error for a missing key matches pmiwire.ErrNoKey.
	Get(key string) ([]byte, error)

	// Facts describes the world, and what the launcher can do for it.
	Facts() pmi.Facts
	// Universe is how many processes the job has room for; not positive if that is unknown.
	Universe() int
	// StartWorld spawns, if Facts says that the launcher may. If it cannot after all, the
	// error matches errors.ErrUnsupported.
	StartWorld(pmiwire.Spawn) (world string, err error)
	names.Service

	// Continue says that the job is to outlive its ranks.
	Continue() error
	// Ready says that Init is done, and names the function that describes this rank when the job hangs.
	Ready(describe func() []byte)
	// Notices has the deaths in the job, and its end.
	Notices() *notice.Log
	// Abort has the job's other processes ended. Nothing in this package exits.
	Abort(code int)
	// Finalize tells the launcher that this rank may exit.
	Finalize() error
}

type connector func(*param.Values) (Client, error)

// again leads to the ranks of the last job that this process has finalized, where its
// environment no longer does. Only one job at a time may start or finalize.
var again connector

// Connect joins the job that the settings or the environment describe. Processes
// that this one starts afterwards do not join it too.
func Connect(settings *param.Values) (*Job, error) {
	connect := method(settings)
	if connect == nil {
		connect = runAlone
	}
	client, err := connect(settings)
	if err == nil && param.Continues(settings) {
		err = client.Continue()
	}
	if err != nil {
		return nil, err
	}
	j := &Job{Client: client, settings: settings, reunites: client.Foreign() && client.Size() > 1}
	switch c, ok := client.(*coordinator.Client); {
	case !ok:
	case c.Reunited():
		j.reunites = true
	case os.Getenv(param.Variable(param.Coordinator.Name())) != "":
		again = func(*param.Values) (Client, error) { return coordinator.Join(settings) }
	}
	claim()
	return j, nil
}

// method returns the way to the other ranks, or nil if there is none. The user's
// coordinator wins over a foreign launcher, which may only have been the way to
// start the processes. Tandem's has replaced the settings rank and size.
func method(settings *param.Values) connector {
	switch offered, native := pmi.Offered(); {
	case param.Coordinator.IsSet(settings) && !native:
		return func(settings *param.Values) (Client, error) { return coordinator.Join(settings) }
	case !native && environment(os.Getenv).offersPMIx() && !inheritsPMI() && !choseAlone(settings):
		return connectPMIx
	case offered:
		return func(*param.Values) (Client, error) { return pmi.Connect() }
	}
	return again
}

// Launched reports whether something has started this process as a rank, be it
// in a way that Connect will refuse.
func Launched(settings *param.Values) bool {
	return method(settings) != nil || environment(os.Getenv).shows(sizeVariables) || checkAlone(settings) != nil
}
