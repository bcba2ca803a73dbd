// On ranks 0 and 1 of one node and rank 2 of another: that an idle socket keeps no poll
// out of C, and that a rank which polls there still hears from the network.

#ifdef LIBRARY
static void poll_beside_a_socket(void) {
	int found = 0, word = 0;
	MPI_Barrier(WORLD);
	if (rank == 0) {
		long before;
		do { // the network cools, and this rank earns the bias
			before = entries;
			MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, MPI_STATUS_IGNORE);
			CHECK(!found);
		} while (entries != before && LOOP->spins);
		MPI_Send(&word, 1, MPI_INT, 1, 0, WORLD);
		while (!found) MPI_Iprobe(2, 0, WORLD, &found, MPI_STATUS_IGNORE);
	}
	MPI_Recv(&word, 1, MPI_INT, (rank + 2) % 3, 0, WORLD, MPI_STATUS_IGNORE);
	CHECK(word++ == (rank + 2) % 3);
	if (rank != 0) MPI_Send(&word, 1, MPI_INT, (rank + 1) % 3, 0, WORLD);
}
#endif
