package core

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// CalmMonitor keeps the Go runtime's monitor thread from preempting this rank. After
// each long system call, that thread wakes every 20 µs for some milliseconds, which
// takes a sixth of a bound rank's CPU and holds up all its neighbours. As a batch
// thread it waits until the rank yields, sleeps or has used up its time slice.
//
// It is for Go programs: in a C program the thread cannot be told from the program's own.
func CalmMonitor() {
	id := monitorThread()
	if attr, err := unix.SchedGetAttr(id, 0); id != 0 && err == nil && attr.Policy == unix.SCHED_NORMAL {
		attr.Policy = unix.SCHED_BATCH
		_ = unix.SchedSetAttr(id, attr, 0) // a refusal costs only speed
	}
}

// monitorThread returns the first thread that the runtime has started, or 0.
func monitorThread() (id int) {
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return 0
	}
	defer tasks.Close()
	// They are listed in the order of their creation, and by their ids in the
	// namespace of the mount, which need not be this process's.
	if names, _ := tasks.Readdirnames(2); len(names) == 2 && names[0] == strconv.Itoa(os.Getpid()) {
		id, _ = strconv.Atoi(names[1])
	}
	return id
}
