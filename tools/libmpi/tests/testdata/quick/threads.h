// Threads that take turns at being busy, so that the bias moves while receives are submitted.
#include <pthread.h>

enum { THREADS = 3, BURST = 200 };

static int bursts;

static void *talk(void *argument) {
	int tag = (intptr_t)argument;
	int64_t one = 1, old;
	for (int i = 0; i < bursts * BURST; i++) {
		int mine = i, theirs = -1;
		MPI_Request q[2];
		MPI_Irecv(&theirs, 1, MPI_INT, rank ^ 1, tag, WORLD, &q[0]);
		if (i % BURST == 0) usleep(mix(tag, i) % 500);
		MPI_Isend(&mine, 1, MPI_INT, rank ^ 1, tag, WORLD, &q[1]);
		MPI_Fetch_and_op(&one, &old, MPI_INT64_T, 0, 0, MPI_SUM, win);
		MPI_Waitall(2, q, MPI_STATUSES_IGNORE);
		CHECK(theirs == i);
	}
	return NULL;
}

static MPI_Request to_cancel;

static void *cancel_each(void *argument) {
	for (int i = 0; i < bursts * 10; i++) {
		MPI_Request q;
		while (!(q = __atomic_exchange_n(&to_cancel, NULL, __ATOMIC_SEQ_CST))) sched_yield();
		MPI_Cancel(&q);
	}
	return NULL;
}

// The thread that waits and the one that cancels both take the receive over from C.
static void cancel_from_another_thread(void) {
	pthread_t canceller;
	pthread_create(&canceller, NULL, cancel_each, NULL);
	for (int i = 0; i < bursts * 10; i++) {
		MPI_Request q;
		MPI_Status status;
		for (int turn = 0; turn < 100; turn++) MPI_Isend(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, WORLD, &q), MPI_Wait(&q, &status); // earns the bias
		MPI_Irecv(NULL, 0, MPI_INT, rank ^ 1, THREADS, WORLD, &q);
		__atomic_store_n(&to_cancel, q, __ATOMIC_SEQ_CST);
		MPI_Wait(&q, &status), MPI_Test_cancelled(&status, &flag);
		CHECK(flag);
	}
	pthread_join(canceller, NULL);
	MPI_Barrier(WORLD);
}

static void test_threads(int rounds) {
	pthread_t threads[THREADS];
	int64_t *count;
	bursts = rounds / 100;
	MPI_Win_allocate(8, 8, MPI_INFO_NULL, WORLD, &count, &win);
	MPI_Win_lock_all(0, win);
	for (int generation = 0; generation < 2; generation++) { // the second inherits the first's goroutines
		for (intptr_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, talk, (void *)i);
		for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
	}
	MPI_Win_unlock_all(win);
	MPI_Barrier(WORLD);
	CHECK(rank != 0 || *count == 2 * THREADS * bursts * BURST * size);
	MPI_Win_free(&win);
	cancel_from_another_thread();
}
