package core

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// While a goroutine runs, only the monitor spends its time in nanosleep.
func TestMonitorIsTheSecondThread(t *testing.T) {
	path, sleeping := fmt.Sprintf("/proc/self/task/%d/syscall", monitorThread()), fmt.Sprint(unix.SYS_NANOSLEEP, " ")
	for start := time.Now(); ; {
		call, err := os.ReadFile(path)
		if err != nil {
			t.Skip("the kernel does not tell:", err)
		}
		if strings.HasPrefix(string(call), sleeping) {
			break
		}
		require.Less(t, time.Since(start), time.Minute, "it is in %s", call)
	}
	CalmMonitor()
	attr, err := unix.SchedGetAttr(monitorThread(), 0)
	require.NoError(t, err)
	require.NotEqualValues(t, unix.SCHED_NORMAL, attr.Policy)
}
