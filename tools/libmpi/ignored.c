#include "include/mpi.h"

// The addresses of Fortran's MPI_STATUS_IGNORE and its like. The Fortran library
// sets them as it loads.
MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
MPI_F08_status *MPI_F08_STATUS_IGNORE, *MPI_F08_STATUSES_IGNORE;
