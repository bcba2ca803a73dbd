package abi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Session is one library's use of the process's job.
type Session struct {
	site
	level    string // of thread support
	attached atomic.Pointer[attachment]
}

var sessions = table[Session, *Session]{kind: sessionKind, null: MPI_SESSION_NULL, class: mpierr.Session, noun: "session"}

const threadLevelKey, threadMultiple = "thread_level", "MPI_THREAD_MULTIPLE"

func mpiSessionInit(info *Info, h *Errhandler) *Session {
	s := &Session{level: strings.ToUpper(cmp.Or(info.hints()[threadLevelKey], threadMultiple))}
	if !slices.Contains([]string{"MPI_THREAD_SINGLE", "MPI_THREAD_FUNNELED", "MPI_THREAD_SERIALIZED", threadMultiple}, s.level) {
		fail(mpierr.Arg, "the hint %s is %.40q; give the name of a level, such as %s", threadLevelKey, s.level, threadMultiple)
	}
	h.mustServe(sessionKind)
	users.openSession(s)
	s.setHandler(h)
	return sessions.add(s)
}

func mpiSessionFinalize(h *Handle) {
	s := sessions.get(*h)
	_, _, err := detach(&s.attached)
	err = cmp.Or(err, users.closeSession(s))
	s.close()
	sessions.free(h)
	check(s.own(err))
}

func mpiSessionGetInfo(s *Session) *Info {
	return newInfo(map[string]string{threadLevelKey: s.level, "mpi_memory_alloc_kinds": "mpi,system"})
}

type processSet struct {
	name string
	comm func(*core.Job) *core.Comm
}

var processSets = []processSet{{"mpi://WORLD", (*core.Job).World}, {"mpi://SELF", (*core.Job).Self}}

func membersOf(name string) core.Group {
	i := slices.IndexFunc(processSets, func(set processSet) bool { return strings.EqualFold(set.name, name) })
	if i < 0 {
		fail(mpierr.Arg, "there is no process set %.80q; use mpi://WORLD or mpi://SELF", name)
	}
	return processSets[i].comm(job()).Group()
}

func mpiSessionGetNumPsets(_ *Session, _ *Info) int { return len(processSets) }

func mpiSessionGetNthPset(_ *Session, _ *Info, n int, length, to Addr) {
	if n < 0 || n >= len(processSets) {
		fail(mpierr.Arg, "there is no process set %d; they are numbered from 0 to %d", n, len(processSets)-1)
	}
	name, room := processSets[n].name, required[int32](int(length))
	if *room < 0 {
		fail(mpierr.Arg, "a name cannot have room for %d bytes", *room)
	} else if *room > 0 {
		to.setText(name, int(*room))
	}
	*room = int32(len(name) + 1)
}

func mpiSessionGetPsetInfo(_ *Session, name string) *Info {
	return newInfo(map[string]string{"mpi_size": strconv.Itoa(membersOf(name).Size())})
}

func mpiGroupFromSessionPset(s *Session, name string) *Group { return s.group(membersOf(name)) }

// claim notes that a new communicator, if there is one, derives from s.
func (s *Session) claim(c *Comm, err error) (*Comm, error) {
	if c != nil {
		c.session = s
	}
	return c, err
}

func mpiSessionAttachBuffer(s *Session, addr Addr, size int) { attach(&s.attached, addr, size) }
func mpiSessionDetachBuffer(s *Session) (Addr, int, error)   { return detach(&s.attached) }
func mpiSessionFlushBuffer(s *Session) error                 { return s.attached.Load().flush() }
func mpiSessionIflushBuffer(s *Session) p2p.Request          { return s.attached.Load().startFlush() }

func mpiSessionCreateErrhandler(f Addr) *Errhandler     { return newErrhandler(sessionKind, f) }
func mpiSessionSetErrhandler(s *Session, h *Errhandler) { s.choose(sessionKind, h) }
func mpiSessionGetErrhandler(s *Session) *Errhandler    { return s.handler().retain() }
func mpiSessionCallErrhandler(s *Session, result int)   { s.invoke(result, errorText(result)) }
