package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A deadlyLog kills its rank at a line that starts with last.
type deadlyLog struct {
	strings.Builder
	last string
}

func (l *deadlyLog) Write(line []byte) (int, error) {
	if l.last != "" && strings.HasPrefix(string(line), l.last) {
		_ = unix.Kill(os.Getpid(), unix.SIGKILL)
	}
	return l.Builder.Write(line)
}

// The rank that writes the log is killed, and then the one that has taken its place.
func TestRecoveryFromKilledRanks(t *testing.T) {
	file := func(name string) string { return filepath.Join(mpitest.Dir(t), name) }
	undisturbed := options{size: 100, tolerance: 1e-8, out: file("undisturbed.png")}
	o := options{size: 100, tolerance: 1e-8, out: file("recovered.png"), checkpoint: file("plate")}
	logFile := file("log")
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		var log deadlyLog
		if mpi.Parent() == nil {
			require.NoError(t, run(world, undisturbed, io.Discard))
			log.last = []string{"step   200", "step   300", ""}[world.Rank()]
		}
		require.NoError(t, endure(world, o, &log))
		if log.Len() != 0 {
			require.NoError(t, os.WriteFile(logFile, []byte(log.String()), 0o600))
		}
	}, mpitest.Set("on_failure", "continue"))
	require.Regexp(t, `(?s)^recovered from a death, with 3 of 3 ranks\n.*restarted from .* after step 200\n.*verified`, string(contents(t, logFile)))
	require.Equal(t, contents(t, undisturbed.out), contents(t, o.out))
}
