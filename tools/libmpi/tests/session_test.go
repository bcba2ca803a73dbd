package tests

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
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

// Rank 1 dies. Rank 0 has a fatal handler and never calls again, or else waits for an error.
const bereaved = `#include <mpi-ext.h>
#include <unistd.h>
int main(int count, char **words) {
	MPI_Session session;
	MPI_Group group;
	MPI_Comm comm;
	int rank, class;
	MPI_Session_init(MPI_INFO_NULL, count > 1 ? MPI_ERRORS_ARE_FATAL : MPI_ERRORS_RETURN, &session);
	MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
	MPI_Comm_create_from_group(group, "", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
	MPI_Group_rank(group, &rank);
	if (rank == 1) MPI_Recv(NULL, 0, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE), _exit(3);
	MPI_Send(NULL, 0, MPI_INT, 1, 0, comm);
	if (count > 1) pause();
	MPI_Error_class(MPI_Recv(NULL, 0, MPI_INT, 1, 0, comm, MPI_STATUS_IGNORE), &class);
	MPI_Session_finalize(&session);
	return class != MPIX_ERR_PROC_FAILED;
}`

func TestOnlyAFatalHandlerExitsWithTheJob(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, bereaved))
	for _, fatal := range [][]string{nil, {"fatal"}} {
		member := []string{"env", "TANDEM_COORDINATOR=" + testenv.MeetingPlace(t), "TANDEM_SECRET=known to the job", "TANDEM_SIZE=2"}
		var victim sync.WaitGroup
		victim.Go(func() { _, _ = try(t, slices.Concat(member, []string{"TANDEM_RANK=1", program})...) })
		output, err := try(t, slices.Concat(member, []string{"TANDEM_RANK=0", program}, fatal)...)
		if victim.Wait(); fatal == nil {
			assert.NoError(t, err, output)
		} else {
			assert.Error(t, err)
			assert.Contains(t, output, "rank 0 exits because rank 1 at")
		}
	}
}

// The library's threads block every signal, and one of them starts the child.
const masked = `#include <signal.h>
int main(int count, char **words) {
	MPI_Comm other;
	sigset_t mask;
	sigprocmask(SIG_BLOCK, NULL, &mask);
	MPI_Init(NULL, NULL);
	MPI_Comm_get_parent(&other);
	if (other == MPI_COMM_NULL) MPI_Comm_spawn(words[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other, MPI_ERRCODES_IGNORE);
	else printf("blocked: %d\n", sigismember(&mask, SIGTERM));
	return MPI_Finalize();
}`

func TestAWorldOfOneSpawnsWithItsOwnSignalMask(t *testing.T) {
	assert.Equal(t, "blocked: 0\n", run(t, compile(t, installed(t, "bin/mpicc"), source(t, masked))))
}
