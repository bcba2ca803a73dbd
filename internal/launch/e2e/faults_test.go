package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

var (
	faultyJobs       = flag.Int("faults", 12, "how many jobs TestRandomFaults disturbs")
	faultyTransports = flag.String("fault-btls", "sm sm tcp rdma", "the values of btl that it draws from")
)

// processesOf returns the live processes whose environment has all of the entries.
func processesOf(entries ...string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
next:
	for _, path := range paths {
		environ, _ := os.ReadFile(path)
		for _, entry := range entries {
			if !bytes.Contains(environ, []byte(entry+"\x00")) {
				continue next
			}
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		pids = append(pids, pid)
	}
	return pids
}

// Each job has a rank or its launcher killed, or a rank stopped and continued, at
// a random moment from its start-up on.
func TestRandomFaults(t *testing.T) {
	t.Parallel()
	const size = 3
	dir := t.TempDir()
	mark := "TANDEM_SHM_DIR=" + dir // only this test's processes have it
	random := rand.New(rand.NewPCG(7, 8))
	var slowest time.Duration
	for i := range *faultyJobs {
		stop := i%3 == 0
		length := "--for=1h"
		if stop {
			length = "--steps=40"
		}
		btls := strings.Fields(*faultyTransports)
		btl := btls[random.IntN(len(btls))]
		job := start(t, "env", mark, tandem, "run", "-n", strconv.Itoa(size), "--set", "btl="+btl, soak, length, "--goroutines=2", "--seed="+strconv.Itoa(i))

		victims := []int{job.Process.Pid}
		if i%3 != 1 {
			rank := fmt.Sprint("TANDEM_RANK=", random.IntN(size))
			require.Eventually(t, func() bool {
				victims = processesOf(mark, rank)
				return len(victims) != 0 || stop && len(job.lines()) != 0
			}, patience, 200*time.Microsecond)
		}
		time.Sleep(time.Duration(random.IntN(1<<random.IntN(17))) * time.Microsecond)
		signal := func(sig unix.Signal) {
			for _, pid := range victims {
				_ = unix.Kill(pid, sig) // a short job may have finished
			}
		}

		if stop {
			signal(unix.SIGSTOP)
			time.Sleep(time.Duration(random.IntN(50)) * time.Millisecond)
			signal(unix.SIGCONT)
			require.Contains(t, job.result()[0], "80 steps were right")
		} else {
			killed := time.Now()
			signal(unix.SIGKILL)
			require.NotZero(t, job.status())
			require.Eventually(t, func() bool { return len(processesOf(mark)) == 0 }, patience, pollInterval, "job %d left a process", i)
			slowest = max(slowest, time.Since(killed))
		}
		require.Eventually(t, func() bool {
			startJob(t, "-n", "1", "--set", "shm_dir="+dir, "true").result()
			left, err := os.ReadDir(dir)
			return err == nil && len(left) == 0
		}, patience, pollInterval, "job %d left a segment that a launch does not sweep", i)
	}
	t.Logf("the slowest killed job was gone after %v", slowest)
}
