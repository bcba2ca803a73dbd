package core

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
	"github.com/tandem-mpi/tandem/internal/transport"
)

var errNotInitialized = mpierr.Other.Errorf("called before Init; start the program with mpi.Main or mpi.Init")

// A Job is this process's part in a job. It belongs to one at a time.
type Job struct {
	settings *param.Values
	launcher *boot.Job
	heap     *heap.Heap
	procs    *proc.Table
	engine   *p2p.Engine

	registrar transport.Registrar // the transport that registers memory, if any

	collectives  *coll.Job
	world, self  *Comm
	clock        *comm.Clock
	comms        sync.Map // each live *Comm by its context, for reports
	windows      sync.Map // each live *Window, as a key
	freedWindows sync.Map // each freed *rma.Window that still has its memory, as a key
	files        sync.Map // each open *File, likewise
	buffered     bufferedSends
	program      program
	survival     survival
	recording    *recording // nil without a profile or a trace
	unfollow     func()     // stops heeding the job's end
	inspecting   sync.Mutex
	givenUp      atomic.Bool // it has begun to end the job
	finalizing   atomic.Bool
	finalized    atomic.Bool
	growth
}

var (
	initMu  sync.Mutex
	current atomic.Pointer[Job]
	// launcher is set as soon as there is one, so that a failed Init can abort, and until Finalize ends.
	launcher atomic.Pointer[boot.Job]
	// refusal stands for this rank's part in the job while its settings are bad.
	refusal atomic.Pointer[boot.Refusal]
)

// Init joins the job. The overrides are settings by name, and win over the
// environment. If it fails on one rank, it fails on all. It may be called
// again after Finalize, or after bad overrides.
func Init(overrides map[string]string) (*Job, error) {
	initMu.Lock()
	defer initMu.Unlock()
	if launcher.Load() != nil || !refusal.Load().Withdraw() {
		return nil, mpierr.Other.Errorf("Init was called twice; it works again after Finalize, but not after it has failed among other ranks")
	}
	stdfd.Reserve()
	refusal.Store(nil)
	settings, err := loadSettings(overrides)
	if err != nil {
		refusal.Store(boot.Refuse(settings, err))
		if _, inEnvironment := loadSettings(nil); inEnvironment != nil {
			refusal.Load().Send() // The program cannot mend that, and will probably exit.
		}
		return nil, mpierr.Arg.Errorf("%w", err)
	}
	j := &Job{settings: settings}
	if j.launcher, err = boot.Connect(settings); err != nil {
		return nil, mpierr.Other.Errorf("%w", err)
	}
	launcher.Store(j.launcher)
	if err := j.start(); err != nil {
		heedFailedStart(j.launcher)
		return nil, mpierr.Other.Errorf("%w", j.launcher.Fail(err))
	}
	if err := j.meetParent(); err != nil {
		return nil, err
	}
	if err := j.recording.begin(); err != nil {
		return nil, mpierr.Other.Errorf("%w", err)
	}
	current.Store(j)
	return j, nil
}

// Launched reports whether this process has been started as a rank, or is one now.
func Launched() bool {
	settings, _ := loadSettings(nil) // Init or the launcher will report that.
	return launcher.Load() != nil || boot.Launched(settings)
}

// loadSettings returns the good settings even with an error.
func loadSettings(overrides map[string]string) (*param.Values, error) {
	settings, err := param.Load(os.Environ(), overrides)
	if err == nil {
		err = checkTransports(settings)
	}
	return settings, err
}

func (j *Job) start() error {
	if size := j.launcher.Size(); size > p2p.MaxRanks {
		return fmt.Errorf("the job has %d ranks, and the limit is %d", size, p2p.MaxRanks)
	}
	if err := j.prepareRecording(); err != nil {
		return err
	}
	if err := offerCPUs(j.launcher, j.settings); err != nil {
		return err
	}
	nodes, err := j.launcher.Meet(j.settings)
	if err != nil {
		return err
	}
	j.procs = proc.New(j.launcher.Rank(), nodes)
	j.procs.SetWorld(j.launcher.Name())
	j.clock = comm.NewClock(j.procs.Name(j.procs.Self()))
	if err := j.offerNodes(nodes); err != nil {
		return err
	}
	if err := bindSelf(j.launcher, j.procs); err != nil {
		return err
	}
	makeRoomForProgress()
	j.heap = heap.New(heap.Config{HugePages: param.Segments(j.settings).HugePages, Place: rma.Place})

	var transports []transport.Transport
	if j.procs.Len() > 1 {
		// A transport opens with a barrier, which brings word of any rank that has failed.
		if transports, err = j.openTransports(); err != nil {
			return err
		}
	}
	maxStreamed := memcopy.MaxStreamed()
	if param.Cma.Get(j.settings) == "always" {
		maxStreamed = 0
	}
	j.engine = p2p.New(j.withSurvival(p2p.Config{
		Procs:       j.procs,
		Transports:  transports,
		Budget:      param.UnexpectedBudget.Get(j.settings),
		MaxStreamed: maxStreamed,
		Unclaimed:   !param.RaceBuffers.Get(j.settings),
		Dropped:     j.noteDropped,
		Fail:        j.peerFailed,
		Goodbye:     j.heardGoodbye,
		Callers:     j.program.callers,
	}))
	j.buffered.engine = j.engine
	j.collectives = coll.NewJob(j.engine, j.heap, j.settings)
	j.world, j.self = j.predefinedComms()
	j.collectives.Serve()
	j.survive()
	j.startWatchdog()
	if err := j.prepareGrowth(transports); err != nil {
		return err
	}
	j.unfollow = j.followEnd()
	return j.launcher.Watch(j.describe)
}

// makeRoomForProgress gives a rank that is bound to one CPU a second P. With one,
// the progress goroutine would wait 10 ms for each turn. The runtime picks 1 only
// for one CPU, so with more CPUs it was the user's choice.
func makeRoomForProgress() {
	if runtime.GOMAXPROCS(0) == 1 && runtime.NumCPU() == 1 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(2)
	}
}

// Current returns the job, or the reason why there is none.
func Current() (*Job, error) {
	j := current.Load()
	if j == nil {
		return nil, errNotInitialized
	}
	if j.finalized.Load() {
		return nil, p2p.ErrClosed
	}
	return j, nil
}

// Initialized reports whether Init has succeeded, even if Finalize has too.
func Initialized() bool { return current.Load() != nil }

// Finalized reports whether Finalize has returned, with no Init since.
func Finalized() bool {
	j := current.Load()
	return j != nil && j.finalized.Load()
}

// World returns the communicator of all ranks.
func (j *Job) World() *Comm { return j.world }

// Self returns the communicator of this rank alone.
func (j *Job) Self() *Comm { return j.self }

// AppNum returns the index of this rank's program on the launcher's command line,
// which is negative if unknown.
func (j *Job) AppNum() int { return j.launcher.AppNum() }

// OneNode reports whether all ranks share a node, and so Wtime's clock.
func (j *Job) OneNode() bool { return j.procs.Nodes().Count() == 1 }

// Promise returns a request that the caller completes.
func (j *Job) Promise() p2p.Promise { return j.engine.Promise() }

// Finalize waits for all ranks and connected guests, and leaves the job. Until the last rank arrives,
// this one serves the others, so buffered and freed sends are delivered.
func (j *Job) Finalize() error {
	if j.finalizing.Swap(true) {
		return p2p.ErrClosed
	}
	recorder.Enter() // the recording ends within this call
	callbackErr := errors.Join(j.deletePredefinedAttributes(), j.finalizeFiles(), j.leaveWindows())
	j.engine.Leave()
	j.survival.consensus.Leave()
	err := errors.Join(callbackErr, j.leaveGuests(), j.leaveAmongSurvivors(j.collectives.Finalize(&j.world.base)))
	j.recording.end()
	if Books != nil {
		Books.close(j)
	}
	j.finalized.Store(true)
	j.finalizeWindows()
	err = errors.Join(err, j.engine.Close(), j.heap.Close())
	j.recording.report()
	err = errors.Join(err, j.launcher.Finalize())
	j.unfollow()
	launcher.Store(nil)
	return cmp.Or(j.lost(), err)
}
