package binding

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Affinity returns the CPUs on which the calling thread may run. Unless
// threads were bound one by one, that is the mask of the whole process.
func Affinity() (CPUSet, error) {
	cpus, err := getAffinity(0)
	if err != nil {
		return CPUSet{}, fmt.Errorf("read the affinity mask: %w", err)
	}
	return cpus, nil
}

// BindThread binds the calling thread to cpus; a process that the thread then
// starts inherits the mask. Call [runtime.LockOSThread] first, and before
// unlocking restore the mask that [Affinity] gave.
//
// The kernel silently drops CPUs that are offline or outside the cpuset.
// BindThread reports that as an error and leaves the mask as it was.
func BindThread(cpus CPUSet) error {
	if cpus.IsEmpty() {
		return errors.New("bind to CPUs: the set is empty")
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, err := Affinity()
	if err != nil {
		return err
	}
	var granted CPUSet // EINVAL means that nothing is
	if err = setAffinity(0, cpus); err == nil {
		granted, err = getAffinity(0)
	}
	if err != nil && !errors.Is(err, unix.EINVAL) {
		return fmt.Errorf("bind to CPUs %v: %w", cpus, err)
	}
	if refused := cpus.Without(granted); !refused.IsEmpty() {
		return errors.Join(
			fmt.Errorf("bind to CPUs %v: CPUs %v are absent, offline or outside the cpuset; this thread runs on %v", cpus, refused, before),
			setAffinity(0, before))
	}
	return nil
}

// bindingProcess keeps two calls of BindProcess from undoing each other.
var bindingProcess sync.Mutex

// BindProcess binds every thread of the process to cpus: the runtime's, those
// that C code made, and those being born during the call. Later threads inherit
// the mask. It needs /proc, and refuses the same sets as [BindThread].
//
// The runtime adapts GOMAXPROCS within a second or so, or at once on
// [runtime.SetDefaultGOMAXPROCS].
func BindProcess(cpus CPUSet) error {
	bindingProcess.Lock()
	defer bindingProcess.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	if _, err := threads(); err != nil {
		return fmt.Errorf("bind to CPUs %v: %w", cpus, err)
	}
	if err := BindThread(cpus); err != nil {
		return err
	}
	// A thread copies its parent's mask, so once all have the new one it stays
	// that way. One clean pass does not show that: a listing skips entries when
	// threads exit during it.
	const cleanPasses, maxPasses = 3, 1000
	clean := 0
	for range maxPasses {
		changed, err := bindThreads(cpus)
		if err != nil {
			return fmt.Errorf("bind to CPUs %v: %w", cpus, err)
		}
		if clean++; len(changed) > 0 {
			clean = 0
		}
		if clean == cleanPasses {
			return nil
		}
		awaitClones(changed)
	}
	return fmt.Errorf("bind to CPUs %v: some thread keeps changing its own mask, or has a cpuset of its own", cpus)
}

// threads lists the ids of this process's threads.
func threads() ([]int, error) {
	entries, err := os.ReadDir("/proc/self/task")
	if err != nil {
		return nil, err
	}
	var tids []int
	for _, entry := range entries {
		if tid, err := strconv.Atoi(entry.Name()); err == nil {
			tids = append(tids, tid)
		}
	}
	if !slices.Contains(tids, os.Getpid()) {
		return nil, errors.New("/proc belongs to another PID namespace: mount it anew")
	}
	return tids, nil
}

// bindThreads makes one pass over the threads, and returns those it changed.
func bindThreads(cpus CPUSet) (changed []int, err error) {
	tids, err := threads()
	if err != nil {
		return nil, err
	}
	for _, tid := range tids {
		mask, err := getAffinity(tid)
		if err == nil && mask != cpus {
			changed = append(changed, tid)
			err = setAffinity(tid, cpus)
		}
		if err != nil && !errors.Is(err, unix.ESRCH) {
			return nil, fmt.Errorf("thread %d: %w", tid, err)
		}
	}
	return changed, nil
}

// awaitClones waits until none of the threads can still be in a clone that it
// began under its old mask: the child has copied that mask, yet /proc does not
// list it. A thread is past that point once it has been seen asleep, or has
// used far more CPU time than a clone takes.
func awaitClones(tids []int) {
	const cloneTime, patience = 2 * time.Millisecond, 2 * time.Second
	start := make([]time.Duration, len(tids))
	for i, tid := range tids {
		start[i] = cpuTime(tid)
	}
	deadline := time.Now().Add(patience)
	for i, tid := range tids {
		for isActive(tid) && cpuTime(tid)-start[i] < cloneTime && time.Now().Before(deadline) {
			// Sleeping through the runtime would wake the threads under watch.
			_ = unix.Nanosleep(&unix.Timespec{Nsec: 50_000}, nil)
		}
	}
}

// isActive reports whether a thread is runnable or in an uninterruptible wait.
func isActive(tid int) bool {
	stat, err := os.ReadFile("/proc/self/task/" + strconv.Itoa(tid) + "/stat")
	if err != nil {
		return false
	}
	state := stat[bytes.LastIndexByte(stat, ')')+1:]
	return bytes.HasPrefix(state, []byte(" R")) || bytes.HasPrefix(state, []byte(" D"))
}

// cpuTime returns the CPU time of a thread, or 0 if it has exited.
func cpuTime(tid int) time.Duration {
	const perThreadSchedClock = 6 // the low bits of the kernel's clock id
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^tid<<3|perThreadSchedClock), &used)
	return time.Duration(used.Nano())
}
