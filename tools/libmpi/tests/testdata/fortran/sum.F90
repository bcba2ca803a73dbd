! A sum of default reals, as DATATYPE.
#include "check.F90"

program sum
  use check
  implicit none
  real :: x(2)
  call start()
  x = [1.5, 2.5]
  call MPI_Allreduce(MPI_IN_PLACE, x, 2, DATATYPE, MPI_SUM, WORLD, e)
  CHECK(all(nint(2*x) == [3, 5]*ranks))
  call MPI_Finalize(e)
end program
