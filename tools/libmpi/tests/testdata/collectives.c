#include "check.h"

// Arguments that MPI calls insignificant may be anything.
static void ignored_arguments(void) {
	int all[4] = {0}, ones[] = {1, 1, 1, 1}, back[] = {2, 1, 0, -1}, mine = rank;
	if (rank == 0) {
		MPI_Gatherv(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, all + 1, ones, back, MPI_INT, 0, WORLD);
		CHECK(all[0] == 3 && all[2] == 1);
		MPI_Scatter(all, 1, MPI_INT, MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, 0, WORLD);
	} else {
		MPI_Gatherv(&mine, 1, MPI_INT, NULL, NULL, NULL, MPI_DATATYPE_NULL, 0, WORLD);
		MPI_Scatter(NULL, -1, MPI_DATATYPE_NULL, &mine, 1, MPI_INT, 0, WORLD);
		CHECK(mine == 3 - rank);
	}
	MPI_Exscan(ones, rank ? &mine : NULL, 1, MPI_INT, MPI_SUM, WORLD);
	CHECK(mine == rank);

	MPI_Comm half, inter;
	MPI_Comm_split(WORLD, rank == 3, 0, &half);
	MPI_Intercomm_create(half, 0, WORLD, rank == 3 ? 0 : 3, 0, &inter);
	if (rank == 3)
		MPI_Reduce(&mine, NULL, 1, MPI_INT, MPI_SUM, 0, inter);
	else
		MPI_Reduce(NULL, rank ? NULL : &mine, 1, MPI_INT, MPI_SUM, rank ? MPI_PROC_NULL : MPI_ROOT, inter);
	CHECK(mine == (rank ? rank : 3));
}

static void forms(void) {
	long double sum[4] = {1, 2, 3, 4};
	MPI_Count counts[] = {1, 0, 2, 1};
	MPI_Request q;
	MPI_Ireduce_scatter_c(MPI_IN_PLACE, sum, counts, MPI_LONG_DOUBLE, MPI_SUM, WORLD, &q);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	CHECK(sum[0] == ((int[]){4, 1, 8, 16})[rank]);
	for (int i = 0; i < 100; i++) { // long enough to reach the short way
		struct { double value; int index; } best = {rank % 2, rank};
		int n = rank + i;
		MPI_Allreduce(MPI_IN_PLACE, &n, 1, MPI_INTEGER4, MPI_MAX, WORLD);
		MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
		CHECK(n == 3 + i && best.value == 1 && best.index == 1);
	}

	MPI_Comm line;
	int out[2], in[2] = {-1, -1};
	MPI_Aint displs[] = {0, sizeof(int)};
	MPI_Datatype types[] = {MPI_INT, MPI_INT};
	MPI_Cart_create(WORLD, 1, &size, (int[]){0}, 0, &line);
	MPI_Neighbor_alltoallw_init(out, (int[]){1, 1}, displs, types, in, (int[]){1, 1}, displs, types, line, MPI_INFO_NULL, &q);
	for (int i = 0; i < 2; i++) {
		out[0] = out[1] = rank + i;
		MPI_Start(&q);
		MPI_Wait(&q, MPI_STATUS_IGNORE);
		CHECK(in[0] == (rank ? rank - 1 + i : -1) && in[1] == (rank < 3 ? rank + 1 + i : -1));
	}
	MPI_Request_free(&q);

	// Blocks that overlap are wrong, but other libraries let them pass.
	MPI_Allgatherv(&size, 1, MPI_INT, in, (int[]){1, 1, 1, 1}, (int[]){0, 1, 1, 0}, MPI_INT, WORLD);
	CHECK(in[0] == 4 && in[1] == 4);
}

static void concatenate(void *in, void *inout, int *count, MPI_Datatype *type) {
	int bytes, *a = in, *b = inout;
	MPI_Type_size(*type, &bytes);
	CHECK(*count == 1 && bytes == 2 * sizeof(int));
	b[0] += a[0] * b[1], b[1] *= a[1];
}

static void own_operator(void) {
	int digits[] = {rank + 1, 10}, all[2];
	MPI_Datatype pair;
	MPI_Request q;
	MPI_Op op;
	MPI_Op_create(concatenate, 0, &op);
	MPI_Type_contiguous(2, MPI_INT, &pair);
	MPI_Type_commit(&pair);
	MPI_Reduce_local(digits, memcpy(all, digits, sizeof all), 1, pair, op);
	CHECK(all[0] == 11 * (rank + 1));
	MPI_Allreduce_init(digits, all, 1, pair, op, WORLD, MPI_INFO_NULL, &q);
	MPI_Type_free(&pair);
	MPI_Op_free(&op);
	MPI_Start(&q);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	MPI_Request_free(&q);
	CHECK(all[0] == 1234);
}

static void failures(void) {
	int x = 1, y;
	FAILS(MPI_ERR_ROOT, MPI_Gatherv(&x, 1, MPI_INT, NULL, NULL, NULL, MPI_INT, 9, WORLD));
	FAILS(MPI_ERR_OP, MPI_Allreduce(&x, &y, 1, MPI_FLOAT, MPI_BOR, WORLD));
	FAILS(MPI_ERR_COUNT, MPI_Alltoall_c(&x, 1LL << 62, MPI_INT, &y, 1LL << 62, MPI_INT, WORLD));
	FAILS(MPI_ERR_TOPOLOGY, MPI_Neighbor_allgather(&x, 1, MPI_INT, &y, 1, MPI_INT, WORLD));
	// One rank's bad handle leaves none waiting.
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	CHECK(MPI_Allreduce(&x, &y, 1, rank == 2 ? MPI_DATATYPE_NULL : MPI_INT, MPI_SUM, WORLD) != MPI_SUCCESS);
}

int MPI_Errhandler_set(MPI_Comm, MPI_Errhandler);

int main(void) {
	start();
	MPI_Errhandler_set(WORLD, MPI_ERRORS_ARE_FATAL);
	ignored_arguments();
	forms();
	own_operator();
	failures();
	return MPI_Finalize();
}
