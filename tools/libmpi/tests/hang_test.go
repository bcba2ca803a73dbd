package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestPollsThatStayInCExplainThemselves(t *testing.T) {
	t.Parallel()
	program := compile(t, installed(t, "bin/mpicc"), "-g", source(t, `#include <signal.h>
#include <unistd.h>
int main(void) {
	int rank, word, found = 0;
	MPI_Request request;
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Barrier(MPI_COMM_WORLD), puts("ready");
	while (rank == 0) MPI_Iprobe(1, 3, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE), usleep(1000);
	MPI_Irecv(&word, 1, MPI_INT, 0, 4, MPI_COMM_WORLD, &request);
	while (!found) MPI_Test(&request, &found, MPI_STATUS_IGNORE), usleep(1000);
}`))
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	job := exec.CommandContext(t.Context(), installed(t, "bin/mpiexec"), "-n", "2", program)
	job.Stdout, job.Stderr = log, log
	require.NoError(t, job.Start())
	// A rank that has passed the barrier may not have reached its loop yet.
	assert.EventuallyWithT(t, func(c *assert.CollectT) {
		output, _ := os.ReadFile(log.Name())
		require.Contains(c, string(output), "ready") // By then the launcher catches signals.
		require.NoError(c, job.Process.Signal(unix.SIGQUIT))
		assert.Regexp(c, `polling with MPI_Iprobe at \S+program.c:12: receive from rank 1 with tag 3`, string(output))
		assert.Regexp(c, `polling with MPI_Test at \S+program.c:14: receive from rank 0 with tag 4`, string(output))
		assert.Contains(c, string(output), "cycle: rank 0 waits for rank 1, which waits for rank 0")
	}, patience, 100*time.Millisecond)
	require.NoError(t, job.Process.Signal(unix.SIGTERM))
	assert.EqualError(t, job.Wait(), "exit status 143")
}
