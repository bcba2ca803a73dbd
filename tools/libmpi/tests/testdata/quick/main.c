// main WHAT SEED ROUNDS tests the library's quick paths, and prints only failures.
#define _GNU_SOURCE
#include "library.h"

#include "messages.h"
#include "windows.h"

#include "beside.h"
#include "collectives.h"
#include "collector.h"
#include "edges.h"
#include "threads.h"

int main(int argc, char **argv) {
	bool threaded = strcmp(argv[1], "threads") == 0, collects = strcmp(argv[1], "collector") == 0;
	int provided, rounds = atoi(argv[3]);
	seed = atoi(argv[2]);
	if (collects) check_the_collector();
	MPI_Init_thread(NULL, NULL, threaded ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &provided);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_size(WORLD, &size);
	if (threaded) {
		test_threads(rounds);
	} else if (collects) {
		end_requests_while_marking(rounds / 50);
	} else if (strcmp(argv[1], "edges") == 0) {
		test_edges();
#ifdef LIBRARY
	} else if (strcmp(argv[1], "beside") == 0) {
		poll_beside_a_socket();
#endif
	} else if (strcmp(argv[1], "collectives") == 0) {
		run_collectives(rounds);
		stream_from_root(rounds);
		accumulate_runs(rounds);
	} else {
		exchange_messages(rounds);
		sum_up(rounds);
		access_windows(rounds, false);
		access_windows(rounds / 8, true);
	}
	return MPI_Finalize();
}
