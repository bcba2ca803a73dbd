// A correct program for Valgrind: it branches on all that it receives. With the
// scene "wrong" it also writes past a block, in an operator.
#include "../check.h"

static int *volatile overrun;

static void add(void *in, void *inout, int *n, MPI_Datatype *type) {
	if (overrun) overrun[1] = 0;
	for (int i = 0; i < *n; i++) ((int *)inout)[i] += ((int *)in)[i];
}

static void exchange(int n) {
	int *out = malloc(n * sizeof *out), *in = malloc(n * sizeof *in), count;
	MPI_Status status;
	for (int i = 0; i < n; i++) out[i] = i;
	if (rank == 0) MPI_Send(out, n, MPI_INT, 1, 5, WORLD);
	MPI_Recv(in, n, MPI_INT, !rank, MPI_ANY_TAG, WORLD, &status);
	if (rank == 1) MPI_Send(out, n, MPI_INT, 0, 5, WORLD);
	MPI_Get_count(&status, MPI_INT, &count);
	CHECK(count == n && status.MPI_TAG == 5 && !memcmp(in, out, n * sizeof *in));
	free(in);
	in = malloc(n * sizeof *in);
	MPI_Allreduce(out, in, n, MPI_INT, MPI_MAX, WORLD);
	CHECK(!memcmp(in, out, n * sizeof *in));
	free(in);
	in = malloc(n * sizeof *in);
	MPI_Bcast(rank ? in : out, n, MPI_INT, 0, WORLD);
	CHECK(!rank || !memcmp(in, out, n * sizeof *in));
	free(in);
	free(out);
}

int play(const char *scene) {
	MPI_Op op;
	int sum;
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(WORLD, &rank);
	for (int n = 1; n <= 1 << 20; n *= 32) exchange(n);
	if (!strcmp(scene, "wrong")) overrun = malloc(sizeof *overrun);
	MPI_Op_create(add, 1, &op);
	MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, op, WORLD);
	CHECK(sum == 2);
	return MPI_Finalize();
}
