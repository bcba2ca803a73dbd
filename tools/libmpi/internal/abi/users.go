package abi

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// users decides when the process joins its job and leaves it. MPI_Init and each
// session are users. The first joins, which takes all ranks.
//
// Leaving takes all ranks too, and ranks need not open the same number of sessions.
// So a process that has only had sessions stays in its job until it exits.
var users userList

// threaded says that threads may call at once.
var threaded bool

type userList struct {
	mu  sync.Mutex // held while joining and leaving
	job *core.Job  // nil outside one

	sessions sync.Map // each open *Session, as a key
	last     *Session // to be closed
	count    int      // of them, and one for MPI_Init
	finished bool     // MPI_Finalize was called in this job
}

// exitCall is the function, beyond those of the table, that C enters when the process exits.
const exitCall = functionCount

func init() {
	functions[exitCall] = function{name: "exit", run: func(*Args) error {
		users.mu.Lock()
		defer users.mu.Unlock()
		users.sessions.Store(users.last, nil) // Its handler says whether a lost job is fatal.
		if err := users.leave(); !mpierr.IsFailure(err) {
			return err
		}
		return nil
	}}
}

// add needs mu held.
func (u *userList) add(threads bool) {
	if u.job == nil {
		adoptProcess()
		core.ExitWithJob(u.endIsFatal)
		u.job, u.finished = must(core.Init(nil)), false
		threaded = threads
		if u.job.ServeC(threaded); u.job.ComparesTypes() {
			clear(runSizes[:]) // the shortcuts do not know their types
		}
		startRecording()
		openQuickPaths(u.job)
		adoptParent(u.job)
	} else if threads && !threaded { // So far, no other thread may be in a call.
		threaded, quick.threaded = true, true
		u.job.ServeC(threaded)
	}
	u.count++
	Host.AtExit(0)
}

// remove needs mu held.
func (u *userList) remove() error {
	Host.Flush() // once this rank is through, another's exit status may end it
	if u.count--; u.count > 0 {
		return nil
	}
	if !u.finished {
		Host.AtExit(exitCall)
		return nil
	}
	return u.leave()
}

// leave needs mu held.
func (u *userList) leave() error {
	j := u.job
	u.job = nil
	defer stopRecording()
	defer closeQuickPaths()
	return j.Finalize()
}

func (u *userList) openWorld(threads bool) *core.Job {
	u.mu.Lock()
	defer u.mu.Unlock()
	if Host.Stage.Load() != 0 {
		fail(mpierr.Other, "MPI_Init was called twice; to start again after MPI_Finalize, use MPI_Session_init")
	}
	u.add(threads)
	return u.job
}

func (u *userList) closeWorld() error {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.finished = true
	return u.remove()
}

func (u *userList) openSession(s *Session) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.add(s.level == threadMultiple)
	u.sessions.Store(s, nil)
}

func (u *userList) closeSession(s *Session) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer u.sessions.Delete(s)
	u.last = s
	return u.remove()
}

// endIsFatal reports whether the loss of the job is to end this process at once, and
// not only to fail its calls. That is so if a user has left its error handler fatal.
func (u *userList) endIsFatal() bool {
	fatal := func(s *site) bool { return s.handler() != errorsReturn && s.handler().function == 0 }
	for s := range u.sessions.Range {
		if fatal(&s.(*Session).site) {
			return true
		}
	}
	return Host.Stage.Load() == stageInitialized && fatal(&comms.get(MPI_COMM_WORLD).site)
}
