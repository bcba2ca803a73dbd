// Partitioned communication around a ring.
#include <pthread.h>

#include "check.h"

enum { SENDS = 12, RECEIVES = 8, THREADS = 4 };

static MPI_Request send, recv;
static int *out, *in, total, round_number;

static int value(int from, int i) { return from + 4 * round_number + 16 * i; }

static void *fill(void *first) {
	int each = total / SENDS;
	for (int partition = (int)(long)first; partition < SENDS; partition += THREADS) {
		for (int i = partition * each; i < (partition + 1) * each; i++) out[i] = value(rank, i);
		MPI_Pready(partition, send);
	}
	return NULL;
}

// The receiver has every second int, in instances that the sender's partitions cut.
static void ring(int each) {
	int left = (rank + size - 1) % size, arrived = 0, count;
	MPI_Datatype comb, spread;
	MPI_Status status;
	total = SENDS * RECEIVES * each;
	out = malloc(total * sizeof *out), in = calloc(2 * total, sizeof *in);
	MPI_Type_vector(total / RECEIVES, 1, 2, MPI_INT, &comb);
	MPI_Type_create_resized(comb, 0, 2 * sizeof(int) * total / RECEIVES, &spread);
	MPI_Type_commit(&spread);
	MPI_Psend_init(out, SENDS, total / SENDS, MPI_INT, (rank + 1) % size, 5, WORLD, MPI_INFO_NULL, &send);
	MPI_Precv_init(in, RECEIVES, 1, spread, left, 5, WORLD, MPI_INFO_NULL, &recv);
	MPI_Type_free(&comb), MPI_Type_free(&spread);
	MPI_Parrived(recv, 0, &arrived);
	CHECK(arrived);
	for (round_number = 0; round_number < 3; round_number++) {
		pthread_t threads[THREADS];
		MPI_Start(&recv), MPI_Start(&send);
		for (long t = 0; t < THREADS; t++) pthread_create(&threads[t], NULL, fill, (void *)t);
		for (int partition = RECEIVES - 1; partition >= 0; partition--) {
			do MPI_Parrived(recv, partition, &arrived);
			while (!arrived);
			for (int i = partition * total / RECEIVES; i < (partition + 1) * total / RECEIVES; i++)
				CHECK(in[2 * i] == value(left, i) && in[2 * i + 1] == 0);
		}
		MPI_Test(&recv, &arrived, &status);
		MPI_Get_count(&status, MPI_INT, &count);
		CHECK(arrived && count == total && status.MPI_SOURCE == left && status.MPI_TAG == 5);
		MPI_Wait(&send, MPI_STATUS_IGNORE);
		for (int t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
	}
	MPI_Request_free(&send), MPI_Request_free(&recv);
	free(out), free(in);
}

static void mistakes(void) {
	int from[4] = {1, 2, 3, 4}, to[3] = {0}, ends[2] = {3, 0}, arrived = 0;
	MPI_Request plain;
	FAILS(MPI_ERR_COUNT, MPI_Psend_init(from, 4, -1, MPI_INT, rank, 0, WORLD, MPI_INFO_NULL, &send));
	FAILS(MPI_ERR_ARG, MPI_Psend_init(from, -4, 1, MPI_INT, rank, 0, WORLD, MPI_INFO_NULL, &send));
	FAILS(MPI_ERR_RANK, MPI_Precv_init(to, 3, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_INFO_NULL, &recv));
	MPI_Parrived(MPI_REQUEST_NULL, 0, &arrived);
	CHECK(arrived);
	MPI_Irecv(to, 1, MPI_INT, rank, 9, WORLD, &plain);
	FAILS(MPI_ERR_REQUEST, MPI_Pready(0, plain));
	FAILS(MPI_ERR_REQUEST, MPI_Parrived(plain, 0, &arrived));
	MPI_Cancel(&plain), MPI_Wait(&plain, MPI_STATUS_IGNORE);

	MPI_Psend_init(from, 4, 1, MPI_INT, rank, 0, WORLD, MPI_INFO_NULL, &send);
	MPI_Precv_init(to, 3, 1, MPI_INT, rank, 0, WORLD, MPI_INFO_NULL, &recv);
	FAILS(MPI_ERR_REQUEST, MPI_Pready(0, send));
	MPI_Start(&send), MPI_Start(&recv);
	FAILS(MPI_ERR_REQUEST, MPI_Pready(0, recv));
	FAILS(MPI_ERR_ARG, MPI_Pready(4, send));
	MPI_Pready_list(2, ends, send);
	FAILS(MPI_ERR_REQUEST, MPI_Pready_range(1, 3, send));
	MPI_Pready_range(1, 2, send);
	MPI_Wait(&send, MPI_STATUS_IGNORE);
	FAILS(MPI_ERR_TRUNCATE, MPI_Wait(&recv, MPI_STATUS_IGNORE));
	CHECK(to[0] == 1 && to[2] == 3);
	MPI_Request_free(&send), MPI_Request_free(&recv);
}

int main(void) {
	start_at(MPI_THREAD_MULTIPLE);
	ring(1);
	ring(5000);
	mistakes();
	return MPI_Finalize();
}
