#include <mpi.h>
#include <stdio.h>

int main(void) {
	char text[MPI_MAX_LIBRARY_VERSION_STRING];
	int length, size;
	MPI_Init(NULL, NULL);
	MPI_Get_library_version(text, &length);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	printf("%.6s, ABI %d, %d ranks\n", text, MPI_ABI_VERSION, size);
	return MPI_Finalize();
}
