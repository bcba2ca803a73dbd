package biased

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func takeTurns(m *Mutex, turns int) {
	for turns > 0 {
		m.Lock()
		turns--
		m.Unlock()
	}
}

// becomeOwner reports whether this build has owners.
func becomeOwner(t *testing.T, m *Mutex) bool {
	if !plainStores {
		return false
	}
	if !membarrier(registerPrivateExpedited) {
		testenv.Missing(t, "needs the system call membarrier")
	}
	require.Eventually(t, canFenceAll, time.Minute, time.Millisecond)
	takeTurns(m, biasAfter)
	require.NotNil(t, m.owner.Load())
	return true
}

// Goroutines take turns at being busy, so that owners come and go under load.
func contend(t *testing.T, m *Mutex) {
	var inside, total int
	var counted, favoured atomic.Int64
	var group sync.WaitGroup
	for seed := range uint64(3) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 100 {
				for range random.IntN(1 + random.IntN(20*biasAfter)) {
					if random.IntN(2*biasAfter) != 0 {
						m.Lock()
					} else if !m.TryLock() {
						continue
					}
					if inside++; inside != 1 {
						t.Error("two goroutines hold the mutex")
					}
					if total++; !m.slow {
						favoured.Store(1)
					}
					inside--
					m.Unlock()
					counted.Add(1)
				}
				runtime.Gosched()
			}
		})
	}
	group.Wait()
	require.EqualValues(t, counted.Load(), total)
	require.Equal(t, canFenceAll(), favoured.Load() == 1)
}

func TestExcludes(t *testing.T) {
	var m Mutex
	becomeOwner(t, &m)
	contend(t, &m)
}

func TestTheFirstBiasComesSoonAndAllocatesNothing(t *testing.T) {
	if !becomeOwner(t, new(Mutex)) {
		return
	}
	m := new(Mutex)
	require.Zero(t, testing.AllocsPerRun(100, func() {
		*m = Mutex{}
		takeTurns(m, firstBiasAfter)
	}))
	for _, turns := range []int{128, biasAfter, biasAfter} {
		require.NotNil(t, m.owner.Load())
		var other sync.WaitGroup
		other.Go(func() { takeTurns(m, 1) })
		other.Wait()
		takeTurns(m, turns-1)
		require.Nil(t, m.owner.Load())
		takeTurns(m, 1)
	}
}

func TestOthersWaitForTheOwnerAndItSeesThem(t *testing.T) {
	var m Mutex
	becomeOwner(t, &m)
	m.Lock()
	tried, entered := make(chan bool), make(chan struct{})
	go func() {
		tried <- m.TryLock()
		m.Lock()
		close(entered)
		m.Unlock()
	}()
	require.False(t, <-tried)
	require.Eventually(t, m.Contended, time.Minute, time.Millisecond)
	select {
	case <-entered:
		t.Fatal("it entered beside the holder")
	case <-time.After(20 * time.Millisecond):
	}
	m.Unlock()
	<-entered
	require.Nil(t, m.owner.Load())
}

func TestWorksOnceMembarrierIsForbidden(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "forbidden", nil).Wait()
		return
	}
	var m Mutex
	owner := becomeOwner(t, &m)
	require.NoError(t, testenv.Deny(unix.EPERM, unix.SYS_MEMBARRIER))
	var group sync.WaitGroup
	group.Go(func() { takeTurns(&m, 2*biasAfter) })
	group.Wait()
	require.Nil(t, m.owner.Load())
	require.False(t, owner && canFenceAll())
}
