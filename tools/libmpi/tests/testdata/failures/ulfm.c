// Rank 1 dies, and later rank 3. A failed check aborts, since an exit is only a death.
#include "../check.h"
#include <mpi-ext.h>
#include <signal.h>

#define exit(status) (fflush(stdout), MPI_Abort(WORLD, status))

static int size_of(MPI_Group group) {
	int n;
	MPI_Group_size(group, &n);
	MPI_Group_free(&group);
	return n;
}

// A receive from any source is interrupted, and keeps its place before a later one.
static void receive_despite_a_death(void) {
	MPI_Request q[2];
	MPI_Status statuses[2];
	MPI_Group group;
	int got[2] = {0}, n, done;
	MPI_Irecv(&got[0], 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &q[0]);
	MPI_Irecv(&got[1], 1, MPI_INT, 2, 0, WORLD, &q[1]);
	CHECK(MPI_Recv(&n, 1, MPI_INT, MPI_ANY_SOURCE, 1, WORLD, statuses) == MPIX_ERR_PROC_FAILED);
	CHECK(MPI_Wait(&q[0], statuses) == MPIX_ERR_PROC_FAILED_PENDING && q[0] != MPI_REQUEST_NULL);
	CHECK(MPI_Test(&q[0], &done, statuses) == MPIX_ERR_PROC_FAILED_PENDING && !done);
	CHECK(MPI_Waitany(2, q, &n, statuses) == MPIX_ERR_PROC_FAILED_PENDING && n == 0);
	CHECK(MPI_Waitall(1, q, statuses) == MPI_ERR_IN_STATUS && statuses[0].MPI_ERROR == MPIX_ERR_PROC_FAILED_PENDING);
	CHECK(!MPIX_Comm_failure_get_acked(WORLD, &group) && size_of(group) == 0);
	CHECK(!MPIX_Comm_get_failed(WORLD, &group) && size_of(group) == 1);
	CHECK(!MPIX_Comm_ack_failed(WORLD, 5, &n) && n == 1);
	MPI_Send(NULL, 0, MPI_INT, 2, 0, WORLD);
	CHECK(!MPI_Waitall(2, q, statuses) && got[0] == 1 && got[1] == 2);

	CHECK(!MPI_Isend(&n, 1, MPI_INT, 1, 0, WORLD, q));
	CHECK(class_of(MPI_Wait(q, statuses)) == MPIX_ERR_PROC_FAILED && q[0] == MPI_REQUEST_NULL);
}

int main(void) {
	MPI_Comm three, two;
	MPI_Request q;
	int n, flag;
	start();
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	if (rank == 1) raise(SIGKILL);
	if (rank == 0) receive_despite_a_death();
	if (rank == 2) {
		MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
		for (n = 1; n <= 2; n++) MPI_Send(&n, 1, MPI_INT, 0, 0, WORLD);
	}

	flag = ~(1 << rank); // only rank 0 has acknowledged the death
	CHECK(MPIX_Comm_agree(WORLD, &flag) == MPIX_ERR_PROC_FAILED && flag == ~13);
	CHECK(!MPIX_Comm_failure_ack(WORLD));
	CHECK(!MPIX_Comm_is_revoked(WORLD, &flag) && !flag);
	CHECK(!MPIX_Comm_iagree(WORLD, &flag, &q) && !MPI_Wait(&q, MPI_STATUS_IGNORE));

	if (rank == 2) CHECK(!MPIX_Comm_revoke(WORLD));
	CHECK(MPI_Recv(&n, 1, MPI_INT, 2, 7, WORLD, MPI_STATUS_IGNORE) == MPIX_ERR_REVOKED);
	CHECK(!MPIX_Comm_is_revoked(WORLD, &flag) && flag);
	CHECK(!MPIX_Comm_shrink(WORLD, &three));
	if (rank == 3) raise(SIGKILL);
	CHECK(MPI_Barrier(three) == MPIX_ERR_PROC_FAILED);
	CHECK(!MPIX_Comm_ishrink(three, &two, &q) && !MPI_Wait(&q, MPI_STATUS_IGNORE));
	CHECK(!MPI_Comm_rank(two, &n) && n == rank / 2);
	CHECK(!MPI_Allreduce(&rank, &n, 1, MPI_INT, MPI_SUM, two) && n == 2);
	CHECK(!MPI_Comm_free(&three) && !MPI_Comm_free(&two) && !MPI_Finalize());
	if (rank == 0) puts("two ranks are left");
	return 0;
}
