// C's part of old.f.
#include <mpi.h>

// share_ returns the integer that Fortran has stored, and stores an address in its place.
int share_(MPI_Fint *comm, int *key) {
	int *stored, found;
	MPI_Comm_get_attr(MPI_Comm_f2c(*comm), *key, &stored, &found);
	int value = *stored;
	MPI_Comm_set_attr(MPI_Comm_f2c(*comm), *key, (void *)99);
	return value;
}

int ignored_(MPI_Fint *status) { return status == MPI_F_STATUS_IGNORE; }
