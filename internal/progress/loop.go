package progress

import (
	"runtime"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A Protocol is what a loop keeps going. Its methods are called with the lock held.
type Protocol interface {
	// Advance follows each poll of the transports while there is pending work. If
	// it reports work, it may have released the lock meanwhile.
	Advance() (worked bool)
	// HasWork reports whether there is something to do that will ring no bell.
	HasWork() bool
	// Expecting reports whether WakePeers would wake anybody.
	Expecting() bool
	// WakePeers wakes the progress goroutines of the peers that hold this rank
	// up: all, or those with which nothing has moved since the last such call.
	WakePeers(onlySilent bool)
	// Review looks for waits that cannot end. It comes before a sleep, and now
	// and then in a rank that never sleeps. If again is set, the next comes soon.
	Review() (again bool)
}

const unarmed transport.Sleeper = 0

// A Loop makes progress for one rank. It must not be copied.
type Loop struct {
	mu biased.Mutex

	protocol       Protocol
	oneP           bool
	oversubscribed atomic.Bool

	// mu guards the rest.
	transports  []transport.Transport
	standing    int  // the pending work that never ends: one for each network
	spins       bool // this rank has shared memory to poll, and a CPU to do it on
	bell        *transport.Bell
	plainStores bool // at some time it was not oversubscribed, so neighbours may ring after one

	closed    error
	pending   int // reasons to go on although no goroutine waits
	openSends int
	waiters   int // goroutines in Block, parked ones too
	armed     transport.Sleeper
	asleep    bool // the driver is in, or on its way to or from, the futex
	hinted    bool // the bell says that this rank is waiting
	enough    bool // a polling waiter is ready, so the poll should end
	readied   bool // a goroutine was made runnable on this P
	stepping  bool // a goroutine is in stepTasks
	lookAgain bool // a review or a step is owed, and no bell will say so

	polls     atomic.Uint64 // tick reads it without the lock
	rounds    uint64        // of advance
	idlePolls int
	idleSince int64

	pollers    []Poller
	nextPoller int

	tasks    []task
	driver   *Waiter
	parked   list.List[Waiter]
	watchers list.List[Waiter] // those with a condition
	spare    list.Pool[Waiter]
	survey   *Survey // the one under way

	yields     spin.YieldBan
	background background
}

// Init starts the transports, which deliver to r, and the progress goroutine. A Shared
// one comes first.
func (l *Loop) Init(p Protocol, r transport.Receiver, transports []transport.Transport) {
	l.protocol, l.spare.Batch = p, waiterBatch
	l.bell = transport.NewBell(make([]byte, transport.BellSize))
	l.oneP = runtime.GOMAXPROCS(0) == 1
	l.Lock()
	for _, t := range transports {
		l.AddTransport(t, r)
	}
	l.startBackground()
	l.Release()
}

// Stop ends every wait for a Condition with err, as it will all later ones, and
// drops the tasks. The caller has ended the other waits. Stop unlocks, and returns
// once nothing uses the transports any more.
func (l *Loop) Stop(err error) {
	l.closed = err
	for !l.watchers.Empty() {
		l.satisfy(l.watchers.First(), err)
	}
	// The bell may lie in a transport's memory: after its Close no ring wakes a sleeper.
	for l.waiters > 0 || l.stepping {
		l.yieldLock()
	}
	l.tasks = nil
	l.disarm()
	l.Unlock()
	l.stopBackground()
}

// Oversubscribed reports whether this node's ranks outnumber its CPUs, so that
// spinning for a neighbour only delays it.
func (l *Loop) Oversubscribed() bool { return l.oversubscribed.Load() }

// Lock takes the lock.
func (l *Loop) Lock() { l.mu.Lock() }

// Unlock is for a caller that has added no pending work.
func (l *Loop) Unlock() { l.mu.Unlock() }

// Release unlocks on the way back to the program, which may now compute for as
// long as it likes.
func (l *Loop) Release() {
	l.HandOver()
	l.mu.Unlock()
}

// HandOver is the first half of Release.
func (l *Loop) HandOver() {
	if l.pending != 0 {
		l.startTimer()
	}
}

// AddPending counts pending work, or with a negative n its end.
func (l *Loop) AddPending(n int) { l.pending += n }

// AddOpenSends counts the sends that a waiter would help its neighbours to copy.
func (l *Loop) AddOpenSends(n int) {
	if l.openSends += n; l.openSends|l.waiters == 0 {
		l.hint(false)
	}
}

// Enough reports whether the current poll has ended a wait, and should return.
func (l *Loop) Enough() bool { return l.enough }

// Stepping reports whether some goroutine is stepping the tasks.
func (l *Loop) Stepping() bool { return l.stepping }

// wanted reports whether another goroutine needs the lock or this one's P.
func (l *Loop) wanted() bool { return l.mu.Contended() || l.readied }

// yieldLock lets other goroutines run and take the lock.
func (l *Loop) yieldLock() {
	l.readied = false
	l.Unlock()
	runtime.Gosched()
	if l.mu.Contended() {
		spin.Yield() // its thread may be waiting for this very CPU
	}
	l.Lock()
}

func (l *Loop) hasWork() bool { return l.lookAgain || l.protocol.HasWork() }

// review also notes a step that this goroutine had to leave to another, which may
// have looked too early.
func (l *Loop) review() {
	if l.closed == nil {
		l.lookAgain = l.protocol.Review() || l.stepping
	}
}

// Ring has this rank look at its Conditions and Tasks again, after a goroutine of
// its own has changed what they depend on.
func (l *Loop) Ring() {
	l.Lock()
	defer l.Unlock()
	l.Rouse()
}

// Rouse is Ring with the lock held.
func (l *Loop) Rouse() {
	if l.armed == transport.Waiter || l.armed == transport.Background && len(l.tasks) != 0 {
		l.bell.Ring()
	}
}

// Unstick follows the death of a peer, which may have been about to wake this rank.
func (l *Loop) Unstick() {
	l.bell.Jolt()
	l.Rouse()
}

// arm must be followed by an advance, to find what came before it.
func (l *Loop) arm(s transport.Sleeper) {
	l.disarm()
	l.armed = s
	l.bell.Arm(s)
	for _, t := range l.transports {
		t.Arm()
	}
}

func (l *Loop) disarm() {
	if l.armed == unarmed {
		return
	}
	l.armed = unarmed
	l.bell.Disarm()
	for _, t := range l.transports {
		t.Disarm()
	}
}

// takeOver tells the bell that the caller polls in place of the progress goroutine.
func (l *Loop) takeOver() {
	if l.armed == transport.Background {
		l.disarm()
	}
}
