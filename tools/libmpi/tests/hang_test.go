package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	MPI_Barrier(MPI_COMM_WORLD);
	while (rank == 0) MPI_Iprobe(1, 3, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE), usleep(1000);
	MPI_Irecv(&word, 1, MPI_INT, 0, 4, MPI_COMM_WORLD, &request);
	while (!found) MPI_Test(&request, &found, MPI_STATUS_IGNORE), usleep(1000);
}`))
	output, err := try(t, installed(t, "bin/mpiexec"), "-n", "2", "--timeout", "5", program)
	require.Error(t, err)
	assert.Regexp(t, `polling with MPI_Iprobe at \S+program.c:12: receive from rank 1 with tag 3`, output)
	assert.Regexp(t, `polling with MPI_Test at \S+program.c:14: receive from rank 0 with tag 4`, output)
	assert.Contains(t, output, "cycle: rank 0 waits for rank 1, which waits for rank 0")
}
