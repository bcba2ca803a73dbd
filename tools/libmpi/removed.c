#include "include/mpi.h"

// MPI 3.0 removed this name, so no header declares it. MPICH's ABI library still
// has it, and programs that were linked there call it by an implicit declaration.
int MPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler) { return MPI_Comm_set_errhandler(comm, handler); }
