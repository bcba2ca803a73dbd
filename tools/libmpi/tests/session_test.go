package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The session asks for threads, which MPI_Init had not, while receives are pending.
const lateSession = `int main(void) {
	MPI_Session session;
	MPI_Request q[2];
	int rank, size, got[2];
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	for (int i = 0; i < 2; i++) MPI_Irecv(got + i, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, q + i);
	MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
	for (int i = 0; i < 2; i++) MPI_Send(&i, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD);
	MPI_Waitall(2, q, MPI_STATUSES_IGNORE);
	MPI_Session_finalize(&session);
	MPI_Finalize();
	MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
	printf("%d%d ", got[0], got[1]);
	return MPI_Session_finalize(&session);
}`

func TestASessionJoinsARunningProgram(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, lateSession))
	assert.Equal(t, "01 ", run(t, program))
	assert.Regexp(t, `^(01\s+){2}$`, run(t, installed(t, "bin/mpiexec"), "-n", "2", program))
}
