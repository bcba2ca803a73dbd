AC_INIT([hello], [1])
AC_PROG_CC([mpicc])
AC_PROG_CXX([mpic++ mpicxx])
AC_SEARCH_LIBS([MPI_Init], [mpi mpich], [], [AC_MSG_ERROR([no MPI library])])
AC_CHECK_HEADER([mpi.h], [], [AC_MSG_ERROR([no mpi.h])])
AC_CHECK_FUNC([MPI_Comm_c2f], [], [AC_MSG_ERROR([no MPI_Comm_c2f])])
AC_CHECK_TYPE([MPI_Fint], [], [AC_MSG_ERROR([no MPI_Fint])], [[#include <mpi.h>]])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
