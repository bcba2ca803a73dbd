! A sum of default reals, as DATATYPE.
#include "check.F90"

program sum
  use check
  implicit none
  real :: x(2)
  HANDLE(MPI_Datatype) :: one, both
  call start()
  x = [1.5, 2.5]
#ifdef DERIVED
  call MPI_Type_contiguous(1, MPI_REAL, one, e) ! which alone is harmless
  call MPI_Type_dup(DATATYPE, one, e)
  call MPI_Type_contiguous(2, one, both, e)
  call MPI_Type_commit(both, e)
  x = merge(x*ranks, 0.0, me == 0)
  call MPI_Bcast(x, 1, both, 0, WORLD, e)
#else
  call MPI_Allreduce(MPI_IN_PLACE, x, 2, DATATYPE, MPI_SUM, WORLD, e)
#endif
  CHECK(all(nint(2*x) == [3, 5]*ranks))
  call MPI_Finalize(e)
end program
