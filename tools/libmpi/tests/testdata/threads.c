#include <pthread.h>

#include "check.h"

enum { THREADS = 4, ROUNDS = 50, WIDTH = 20 };
static MPI_Request generalized;
static int sends;

// A profiler's wrapper replaces the library's function.
int MPI_Isend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *q) {
	__atomic_fetch_add(&sends, 1, __ATOMIC_RELAXED);
	return PMPI_Isend(buf, count, type, dest, tag, comm, q);
}

static void *exchange(void *arg) {
	int tag = (int)(intptr_t)arg, in[WIDTH], out[WIDTH], is_main;
	MPI_Request q[2 * WIDTH];
	MPI_Is_thread_main(&is_main);
	CHECK(!is_main);
	for (int round = 0; round < ROUNDS; round++) {
		for (int i = 0; i < WIDTH; i++) {
			out[i] = round * i + tag;
			MPI_Irecv(&in[i], 1, MPI_INT, rank ^ 1, tag, WORLD, &q[i]);
			MPI_Isend(&out[i], 1, MPI_INT, rank ^ 1, tag, WORLD, &q[WIDTH + i]);
		}
		MPI_Waitall(2 * WIDTH, q, MPI_STATUSES_IGNORE);
		CHECK(!memcmp(in, out, sizeof in));
	}
	if (tag == 0) MPI_Grequest_complete(generalized);
	return NULL;
}

static int query(void *state, MPI_Status *s) { return MPI_SUCCESS; }
static int release(void *state) { return MPI_SUCCESS; }
static int cancel(void *state, int complete) { return MPI_SUCCESS; }

int main(void) {
	pthread_t threads[THREADS];
	MPI_Request q;
	int is_main;
	start_at(MPI_THREAD_MULTIPLE);
	double began = MPI_Wtime();
	MPI_Grequest_start(query, release, cancel, NULL, &q);
	generalized = q;
	for (intptr_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, exchange, (void *)i);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
	MPI_Is_thread_main(&is_main);
	CHECK(is_main && sends == THREADS * ROUNDS * WIDTH && MPI_Wtime() > began);
	return MPI_Finalize();
}
