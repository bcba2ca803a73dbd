// C ends requests of the engine while the collector marks. Whether the two meet is a
// matter of luck, but if they do, the runtime's second look finds what the first has missed.

static void check_the_collector(void) { setenv("GOGC", "10", 1), setenv("GODEBUG", "gccheckmark=1", 1); }

static void end_requests_while_marking(int rounds) {
	enum { MANY = 20000 };
	static MPI_Request q[MANY];
	static char long_name[4 << 20];
	memset(long_name, 'x', sizeof long_name - 1);
	for (int round = 0; round < rounds; round++) {
		for (int i = 0; i < MANY; i++) MPI_Issend(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, WORLD, &q[i]);
		MPI_Comm_set_name(WORLD, long_name); // Go's copy of it starts a collection
		usleep(choose(1000));
		CHECK(MPI_Waitall(MANY, q, MPI_STATUSES_IGNORE) == MPI_SUCCESS);
		usleep(20000); // for the marking to end before Go takes them over
	}
}
