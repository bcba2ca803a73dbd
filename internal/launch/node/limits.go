package node

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

const (
	// spare covers the launcher's own descriptors and threads.
	spare = 32
	// threadsPerRank is about what a Go rank starts, with the thread that waits for it.
	threadsPerRank = 8
)

// raiseLimits makes room for so many ranks, or says which limit is too low.
func raiseLimits(ranks int) error {
	// The head may add a file for each rank's output, and a pipe for its input.
	if err := raise(unix.RLIMIT_NOFILE, ranks, descriptorsPerRank+2, "open files", "-n"); err != nil {
		return err
	}
	if os.Geteuid() == 0 { // The kernel exempts root.
		return nil
	}
	return raise(unix.RLIMIT_NPROC, ranks, threadsPerRank, "processes and threads", "-u")
}

// raise lifts a soft limit as far as it goes, since the user's other processes
// may count too, and the ranks inherit it.
func raise(resource, ranks, each int, what, flag string) error {
	need := uint64(ranks*each + spare)
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	enough := max(limit.Max, need)
	if unix.Setrlimit(resource, &unix.Rlimit{Cur: enough, Max: enough}) != nil && limit.Cur < need {
		return fmt.Errorf("%d ranks need about %d %s, but the hard limit is %d: raise it (ulimit -H %s, or /etc/security/limits.conf) or start fewer ranks",
			ranks, need, what, limit.Max, flag)
	}
	return nil
}
