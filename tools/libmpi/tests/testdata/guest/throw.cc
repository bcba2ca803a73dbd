// An error handler throws, and the program goes on.
#include <mpi.h>

#include <cstdio>

static void raise(MPI_Comm *, int *code, ...) { throw *code; }

extern "C" int play(const char *) {
	MPI_Errhandler handler;
	int caught = 0;
	MPI_Init(nullptr, nullptr);
	MPI_Comm_create_errhandler(raise, &handler);
	MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
	for (int round = 0; round < 100; round++) {
		try {
			MPI_Send(nullptr, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
		} catch (int code) {
			caught += code == MPI_ERR_RANK;
		}
		MPI_Barrier(MPI_COMM_WORLD);
	}
	std::printf("caught %d\n", caught);
	return MPI_Finalize();
}
