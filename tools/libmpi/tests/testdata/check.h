// Every program beside this header runs on four ranks, and prints only failures.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, size;

#define CHECK(condition) \
	do { \
		if (!(condition)) { \
			printf("%s:%d: rank %d: %s\n", __FILE__, __LINE__, rank, #condition); \
			exit(1); \
		} \
	} while (0)

static inline int class_of(int code) {
	MPI_Error_class(code, &code);
	return code;
}

// FAILS lets errors on MPI_COMM_WORLD and MPI_COMM_SELF return, for one call.
#define FAILS(class, call) \
	do { \
		MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN); \
		MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN); \
		CHECK(class_of(call) == class); \
		MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL); \
		MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL); \
	} while (0)

static inline void start_at(int level) {
	int provided;
	MPI_Init_thread(NULL, NULL, level, &provided);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_size(WORLD, &size);
	CHECK(provided == level && size == 4);
}

static inline void start(void) { start_at(MPI_THREAD_SINGLE); }
