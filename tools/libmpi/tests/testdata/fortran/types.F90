! Every datatype of Fortran with every operator that it takes, against Fortran's own result.
#include "check.F90"

#define GIVES(datatype, op, want) call MPI_Allreduce(v(me + 1), got, 1, datatype, op, WORLD, e); CHECK(got == want)
#define IS(datatype, op, want) call MPI_Allreduce(v(me + 1), got, 1, datatype, op, WORLD, e); CHECK(logical(got .eqv. want, 4))
#define ADDS(datatype) GIVES(datatype, MPI_SUM, sum(v)); GIVES(datatype, MPI_PROD, product(v))
#define ORDERS(datatype) GIVES(datatype, MPI_MAX, maxval(v)); GIVES(datatype, MPI_MIN, minval(v))
#define BITS(datatype) GIVES(datatype, MPI_BAND, iall(v)); GIVES(datatype, MPI_BOR, iany(v)); GIVES(datatype, MPI_BXOR, iparity(v))

#define INTEGERS(k, datatype) block; integer(k) :: got, v(4) = int([3, -1, 7, 5], k); v(4) = v(4) + huge(v)/128; ADDS(datatype); ORDERS(datatype); BITS(datatype); end block
#define REALS(k, datatype) block; real(k) :: got, v(4) = [1.5, -2.0, 4.0, 0.25]; v(4) = v(4) + 8*epsilon(v); ADDS(datatype); ORDERS(datatype); end block
#define COMPLEXES(k, datatype) block; complex(k) :: got, v(4) = [(1, 2), (-2, 1), (0, 3), (4, -1)]; ADDS(datatype); end block
#define LOGICALS(k, datatype) block; logical(k) :: got, v(4) = [.true., .false., .true., .true.]; IS(datatype, MPI_LAND, all(v)); IS(datatype, MPI_LOR, any(v)); IS(datatype, MPI_LXOR, parity(v)); end block
#define FINDS(datatype, op, want) call MPI_Allreduce(v(:, me + 1), got, 1, datatype, op, WORLD, e); CHECK(all(got == v(:, want)))
#define PAIRS(type, datatype) block; type :: got(2), v(2, 4) = reshape([5, 0, -1, 1, 9, 2, 9, 3], [2, 4]); FINDS(datatype, MPI_MINLOC, 2); FINDS(datatype, MPI_MAXLOC, 3); end block

program types
  use check
  implicit none
  HANDLE(MPI_Datatype) :: matched
  call start()
  INTEGERS(kind(0), MPI_INTEGER)
  INTEGERS(1, MPI_INTEGER1)
  INTEGERS(2, MPI_INTEGER2)
  INTEGERS(4, MPI_INTEGER4)
  INTEGERS(8, MPI_INTEGER8)
  INTEGERS(16, MPI_INTEGER16)
  INTEGERS(MPI_ADDRESS_KIND, MPI_AINT)
  INTEGERS(MPI_OFFSET_KIND, MPI_OFFSET)
  INTEGERS(MPI_COUNT_KIND, MPI_COUNT)
  REALS(kind(0.0), MPI_REAL)
  REALS(kind(0d0), MPI_DOUBLE_PRECISION)
  REALS(4, MPI_REAL4)
  REALS(8, MPI_REAL8)
  REALS(16, MPI_REAL16)
  COMPLEXES(kind(0.0), MPI_COMPLEX)
  COMPLEXES(kind(0d0), MPI_DOUBLE_COMPLEX)
  COMPLEXES(4, MPI_COMPLEX8)
  COMPLEXES(8, MPI_COMPLEX16)
  COMPLEXES(16, MPI_COMPLEX32)
  LOGICALS(kind(.true.), MPI_LOGICAL)
  LOGICALS(1, MPI_LOGICAL1)
  LOGICALS(2, MPI_LOGICAL2)
  LOGICALS(4, MPI_LOGICAL4)
  LOGICALS(8, MPI_LOGICAL8)
  LOGICALS(16, MPI_LOGICAL16)
  PAIRS(integer, MPI_2INTEGER)
  PAIRS(real, MPI_2REAL)
  PAIRS(double precision, MPI_2DOUBLE_PRECISION)
  call MPI_Type_create_f90_real(18, MPI_UNDEFINED, matched, e)
  REALS(selected_real_kind(18), matched)
  call MPI_Type_create_f90_complex(18, MPI_UNDEFINED, matched, e)
  COMPLEXES(selected_real_kind(18), matched)
  call MPI_Type_create_f90_integer(12, matched, e)
  INTEGERS(selected_int_kind(12), matched)
  call MPI_Finalize(e)
end program
