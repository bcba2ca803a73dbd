package abi

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// These are set by MPI_Init, before any other thread may call.
var (
	threadLevel int
	mainThread  int
)

func mpiInit(argc, argv Addr) { mpiInitThread(argc, argv, MPI_THREAD_SINGLE) }

func mpiInitThread(_, _ Addr, level int) int {
	if !slices.Contains([]int{MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE}, level) {
		fail(mpierr.Arg, "%d is no level of thread support", level)
	}
	job := users.openWorld(level == MPI_THREAD_MULTIPLE)
	threadLevel, mainThread = level, unix.Gettid()
	comms.define(MPI_COMM_WORLD, &Comm{Comm: job.World()})
	comms.define(MPI_COMM_SELF, &Comm{Comm: job.Self()})
	Host.Stage.Store(stageInitialized)
	return level
}

func job() *core.Job { return must(core.Current()) }

func mpiFinalize() error {
	if Host.Stage.Load() == stageFinalized {
		fail(mpierr.Other, "MPI_Finalize was called twice")
	}
	self, world := comms.get(MPI_COMM_SELF), comms.get(MPI_COMM_WORLD)
	err := errors.Join(self.attributes.Clear(self.handle), world.attributes.Clear(world.handle))
	err = errors.Join(err, users.closeWorld())
	Host.Stage.Store(stageFinalized)
	return err
}

func mpiInitialized() bool  { return Host.Stage.Load() != 0 }
func mpiFinalized() bool    { return Host.Stage.Load() == stageFinalized }
func mpiQueryThread() int   { return threadLevel }
func mpiIsThreadMain() bool { return unix.Gettid() == mainThread }

func mpiAbort(h Handle, status int) {
	if c := comms.find(h); c != nil {
		Host.Flush()
		c.Abort(status)
	}
	abort(status)
}

func mpiGetVersion() (major, minor int)    { return MPI_VERSION, MPI_SUBVERSION }
func mpiAbiGetVersion() (major, minor int) { return MPI_ABI_VERSION, MPI_ABI_SUBVERSION }
func mpiGetProcessorName(to Addr) int      { return to.setText(must(os.Hostname()), MPI_MAX_PROCESSOR_NAME) }

func mpiGetLibraryVersion(to Addr) int {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	return to.setText(fmt.Sprintf("Tandem %s, %s", version, runtime.Version()), MPI_MAX_LIBRARY_VERSION_STRING)
}

func mpiAbiGetInfo() *Info {
	return newInfo(map[string]string{"mpi_aint_size": "8", "mpi_count_size": "8", "mpi_offset_size": "8"})
}

// startInfo describes how this process was started.
var startInfo = func() *Info {
	info := infos.define(MPI_INFO_ENV, &Info{})
	set := func(key, value string) { info.set(key, value[:min(len(value), MPI_MAX_INFO_VAL)]) }
	if len(os.Args) > 0 {
		set("command", os.Args[0])
		set("argv", strings.Join(os.Args[1:], " "))
	}
	if size, ok := os.LookupEnv("PMI_SIZE"); ok {
		set("maxprocs", size)
	}
	if host, err := os.Hostname(); err == nil {
		set("host", host)
	}
	if dir, err := unix.Getwd(); err == nil {
		set("wdir", dir)
	}
	return info
}()

func mpiInfoCreateEnv(_ int, _ Addr) *Info { return mpiInfoDup(startInfo.handle) }
