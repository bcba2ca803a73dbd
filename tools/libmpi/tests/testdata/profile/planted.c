// Makes ranks late on purpose, and prints what it has measured of that. It needs 2 or 3 ranks.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>
#ifdef REGIONS
#include <mpi-ext.h>
#endif

static int rank, size;

// kept_waiting returns how many seconds this thread has waited for a CPU, or 0 if the kernel does not say.
static double kept_waiting(void) {
	double ns = 0;
	FILE *file = fopen("/proc/thread-self/schedstat", "r");
	if (file && fscanf(file, "%*f %lf", &ns) != 1) ns = 0;
	if (file) fclose(file);
	return ns / 1e9;
}

static double kept;

static double arrive(int late, int round) {
	MPI_Barrier(MPI_COMM_WORLD);
	if (rank == late && round == 1) usleep(300000);
	kept = kept_waiting();
	return MPI_Wtime();
}

static void tell(const char *call, int line, int waiter, int late, double arrived, double inside) {
	double mine[2] = {arrived + (rank == late ? 0 : kept_waiting() - kept), inside}, all[3][2], others = 0;
	MPI_Allgather(mine, 2, MPI_DOUBLE, all, 2, MPI_DOUBLE, MPI_COMM_WORLD);
	for (int i = 0; i < size; i++)
		if (i != late && all[i][0] > others) others = all[i][0];
	if (rank == 0) printf("planted %s %d %d %d %g %g\n", call, line, waiter, late, all[late][0] - others, all[waiter][1]);
}

// In the first round, a rank is slow to name the site before its clock starts.
#define PLANT(waiter, late, call, ...) \
	do { \
		double arrived = 0, inside = 0; \
		for (volatile int round = 0; round < 2; round++) { \
			arrived = arrive(late, round); \
			call(__VA_ARGS__); \
			inside += MPI_Wtime() - arrived; \
		} \
		tell(#call, __LINE__, waiter, late, arrived, inside); \
	} while (0)

int main(int argc, char **argv) {
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	double x = 1, y, *base;
	int none = MPI_PROC_NULL, next = (rank + 1) % size, previous = (rank + size - 1) % size;

	// Enough for the quick paths to open.
	MPI_Win win;
	MPI_Win_allocate(8, 8, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
	MPI_Win_lock_all(0, win);
#ifdef REGIONS
	MPIX_Region_begin("ring");
#endif
	for (int i = 0; i < 500; i++) {
		MPI_Request request;
		MPI_Isend(&x, 1, MPI_DOUBLE, next, 0, MPI_COMM_WORLD, &request);
		MPI_Recv(&y, 1, MPI_DOUBLE, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		MPI_Wait(&request, MPI_STATUS_IGNORE);
		MPI_Sendrecv(&x, 1, MPI_DOUBLE, next, 1, &y, 1, MPI_DOUBLE, previous, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		MPI_Put(&x, 1, MPI_DOUBLE, previous, 0, 1, MPI_DOUBLE, win);
		MPI_Allreduce(&x, &y, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
	}
#ifdef REGIONS
	MPIX_Region_end();
#endif
	// Bursts, whose like calls are counted together.
	for (int i = 0; i < 3000; i++) MPI_Get(&y, 1 + i % 7 / 6, MPI_FLOAT, i % 2, 0, 1 + i % 7 / 6, MPI_FLOAT, win);
	MPI_Win_unlock_all(win);
	for (int i = 0; i < 600; i++) MPI_Bcast(&x, 1, MPI_DOUBLE, i % size, MPI_COMM_WORLD);

	PLANT(0, 1, MPI_Win_fence, 0, win);
	MPI_Win_free(&win);
	PLANT(0, size - 1, MPI_Allreduce, &x, &y, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
	PLANT(size - 1, size - 2, MPI_Allreduce, &x, &y, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
	PLANT(1, 0, MPI_Bcast, &x, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
	PLANT(1, 0, MPI_Sendrecv, &x, 1, MPI_DOUBLE, rank == 0 ? 1 : none, 0, &y, 1, MPI_DOUBLE, rank == 1 ? 0 : none, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	return MPI_Finalize();
}
