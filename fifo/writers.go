package fifo

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// ErrAbandoned reports a slot of a queue that was claimed and will never be
// committed. The reader has skipped it, and can go on.
var ErrAbandoned = errors.New("fifo: a writer died or gave up between Claim and Commit; its record was skipped, and later ones follow")

// MaxWatchedWriters is how many writers may have a queue open at once, if its reader
// is to learn of their deaths. More may write, but from then on the reader cannot
// tell a dead writer from a slow one, and waits for either.
const MaxWatchedWriters = 255

const (
	// tableSize gives each writer a cache line, after one for the flag.
	tableSize  = (1 + MaxWatchedWriters) * lineSize
	entryWords = lineSize / 8
)

// A table lists a queue's writers, and the ticket that each may hold.
type table []atomic.Uint64

// overflowed is not 0 once a writer has found no entry.
func (t table) overflowed() *atomic.Uint64 { return &t[0] }

// An entry is one writer's.
type entry struct {
	owner *atomic.Uint64 // its process, or 0 if the entry is free
	// intent is one past the ticket that the writer last tried to take, or 0 if that
	// failed. It is stored before the swap of the tail, which the reader's load of the
	// tail pairs with. So whoever holds a ticket that the reader knows of shows here.
	intent *atomic.Uint64
}

func (t table) entry(i int) entry { return entry{&t[(1+i)*entryWords], &t[(1+i)*entryWords+1]} }

// enrol takes a free entry, or else a dead writer's, or else one outside the table.
func (t table) enrol() entry {
	for _, takeover := range []bool{false, true} {
		for i := 0; i < MaxWatchedWriters && t.overflowed().Load() == 0; i++ {
			e := t.entry(i)
			if owner := e.owner.Load(); (owner == 0 || takeover && ended(owner)) && e.owner.CompareAndSwap(owner, self()) {
				e.intent.Store(0)
				return e
			}
		}
	}
	t.overflowed().Store(1)
	return unlisted()
}

func unlisted() entry { return entry{new(atomic.Uint64), new(atomic.Uint64)} }

// mayHold reports whether a living writer may hold a ticket that has been taken.
func (t table) mayHold(ticket uint64) bool {
	for i := range MaxWatchedWriters {
		if e := t.entry(i); e.intent.Load() == ticket+1 && !ended(e.owner.Load()) {
			return true
		}
	}
	return t.overflowed().Load() != 0
}

// self names this process: its PID namespace, or 0 if that is unknown, and its id there.
var self = sync.OnceValue(func() uint64 {
	var namespace unix.Stat_t
	_ = unix.Stat("/proc/self/ns/pid", &namespace) // a failure leaves 0
	return namespace.Ino<<32 | uint64(os.Getpid())
})

// ended reports whether a process has surely ended, even if nobody has reaped it.
// One in another PID namespace cannot be seen, and a reused id only delays the answer.
func ended(process uint64) bool {
	if namespace := process >> 32; process == self() || namespace == 0 || namespace != self()>>32 {
		return false
	}
	fd, err := unix.PidfdOpen(int(uint32(process)), 0)
	if err != nil {
		return errors.Is(err, unix.ESRCH)
	}
	defer unix.Close(fd)
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
	return n > 0
}
